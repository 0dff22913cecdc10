"""What the contextual preset takes, as whole processes: for a word with 100 contexts, and for SemEval-2010."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.speed import SHARED
from hermit_core import induce, read_corpus
from hermit_core.corpus.text.targets import find_contexts, gather
from hermit_core.senses.fit import Evidence
from hermit_core.senses.induction import fit_word
from hermit_core.senses.params import Params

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
    fit = fit_word(Evidence(find_contexts(read_corpus(path), path.stem)), PARAMS)
    fit.senses(PARAMS)
    times = []
    for threshold in (0.2, 0.3, 0.4, 0.5, 0.6):
        started = time.perf_counter()
        fit.senses(Params.of("contextual", threshold=threshold))
        times.append(time.perf_counter() - started)
    return max(times)


def semeval_row(words: int) -> str:
    """Words evenly spread over the set. Scaling their time up overstates it, as the start is scaled too."""
    files = sorted(TEST_DATA.glob("*/*.xml"))
    chosen = [files[len(files) * number // words] for number in range(words)]
    part, whole = (sum(map(len, gather(read_corpus(paths)).values())) for paths in (chosen, files))
    taken = seconds(*chosen)
    scaled = f"{taken:.0f} s, or {taken * whole / part / 60:.1f} min for all {whole:,}"
    return f"| {words} words of SemEval-2010, with {part:,} contexts | {scaled} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=10, help="how many of SemEval-2010's 100 words to time")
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
        for readings in Path(folder).glob("readings*"):
            readings.unlink()
        induce(Path(folder, "air.csv"), preset="contextual")
        started = time.perf_counter()
        induce(word, preset="contextual")
        print(f"| The same, uncached, with the model loaded as in the app | {time.perf_counter() - started:.1f} s |")
        if options.words:
            for readings in Path(folder).glob("readings*"):
                readings.unlink()
            print(semeval_row(options.words))


if __name__ == "__main__":
    main()
