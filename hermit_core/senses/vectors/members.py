"""The centroids of any labelling. Each leaves out the context compared with it, which would vouch for itself."""

from collections.abc import Iterator

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.senses.vectors.matrix import TOLERANCE, Vectors

_BLOCK_CELLS = 2_000_000


class Members:
    """Labels count from 0, and a negative one belongs nowhere. A context counts `weights` times in its group."""

    def __init__(self, vectors: Vectors, labels: Array, count: int, weights: Array | None = None) -> None:
        self._vectors, self._labels = vectors, labels
        self._weights = np.ones(len(labels)) if weights is None else weights
        self._sums = vectors.group_sums(labels, count, weights)
        self._squares = self._sums.squared_lengths()

    def similarity(self, rows: Array | None = None) -> Array:
        """The cosines of these contexts, or of all, with each group.

        For a vector x with weight w in a group whose sum is S, that is x·(S − wx) / |S − wx|.
        """
        vectors = self._vectors if rows is None else self._vectors[rows]
        chosen = slice(None) if rows is None else rows
        inside = self._labels[chosen, None] == np.arange(len(self._sums))
        weights = np.where(inside, self._weights[chosen, None], 0)
        with_sums, with_itself = vectors.products(self._sums), vectors.squared_lengths()[:, None]
        products = with_sums - weights * with_itself
        squares = self._squares - weights * (with_sums + products)
        return np.asarray(np.where(squares > TOLERANCE, products, 0) / np.sqrt(np.maximum(squares, TOLERANCE)))

    def centroid(self, group: int, row: int) -> Array:
        """The unit vector that this context's cosine with the group is taken with, or zeros."""
        total = self._sums.row(group)
        if self._labels[row] == group:
            total -= self._weights[row] * self._vectors.row(row)
        square = total @ total
        return total / np.sqrt(square) if square > TOLERANCE else np.zeros_like(total)


def blocks(rows: Array, groups: int) -> Iterator[Array]:
    """So many rows at a time that their cosines fit in memory, even with a group for each context."""
    size = max(_BLOCK_CELLS // max(groups, 1), 1)
    return (rows[start : start + size] for start in range(0, len(rows), size))
