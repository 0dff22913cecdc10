"""The semantic preset's speed, beside `contextual` and its own network in torch, on contexts not yet cached."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.contextual_speed import TEST_DATA, sample
from hermit_core import read_corpus
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.text.targets import gather
from hermit_core.senses.fit import Evidence
from hermit_core.senses.induction import induce_words
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.plain_uses import plain_uses
from hermit_core.senses.vectors.semantic.encoders import ENGLISH


def command(path: Path) -> tuple[float, float]:
    """The seconds and megabytes of one `hermit induce`."""
    started, quiet = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen([sys.executable, "-m", "hermit_core", "induce", path], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def rate(read: Callable[[list[Contexts]], object], words: list[Contexts]) -> float:
    """Contexts a second. A few of the first word's load the model, and are not timed."""
    read([words[0].take(np.arange(8))])
    started = time.perf_counter()
    read(words[1:])
    return sum(map(len, words[1:])) / (time.perf_counter() - started)


def preset(name: str) -> Callable[[list[Contexts]], object]:
    return lambda words: list(induce_words({word.word: Evidence(word) for word in words}, Params.of(name)))


def in_torch(precision: str) -> Callable[[list[Contexts]], object]:
    """The base model is as large as the encoder with its adapters merged in. It reads batches of like length."""
    import torch

    from scripts.encoder.network import Network

    window = Params.of().window
    network = Network(ENGLISH.base_model, ENGLISH.revision).to(getattr(torch, precision))
    return lambda words: network.text_vectors(["".join(use) for word in words for use in plain_uses(word, window)])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HERMIT_CACHE_DIR"] = folder
        command(sample("air", 10, Path(folder)))  # Builds the graph, and compiles kernels and bytecode.
        for word in ("body", "chip", "house"):
            path = sample(word, 100, Path(folder))
            (new, memory), (again, _) = command(path), command(path)
            print(
                f"A command on 100 contexts of {word}: {new:.2f} s and {memory:.0f} MB; again {again:.2f} s", flush=True
            )

        words = list(gather(read_corpus(sorted(TEST_DATA.glob("verbs/*.xml"))[:10])).values())
        own = rate(preset("semantic"), words)
        print(
            f"\n| On {sum(map(len, words[1:]))} contexts | Contexts a second | `semantic` is |\n| --- | ---: | ---: |"
        )
        print(f"| `semantic` | {own:.0f} | |", flush=True)
        peers = {f"Its network in torch, {precision}": in_torch(precision) for precision in ("float32", "bfloat16")}
        for name, read in (peers | {"`contextual`": preset("contextual")}).items():
            theirs = rate(read, words)
            print(f"| {name} | {theirs:.1f} | {own / theirs:.1f}× |", flush=True)


if __name__ == "__main__":
    main()
