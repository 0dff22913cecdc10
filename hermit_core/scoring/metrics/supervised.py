"""SemEval-2010's supervised recall: map clusters to gold senses on one part of a word, and test the map on the rest."""

import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from hermit_core.corpus.key import Splits
from hermit_core.scoring.metrics.labelling import Floats, Integers, Labelling

DRAWN_SPLITS = 5

SplitRows = tuple[Integers, Integers]
"""The rows of a word's mapping instances, and of its test instances."""
_MAPPING, _TEST = 0, 1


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


def right_answers(gold: Integers, system: Labelling, splits: Sequence[SplitRows]) -> Integers:
    """In each split, how many test instances get their gold sense as the largest sum of weight × P(sense | cluster)."""
    senses, instances = int(gold.max()) + 1, len(system.best)

    def entries(side: int) -> tuple[Integers, Integers, Floats, Integers]:
        """The system's answers on one side of every split. Each split has its own numbers for the clusters."""
        inside = np.zeros((len(splits), instances), bool)
        for mask, rows in zip(inside, splits, strict=True):
            mask[rows[side]] = True
        split, entry = np.nonzero(inside[:, system.rows])
        return split, system.rows[entry], system.weights[entry], split * system.sense_count + system.senses[entry]

    _, rows, weights, clusters = entries(_MAPPING)
    counts = np.bincount(clusters * senses + gold[rows], weights, len(splits) * system.sense_count * senses)
    counts = counts.reshape(-1, senses)
    seen = counts.sum(axis=1)

    split, rows, weights, clusters = entries(_TEST)
    mapped = seen[clusters] > 0
    split, rows, weights, clusters = split[mapped], rows[mapped], weights[mapped], clusters[mapped]
    _, starts = np.unique(split * instances + rows, return_index=True)
    votes = np.add.reduceat(counts[clusters] * (weights / seen[clusters])[:, None], starts)
    # Rounding must not decide a tie, which goes to the first sense.
    chosen = (votes >= votes.max(axis=1, keepdims=True) * (1 - 1e-12)).argmax(axis=1)
    return np.bincount(split[starts][chosen == gold[rows[starts]]], minlength=len(splits))
