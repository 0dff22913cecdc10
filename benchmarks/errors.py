"""How well the surest disagreements find slips planted in SemEval-2010's gold, and what a diagnosis costs."""

import sys
import time
from pathlib import Path

import numpy as np

from hermit_core.analysis.diagnosis.marking import Marking
from hermit_core.analysis.diagnosis.placement import Placement
from hermit_core.analysis.diagnosis.reason import reason_for
from hermit_core.api.library import induce
from hermit_core.corpus.key import Key, heaviest
from hermit_core.corpus.text.targets import contexts_of
from hermit_core.senses.fit import Evidence
from hermit_core.senses.gold import gold_key
from hermit_core.senses.induction import fit_word
from hermit_core.senses.params import Params
from hermit_core.senses.senses import Senses

FOLDER = Path(__file__).parents[2] / "shared" / "data" / "semeval-2010"
SLIPS, FIRST, DRAWS = 0.05, 5, 3


def planted(senses: Senses, generator: np.random.Generator) -> tuple[Key, np.ndarray]:
    """The gold with some contexts given the label of a context of another sense, and which those are."""
    contexts = senses.contexts
    labels = np.array([heaviest(answer) for answer in gold_key([contexts]).answers[contexts.word].values()])
    slipped, changed = np.zeros(len(labels), bool), labels.copy()
    for row in generator.choice(len(labels), max(1, round(SLIPS * len(labels))), replace=False):
        if len(others := labels[labels != labels[row]]):
            slipped[row], changed[row] = True, generator.choice(others)
    return Key.from_rows((contexts.word, *row) for row in zip(contexts.ids, changed.tolist(), strict=True)), slipped


def slips() -> None:
    print(f"| Preset | Slips among all disagreements | Among each word's first {FIRST} |\n| --- | --- | --- |")
    for preset in ("weighted", "hermit"):
        generator, every, first = np.random.default_rng(0), [], []
        for senses in induce(FOLDER / "test_data", preset=preset, gold=FOLDER / "gold.key").values():
            for _ in range(DRAWS):
                gold, slipped = planted(senses, generator)
                found = slipped[Marking(Placement.of_run(senses), gold, False).disagreements].tolist()
                every += found
                first += found[:FIRST]
        print(f"| `{preset}` | {np.mean(every):.0%} | {np.mean(first):.0%} |")


def costs() -> None:
    print("| Contexts | Table, faults and lists | One reason |\n| --- | --- | --- |")
    generator, params = np.random.default_rng(0), Params.of("hermit", window=5)
    for count in (100, 1_000, 10_000, 100_000):
        words = generator.zipf(1.3, (count, 2, 5)) % 20_000
        texts = [" bank ".join(" ".join(f"w{word}" for word in side) for side in sides) for sides in words.tolist()]
        contexts = contexts_of(texts, "bank", "en")
        senses = fit_word(Evidence(contexts), params).senses(params)
        gold = Key.from_rows(("bank", name, f"s{row % 5}") for row, name in enumerate(contexts.ids))
        start = time.process_time()
        placement = Placement.of_run(senses)
        marking = Marking(placement, gold, False)
        _ = marking.confusion.faults, marking.disagreements, marking.evaluation.baselines, placement.closest_calls()
        middle = time.process_time()
        reason_for(placement, 0)
        if count > 100:  # The first round only warms the kernels.
            print(f"| {count:,} | {middle - start:.2f} s | {1000 * (time.process_time() - middle):.0f} ms |")


if __name__ == "__main__":
    costs()
    if not FOLDER.is_dir():
        sys.exit(f"SemEval-2010 is not in {FOLDER}.")
    print()
    slips()
