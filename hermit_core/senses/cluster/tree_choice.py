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
_PATIENCE = 7
"""The search ends when so many more senses in a row have brought no better cut."""


def count_by_modularity(tree: SenseTree) -> int:
    """The cut that keeps the most affinity within senses, beyond chance and for its number of senses."""
    excess = _excess(np.sqrt(tree.affinity, dtype=np.float64))
    # The spread of a sum over half of the pairs, were they drawn by chance, is of this order.
    spread = len(excess) * excess.std()
    if spread < TOLERANCE:
        return 1
    # Sides that are more alike than two contexts are on average stay together.
    heights = tree.splits.heights / tree.affinity.mean()
    undivided, best, best_gain = _sum_within(excess, tree.labels(1)), 1, 0.0
    for count in range(2, np.count_nonzero(heights < 1) + 2):
        gain = ((_sum_within(excess, tree.labels(count)) - undivided) / spread - _CHANCE) / count**_SENSE_COST
        if gain > best_gain:
            best, best_gain = count, gain
        elif count - best >= _PATIENCE:
            break
    return 1 if best == 1 else max(best, 1 + int(np.count_nonzero(heights < _CLEAN_SPLIT)))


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
