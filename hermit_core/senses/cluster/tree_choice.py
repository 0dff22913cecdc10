"""How many senses a tree of sparse word counts supports."""

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.senses.cluster.tree import SenseTree
from hermit_core.senses.vectors.matrix import TOLERANCE

_CHANCE = 2.5
"""The standard score that a cut must pass to be preferred to one sense."""
_SENSE_COST = 0.4
"""Twice as many senses must score 2 to this power times as much."""
_CLEAN_SPLIT = 0.3
"""Sides that have less than this share of the mean affinity are apart, however small one of them is."""


def count_by_modularity(tree: SenseTree) -> int:
    """The cut that keeps the most affinity within senses, beyond chance and for its number of senses."""
    excess = _excess(np.sqrt(tree.affinity, dtype=np.float64))
    # The spread of a sum over half of the pairs, were they drawn by chance, is of this order.
    spread = len(excess) * excess.std()
    if spread < TOLERANCE:
        return 1
    # Sides that are more alike than two contexts are on average stay together.
    heights = tree.splits.heights[: tree.most_automatic - 1] / tree.affinity.mean()
    counts = np.arange(1, np.count_nonzero(heights < 1) + 2)
    within = np.array([_sum_within(excess, tree.labels(count)) for count in counts.tolist()])
    gains = ((within - within[0]) / spread - _CHANCE) / counts**_SENSE_COST
    if gains.max() <= 0:
        return 1
    return int(max(counts[gains.argmax()], 1 + np.count_nonzero(heights < _CLEAN_SPLIT)))


def _excess(links: Array) -> Array:
    """The modularity matrix (Newman, 2006): each link minus what the totals of its two ends would give by chance."""
    np.fill_diagonal(links, 0)
    totals = links.sum(axis=1)
    links -= np.outer(totals, totals / max(totals.sum(), TOLERANCE))
    np.fill_diagonal(links, 0)
    return links


def _sum_within(excess: Array, labels: Array) -> float:
    members = np.eye(labels.max() + 1)[labels]
    return float(np.vdot(members, excess @ members))
