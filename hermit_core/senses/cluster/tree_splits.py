"""An average-link tree, kept as the splits that leave a sense's worth of contexts on both sides."""

from dataclasses import dataclass

import numpy as np

from hermit_core.base.columns import Array

OUTSIDE = -1
"""The group of a context that left the tree between two splits."""

_TIE_BREAK = 1e-10


@dataclass(frozen=True, eq=False)
class TreeSplits:
    """The splits from the root down. The first k - 1 of them give k groups."""

    leaves: Array
    """The contexts, in an order in which every branch is a slice."""
    bounds: Array
    """For each split where its first side starts, where the second starts, and where that ends."""
    heights: Array
    """For each split the mean affinity between its sides, which rises."""

    def __len__(self) -> int:
        return len(self.heights)

    def sides(self, split: int) -> tuple[Array, Array]:
        start, middle, end = self.bounds[split]
        return self.leaves[start:middle], self.leaves[middle:end]

    def groups(self, count: int) -> Array:
        """Each context's group among `count`, or OUTSIDE."""
        groups = np.zeros(len(self.leaves), np.int64)
        for split in range(min(count - 1, len(self))):
            first, second = self.sides(split)
            parent = groups[first[0]]
            groups[groups == parent] = OUTSIDE
            groups[first], groups[second] = parent, split + 1
        return groups


def average_link(affinity: Array, least_size: int) -> TreeSplits:
    """Link contexts by a square matrix of affinities from 0 to 1. Each side of a split has `least_size` or more."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    size = len(affinity)
    if size < 2 * least_size:
        return TreeSplits(np.arange(size), np.empty((0, 3), np.int64), np.empty(0))
    # In a narrow window many groups share nothing, and so tie. A tiny penalty on well-connected contexts makes the
    # largest of those groups split off first, whatever the order of the input.
    degree = affinity.mean(axis=1, dtype=np.float64)
    distances = np.outer(degree, degree * _TIE_BREAK) - affinity
    merges = linkage(squareform(distances, checks=False) + 1, "average")

    sizes = [1] * size + merges[:, 3].astype(int).tolist()
    starts = [0] * len(sizes)
    bounds, heights = [], []
    for node, (first, second) in reversed(list(enumerate(merges[:, :2].astype(int).tolist(), size))):
        starts[first], starts[second] = starts[node], starts[node] + sizes[first]
        if min(sizes[first], sizes[second]) >= least_size:
            bounds.append((starts[first], starts[second], starts[node] + sizes[node]))
            heights.append(max(0.0, 1 - merges[node - size, 2]))
    return TreeSplits(np.argsort(starts[:size]), np.array(bounds, np.int64).reshape(-1, 3), np.array(heights))
