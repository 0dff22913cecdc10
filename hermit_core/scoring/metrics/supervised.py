"""SemEval-2010's supervised recall: map clusters to gold senses on one part of a word, and test the map on the rest."""

import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.corpus.key import Splits
from hermit_core.scoring.metrics.labelling import Integers, Labelling

DRAWN_SPLITS = 5

SplitRows = tuple[Integers, Integers]
"""The rows of a word's mapping instances, and of its test instances."""


def split_rows(word: str, row_of: Mapping[str, int], splits: Splits) -> dict[str, list[SplitRows]]:
    """The splits cut down to one word's gold instances."""

    def rows(instances: Sequence[str]) -> Integers:
        return np.array([row_of[instance] for instance in instances if instance in row_of], np.int64)

    return {
        ratio: [(rows(split.mapping.get(word, ())), rows(split.test.get(word, ()))) for split in parts]
        for ratio, parts in splits.items()
    }


def draw_rows(word: str, ids: Sequence[str], test_share: float, seed: int) -> list[SplitRows]:
    """Random splits that depend neither on the other words nor on the order of the key's lines."""
    generator = np.random.default_rng([seed, zlib.crc32(word.encode()), round(test_share * 100)])
    by_id = np.array(sorted(range(len(ids)), key=ids.__getitem__), np.int64)
    tested = round(len(ids) * test_share)
    shuffles = (generator.permutation(by_id) for _ in range(DRAWN_SPLITS))
    return [(rows[tested:], rows[:tested]) for rows in shuffles]


def right_answers(gold: Integers, system: Labelling, split: SplitRows) -> int:
    """How many test instances get their gold sense as the largest sum of weight × P(sense | cluster)."""
    mapping, test = split
    senses = int(gold.max()) + 1
    mapped, tested = (np.flatnonzero(_mask(rows, len(system.best))[system.rows]) for rows in (mapping, test))

    cells = system.senses[mapped] * senses + gold[system.rows[mapped]]
    counts = np.bincount(cells, system.weights[mapped], system.sense_count * senses).reshape(-1, senses)
    seen = counts.sum(axis=1)
    tested = tested[seen[system.senses[tested]] > 0]
    if not len(tested):
        return 0
    clusters = system.senses[tested]
    rows, starts = np.unique(system.rows[tested], return_index=True)
    votes = np.add.reduceat(counts[clusters] * (system.weights[tested] / seen[clusters])[:, None], starts)
    # Rounding must not decide a tie, which goes to the first sense.
    chosen = (votes >= votes.max(axis=1, keepdims=True) * (1 - 1e-12)).argmax(axis=1)
    return int((chosen == gold[rows]).sum())


def _mask(rows: Integers, size: int) -> Array:
    mask = np.zeros(size, bool)
    mask[rows] = True
    return mask
