"""Formulas on counts that the clusterers and the scores share."""

import numpy as np

from hermit_core.base.columns import Array


def entropy_terms(shares: Array) -> Array:
    """−p ln p for each share, which is 0 at p = 0. Their sum is the entropy in nats (Shannon, 1948)."""
    return np.asarray(-shares * np.log(np.where(shares > 0, shares, 1)))


def pairs(sizes: Array) -> Array:
    """How many pairs a group of each size holds."""
    return np.asarray(sizes * (sizes - 1) // 2)


def adjusted_rand_of_pairs(shared: Array, first: Array, second: Array | float, items: int) -> Array:
    """The adjusted Rand index (Hubert and Arabie, 1985), from the pairs in both labellings and in each.

    It is 0/0 only where both are one group, or both all single items. They are then the same, which counts as 1.
    """
    chance = first * second / max(items * (items - 1) // 2, 1)
    most = (first + second) / 2 - chance
    different = (shared != first) | (shared != second)
    return np.asarray(np.divide(shared - chance, most, out=np.ones_like(most), where=different))


def adjusted_rand(first: Array, second: Array) -> float:
    """The ARI between two labellings of the same items. Labels may be numbers or names."""
    one, other = (np.unique(labels, return_inverse=True)[1] for labels in (first, second))
    cells = np.unique(one * len(one) + other, return_counts=True)[1]
    shared, in_one, in_other = (
        pairs(sizes).sum(keepdims=True, dtype=np.float64) for sizes in (cells, np.bincount(one), np.bincount(other))
    )
    return float(adjusted_rand_of_pairs(shared, in_one, in_other, len(one))[0])
