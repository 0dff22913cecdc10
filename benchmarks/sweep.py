"""A 10 × 10 sweep on SemEval-2010, in a warm process as the app runs it and as a whole command; and scoring alone."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.speed import SHARED, measure
from hermit_core.analysis.comparison.sweep import sweep_window, threshold_text
from hermit_core.corpus.key import Key
from hermit_core.corpus.readers import ReadOptions
from hermit_core.scoring.evaluation import score
from hermit_core.scoring.standard import GoldStandard
from hermit_core.senses.induction import induce_words
from hermit_core.senses.method import Grid
from hermit_core.senses.params import Params
from hermit_core.senses.study import open_study

TASK = SHARED / "data" / "semeval-2010"
WORD = TASK / "test_data" / "nouns" / "cell.n.xml"
CASES = [
    ("One test word", "hermit", WORD, None),
    ("One test word", "weighted", WORD, None),
    ("All test words", "hermit", TASK / "test_data", None),
    ("All test words", "weighted", TASK / "test_data", None),
    ("All test words, with training", "hermit", TASK / "test_data", TASK / "training_data.tar.xz"),
]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def sweep_seconds(params: Params, grid: Grid, test: Path, train: Path | None) -> float:
    study = open_study(test, train, TASK / "gold.key", ReadOptions())
    words = study.gather(None, params, widest=max(grid.windows))
    gold = GoldStandard.of([word.contexts for word in words.values()], study.gold)
    list(induce_words(words, params))
    return seconds(lambda: [sweep_window(words, gold, params, window, grid.thresholds) for window in grid.windows])


def main() -> None:
    print("| 10 × 10 sweep | Preset | Corpus in memory | Whole command | Its memory |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        commands = []
        # First, since a child's peak memory starts from that of its parent.
        for _, preset, test, train in CASES[:2] + CASES:
            grid = Params.of(preset).method.grid
            options = ["--preset", preset, "--gold", TASK / "gold.key", "--out", Path(scratch, "sweep.csv")]
            options += ["--windows", ",".join(map(str, grid.windows))]
            options += ["--thresholds", ",".join(map(threshold_text, grid.thresholds))]
            commands.append(
                measure("-m", "hermit_core", "sweep", test, *options, *(["--train", train] if train else []))
            )
    for (title, preset, test, train), (whole, memory) in zip(CASES, commands[2:], strict=True):
        warm = sweep_seconds(Params.of(preset), Params.of(preset).method.grid, test, train)
        print(f"| {title} | `{preset}` | {warm:.2f} s | {whole:.1f} s | {memory:.0f} MB |")

    print("\n| Contexts of one word | Every score, with the baselines |\n| --- | --- |")
    for contexts in (10_000, 100_000):
        labels = np.random.default_rng(0).integers([[15], [5]], size=(2, contexts))
        system, gold = (Key.from_rows(("word", str(row), str(n)) for row, n in enumerate(side)) for side in labels)
        print(f"| {contexts:,} | {seconds(partial(report, system, gold)):.2f} s |")


def report(system: Key, gold: Key) -> object:
    return score(system, gold).summary()


if __name__ == "__main__":
    main()
