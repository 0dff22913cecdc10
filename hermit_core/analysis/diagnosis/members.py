"""The centroids of any labelling. Each leaves out the context compared with it, which would vouch for itself."""

from collections.abc import Iterator

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.senses.method import TOLERANCE, Vectors

_BLOCK_CELLS = 2_000_000


class Members:
    """Labels count from 0, and a negative one belongs nowhere."""

    def __init__(self, vectors: Vectors, labels: Array, count: int) -> None:
        from scipy.sparse import csr_array

        rows = np.flatnonzero(labels >= 0)
        self._vectors, self._labels = vectors, labels
        self._sums = csr_array((np.ones(len(rows)), (labels[rows], rows)), (count, len(labels))) @ vectors
        self._squares = self._sums.multiply(self._sums).sum(axis=1)

    def similarity(self, rows: Array) -> Array:
        """These contexts' cosines with each group."""
        vectors = self._vectors[rows].astype(np.float64)
        dots = (vectors @ self._sums.T).toarray()
        inside = self._labels[rows, None] == np.arange(len(self._squares))
        own = inside * vectors.multiply(vectors).sum(axis=1)[:, None]
        squares = self._squares - inside * (2 * dots - own)
        return np.asarray(np.where(squares > TOLERANCE, dots - own, 0) / np.sqrt(np.maximum(squares, TOLERANCE)))

    def centroid(self, group: int, row: int) -> Array:
        """The unit vector that this context's cosine with the group is taken with, or zeros."""
        total = self._sums[[group]].toarray()[0] - (self._labels[row] == group) * self._vectors[[row]].toarray()[0]
        square = total @ total
        return np.asarray(total / np.sqrt(square) if square > TOLERANCE else 0 * total)


def blocks(rows: Array, groups: int) -> Iterator[Array]:
    """So many rows at a time that their cosines fit in memory, even with a group for each context."""
    size = max(_BLOCK_CELLS // max(groups, 1), 1)
    return (rows[start : start + size] for start in range(0, len(rows), size))
