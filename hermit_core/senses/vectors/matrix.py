"""Context vectors, whether dense, sparse or both. No other module needs to know which."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from hermit_core.base.columns import Array

if TYPE_CHECKING:
    from scipy.sparse import csr_array

TOLERANCE = 1e-9
"""Cosines this close are equal: rounding must not decide a tie."""
_BLOCK_ROWS = 4096
"""Dense rows are widened to float64 so many at a time, never all at once."""
_FEW_ROWS = 32
"""A product with up to so many sparse rows is quicker once they are made dense."""


@dataclass(frozen=True, eq=False)
class Vectors:
    """A row for each context: of unit length, or all zeros where the context says nothing.

    The dense columns come first, and the sparse ones after them. Either part may have no columns.
    """

    dense: Array
    sparse: csr_array

    @staticmethod
    def of_dense(rows: Array) -> Vectors:
        from scipy.sparse import csr_array

        return Vectors(rows, csr_array((len(rows), 0), dtype=rows.dtype))

    @staticmethod
    def of_sparse(rows: csr_array) -> Vectors:
        return Vectors(np.empty((rows.shape[0], 0), rows.dtype), rows)

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: Array | slice | list[int]) -> Vectors:
        return Vectors(self.dense[rows], self.sparse[rows])

    def followed_by(self, other: Vectors) -> Vectors:
        from scipy.sparse import vstack

        return Vectors(np.vstack((self.dense, other.dense)), vstack((self.sparse, other.sparse), format="csr"))

    @property
    def width(self) -> int:
        return int(self.dense.shape[1] + self.sparse.shape[1])

    @property
    def blank(self) -> Array:
        """Whether each row is all zeros."""
        return np.asarray(~self.dense.any(axis=1) & (np.diff(self.sparse.indptr) == 0))

    def squared_lengths(self) -> Array:
        sparse = self.sparse.astype(np.float64, copy=False)
        squares = np.einsum("ij,ij->i", self.dense, self.dense, dtype=np.float64)
        return np.asarray(squares + sparse.multiply(sparse).sum(axis=1))

    def row(self, row: int) -> Array:
        return np.asarray(self[[row]].to_dense()[0])

    def to_dense(self) -> Array:
        sparse = self.sparse.toarray()
        return np.hstack((self.dense, sparse)) if self.dense.shape[1] else np.asarray(sparse)

    def to_sparse(self) -> csr_array:
        from scipy.sparse import csr_array, hstack

        return hstack((csr_array(self.dense), self.sparse), format="csr") if self.dense.shape[1] else self.sparse

    def dot(self, directions: Array) -> Array:
        """Each row's product with each row of a plain array, such as centroids, in float64."""
        directions, split = directions.astype(np.float64, copy=False), self.dense.shape[1]
        products = np.asarray(self.sparse @ directions[:, split:].T)
        for block in self._dense_blocks():
            products[block] += self.dense[block] @ directions[:, :split].T
        return products

    def products(self, other: Vectors) -> Array:
        """Each row's product with each of the other's rows: for unit rows, their cosines."""
        if len(other) <= _FEW_ROWS:
            products = np.asarray(self.sparse @ other.sparse.toarray().T)
        else:
            products = (self.sparse @ other.sparse.T).toarray()
        return products + self.dense @ other.dense.T if self.dense.shape[1] else products

    def group_sums(self, groups: Array, count: int, weights: Array | None = None) -> Vectors:
        """For each of `count` groups the sum of its rows, in float64. A row whose group is negative is left out."""
        from scipy.sparse import csr_array

        rows = np.flatnonzero(groups >= 0)
        rows = rows[np.argsort(groups[rows], kind="stable")]
        bounds = np.searchsorted(groups[rows], np.arange(count + 1))
        values = np.ones(len(rows)) if weights is None else weights[rows]
        # With wider indices than the vectors' own, SciPy would copy those to match.
        members = csr_array((values, rows.astype(np.int32), bounds.astype(np.int32)), shape=(count, len(self)))
        dense = np.zeros((count, self.dense.shape[1]))
        for block in self._dense_blocks():
            dense += members[:, block] @ self.dense[block]
        return Vectors(dense, members @ self.sparse)

    def centroids(self, groups: Array, count: int) -> Array:
        """For each of a few groups the sum of its rows, scaled to unit length."""
        # Every cut needs these, and with few groups a dense product is twice as quick as `group_sums`.
        members = (groups[:, None] == np.arange(count)).astype(np.float64)
        return unit_length(np.vstack((self.dense.T @ members, self.sparse.T @ members)).T)

    def _dense_blocks(self) -> list[slice]:
        starts = range(0, len(self), _BLOCK_ROWS) if self.dense.size else ()
        return [slice(start, start + _BLOCK_ROWS) for start in starts]


def unit_length(rows: Array) -> Array:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), TOLERANCE))
