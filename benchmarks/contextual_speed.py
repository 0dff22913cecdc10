"""What the contextual preset takes, as whole processes: for a word with 100 contexts, and for all of SemEval-2010."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.speed import SHARED
from hermit_core import read_corpus
from hermit_core.induction import prepare
from hermit_core.method import Evidence
from hermit_core.params import Params
from hermit_core.text.targets import find_contexts

TEST_DATA = SHARED / "data" / "semeval-2010" / "test_data"
PARAMS = Params.of("contextual")


def seconds(*arguments: str | Path) -> float:
    started = time.perf_counter()
    command = [sys.executable, "-m", "hermit_core", "induce", *arguments, "--preset=contextual"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def sample(word: str, count: int, folder: Path) -> Path:
    """A concordance of the word's first contexts. They have three sentences each, so they fill the window."""
    contexts = find_contexts(read_corpus(TEST_DATA / "nouns" / f"{word}.n.xml"), word)
    with (folder / f"{word}.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [(word, "".join(contexts.parts(row))) for row in range(count)]
        csv.writer(file).writerows([("word", "text"), *rows])
    return Path(file.name)


def slowest_threshold_move(path: Path) -> float:
    prepared = prepare(Evidence(find_contexts(read_corpus(path), path.stem)), PARAMS)
    prepared.senses(PARAMS)
    times = []
    for threshold in (0.2, 0.3, 0.4, 0.5, 0.6):
        started = time.perf_counter()
        prepared.senses(Params.of("contextual", threshold=threshold))
        times.append(time.perf_counter() - started)
    return max(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--semeval", action="store_true", help="time all 100 words too, which takes minutes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HERMIT_CACHE_DIR"] = folder
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        seconds(sample("air", 10, Path(folder)))  # Downloads the model and compiles kernels and bytecode.
        word = sample("body", 100, Path(folder))
        print("| Run | Time |\n| --- | --- |")
        print(f"| 100 contexts, with the start and the loading of the model | {seconds(word):.1f} s |")
        print(f"| The same again, from the cache | {seconds(word):.1f} s |")
        print(f"| Slowest threshold move | {1000 * slowest_threshold_move(word):.0f} ms |", flush=True)
        if options.semeval:
            for readings in Path(folder).glob("readings*"):
                readings.unlink()
            print(f"| SemEval-2010, 8,915 contexts | {seconds(TEST_DATA) / 60:.1f} min |")


if __name__ == "__main__":
    main()
