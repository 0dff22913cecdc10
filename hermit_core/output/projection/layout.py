"""From vectors to points. Every context gets a place of its own, however many others are just like it."""

import warnings
from collections.abc import Callable

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.senses.vectors.matrix import Vectors

MOST_POINTS = 20_000
_NEIGHBOURS = 15
_FEWEST_FOR_UMAP = 5
_BLOCK_CELLS = 1 << 23
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def plotted_rows(count: int) -> Array:
    """Every row, or a sample where a plot could not hold them all."""
    if count <= MOST_POINTS:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, MOST_POINTS, replace=False))


def pca_layout(vectors: Vectors) -> Array:
    """A point in the unit square for each row."""
    return _lay_out(vectors, _principal_components)


def umap_layout(vectors: Vectors) -> Array:
    """A point in the unit square for each row. Two calls at once can abort the process: see `worker`."""
    return _lay_out(vectors, _umap)


def _lay_out(vectors: Vectors, place: Callable[[Vectors], Array]) -> Array:
    # Rows are equal where their products with one random vector are.
    fingerprints = vectors.dot(np.random.default_rng(0).standard_normal((1, vectors.width)))[:, 0]
    _, firsts, kind = np.unique(fingerprints.round(9), return_index=True, return_inverse=True)
    if len(firsts) < _FEWEST_FOR_UMAP:
        points = _on_circle(np.arange(len(firsts)) * 2 * np.pi / len(firsts))
    else:
        points = place(_compact(vectors[firsts]))
    return _unit_square(_spread(_unit_square(points)[kind]))


def _compact(vectors: Vectors) -> Vectors:
    """In float32, and without the sparse columns that no row uses."""
    sparse = vectors.sparse.astype(np.float32)
    return Vectors(vectors.dense.astype(np.float32, copy=False), sparse[:, np.unique(sparse.indices)])


def _on_circle(angles: Array) -> Array:
    return np.column_stack((np.cos(angles), np.sin(angles)))


def _unit_square(points: Array) -> Array:
    low, high = points.min(axis=0), points.max(axis=0)
    return np.asarray(0.5 + (points - (low + high) / 2) / np.maximum(high - low, 1e-6))


def _spread(points: Array) -> Array:
    """Points that would hide each other, set out like a sunflower's seeds."""
    step = 0.12 / np.sqrt(max(len(points), 100))
    cells = np.round(points / step).astype(np.int64) @ np.array([1 << 20, 1])
    order = np.argsort(cells, kind="stable")
    rank = np.empty(len(points), np.int64)  # How many earlier points share each one's cell of the grid.
    rank[order] = np.arange(len(points)) - np.searchsorted(cells[order], cells[order])
    return np.asarray(points + step * np.sqrt(rank)[:, None] * _on_circle(rank * _GOLDEN_ANGLE))


def _principal_components(vectors: Vectors) -> Array:
    """The two leading eigenvectors of the centred rows' products. The rows are centred without making them dense."""
    # scikit-learn's PCA does the same, but importing it would hold up the first plot by 0.8 s.
    from scipy.sparse.linalg import LinearOperator, eigsh

    def times_products(weights: Array) -> Array:
        centred = weights - weights.mean()
        products = vectors.dense @ (vectors.dense.T @ centred) + vectors.sparse @ (vectors.sparse.T @ centred)
        return np.asarray(products - products.mean())

    size = len(vectors)
    start = np.random.default_rng(0).standard_normal(size).astype(np.float32)
    _, ascending = eigsh(LinearOperator((size, size), times_products, dtype=np.float32), k=2, v0=start, tol=1e-3)
    components = ascending[:, ::-1]
    # An eigenvector's sign is arbitrary. With the longer tail always on the positive side, the picture does not flip.
    return np.asarray(components * np.where((components**3).sum(axis=0) < 0, -1, 1))


def nearest_neighbours(vectors: Vectors, count: int) -> tuple[Array, Array]:
    """Each row's nearest rows, itself first, and their cosine distances."""
    size, random = len(vectors), np.random.default_rng(0)
    # A column that many rows share is multiplied far faster as a dense one.
    common = np.bincount(vectors.sparse.indices, minlength=vectors.sparse.shape[1]) > size / 20
    dense, sparse = Vectors(vectors.dense, vectors.sparse[:, common]).to_dense(), vectors.sparse[:, ~common]
    transposed = sparse.T.tocsr()
    # Without this, all the contexts that resemble no other would choose the same neighbours.
    tie_breaks = 1e-6 * random.random(2 * size, np.float32)
    neighbours, distances = np.empty((size, count), np.int32), np.empty((size, count), np.float32)
    for rows in np.array_split(np.arange(size), size * size // _BLOCK_CELLS + 1):
        apart = np.lib.stride_tricks.sliding_window_view(tie_breaks, size)[random.integers(size, size=len(rows))]
        apart -= dense[rows] @ dense.T
        if sparse.nnz:
            apart -= (sparse[rows] @ transposed).toarray()
        apart[np.arange(len(rows)), rows] = -2  # Nearer than any other row.
        nearest = np.argpartition(apart, count - 1, axis=1)[:, :count]
        order = np.argsort(np.take_along_axis(apart, nearest, 1), axis=1)
        neighbours[rows] = np.take_along_axis(nearest, order, 1)
        distances[rows] = np.maximum(1 + np.take_along_axis(apart, neighbours[rows], 1), 0)
    return neighbours, distances


def _umap(vectors: Vectors) -> Array:
    from umap.umap_ import UMAP

    count = min(_NEIGHBOURS, len(vectors) - 1)
    start = 10 * _unit_square(_principal_components(vectors)).astype(np.float32)
    start += np.random.default_rng(0).normal(0, 1e-3, start.shape).astype(np.float32)
    umap = UMAP(
        n_neighbors=count,
        precomputed_knn=(*nearest_neighbours(vectors, count), None),
        init=start,
        min_dist=0.4,
        n_epochs=200,
        random_state=0,
        compatibility_layout=False,
    )
    with warnings.catch_warnings(action="ignore"):
        # With the neighbours given, UMAP reads only the number of rows from its data.
        return np.asarray(umap.fit_transform(start))
