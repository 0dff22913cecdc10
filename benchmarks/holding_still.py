"""How far the senses of frequent words of the State of the Union addresses hold when the corpus changes a little."""

import argparse
import random

import numpy as np

from benchmarks.speed import SHARED
from hermit_core import read_corpus
from hermit_core.base.counting import adjusted_rand
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.text.targets import gather
from hermit_core.senses.fit import Evidence
from hermit_core.senses.induction import fit_word
from hermit_core.senses.methods import PRESETS
from hermit_core.senses.params import Params

WORDS = ("power", "interest", "service", "act", "right", "work", "force", "order", "present", "increase")
_REMOVALS = 10
_COPIES = 200


def row(contexts: Contexts, params: Params) -> list[str]:
    fit, rows, chance = fit_word(Evidence(contexts), params), np.arange(len(contexts)), random.Random(0)
    first = fit.senses(params)

    def agreement(kept: np.ndarray, other: Params = params) -> float:
        senses = fit_word(Evidence(contexts.take(kept)), other).senses(other)
        _, once = np.unique(kept, return_index=True)
        return adjusted_rand(first.labels[kept[once]], senses.labels[once])

    removals = [agreement(np.delete(rows, gone)) for gone in chance.sample(range(len(rows)), _REMOVALS)]
    scores = (
        np.mean(removals),
        min(removals),
        agreement(np.append(rows, [chance.randrange(len(rows))] * _COPIES)),
        agreement(rows, params.changed(seed=1)),
        agreement(np.array(sorted(chance.sample(range(len(rows)), len(rows) // 2)))),
    )
    return [contexts.word, f"{len(contexts):,}", str(first.count), *(f"{score:.3f}" for score in scores)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", choices=PRESETS)
    parser.add_argument("--words", nargs="+", default=WORDS)
    options = parser.parse_args()
    print(f"The ARI with the first run. A row is removed {_REMOVALS} times, each time another.\n")
    print("| Word | Contexts | Senses | Less a row, mean | Lowest | With copies | Another seed | Half the rows |")
    print("| --- |" + " ---: |" * 7)
    for contexts in gather(read_corpus(SHARED / "data" / "sotu"), options.words).values():
        print(f"| {' | '.join(row(contexts, Params.of(options.preset)))} |", flush=True)


if __name__ == "__main__":
    main()
