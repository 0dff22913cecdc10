"""The inner loops of the three phases."""

import numpy as np
from scipy.sparse import csc_array, csr_array

from hermit_core.base.columns import Array
from hermit_core.base.kernel import kernel


class Postings:
    """Vectors filed by feature, so that a product visits only those that share a feature."""

    def __init__(self, vectors: csr_array | csc_array) -> None:
        by_feature = vectors.tocsc()
        self.count = vectors.shape[0]
        # Unsigned indices spare numba its check for negative ones.
        self._columns = by_feature.indptr.astype(np.int64), by_feature.indices.astype(np.uint32), by_feature.data

    def products(self, block: csr_array) -> Array:
        """The dot product of each row of `block` with each vector."""
        return _products(
            block.indptr.astype(np.int64), block.indices.astype(np.int32), block.data, *self._columns, self.count
        )

    def products_with(self, features: Array, values: Array) -> Array:
        products: Array = _products(
            np.array([0, len(features)]), features.astype(np.int32), values, *self._columns, self.count
        )[0]
        return products


@kernel
def _products(
    bounds: Array, features: Array, values: Array, starts: Array, owners: Array, weights: Array, count: int
) -> Array:
    products = np.zeros((len(bounds) - 1, count), np.float32)
    for row in range(len(products)):
        out = products[row]
        for at in range(bounds[row], bounds[row + 1]):
            first, last, value = starts[features[at]], starts[features[at] + 1], values[at]
            some_owners, some_weights = owners[first:last], weights[first:last]
            for index in range(len(some_owners)):
                out[some_owners[index]] += value * some_weights[index]
    return products


@kernel
def values_at(features: Array, values: Array, wanted: Array) -> Array:
    """A sparse vector's values at the wanted features. Both lists of features are sorted."""
    found, at = np.zeros(len(wanted), values.dtype), 0
    for place, feature in enumerate(wanted):
        while at < len(features) and features[at] < feature:
            at += 1
        if at < len(features) and features[at] == feature:
            found[place] = values[at]
    return found


@kernel
def largest(scores: Array, count: int) -> Array:
    """The columns of each row's largest positive scores, best first and padded with -1. A tie goes to the first."""
    columns = np.full((len(scores), count), -1, np.int32)
    for row in range(len(scores)):
        best = np.zeros(count, scores.dtype)
        for column, score in enumerate(scores[row]):
            if score > best[-1]:
                place = count - 1
                while place > 0 and best[place - 1] < score:
                    best[place], columns[row, place] = best[place - 1], columns[row, place - 1]
                    place -= 1
                best[place], columns[row, place] = score, column
    return columns


@kernel
def products_within(bounds: Array, features: Array, values: Array, width: int, groups: Array) -> Array:
    """For each group of rows of a sparse matrix, padded with -1, their dot products. The diagonal stays zero."""
    products = np.zeros((len(groups), groups.shape[1], groups.shape[1]))
    dense = np.zeros(width, np.float32)
    for row, group in enumerate(groups):
        for a in range(1, (group >= 0).sum()):
            first, last = bounds[group[a]], bounds[group[a] + 1]
            for at in range(first, last):
                dense[features[at]] = values[at]
            for b in range(a):
                total = 0.0
                for at in range(bounds[group[b]], bounds[group[b] + 1]):
                    total += dense[features[at]] * values[at]
                products[row, a, b] = products[row, b, a] = total
            for at in range(first, last):
                dense[features[at]] = 0
    return products


@kernel
def best_subclusters(similarities: Array, min_size: int) -> tuple[Array, Array]:
    """For each square of similarities, average link's group with the highest size × mean similarity, and that score."""
    n = similarities.shape[1]
    chosen, scores = np.zeros((len(similarities), n), np.bool_), np.zeros(len(similarities))
    for row in range(len(similarities)):
        between, inside = similarities[row].copy(), np.zeros(n)
        group, sizes = np.arange(n), np.ones(n)
        for _ in range(n - 1):
            a, b, closest = 0, 0, 0.0
            for i in range(n):
                for j in range(i):
                    if sizes[i] * sizes[j] > 0 and between[i, j] / (sizes[i] * sizes[j]) > closest:
                        a, b, closest = j, i, between[i, j] / (sizes[i] * sizes[j])
            if closest == 0:
                break
            inside[a] += inside[b] + between[a, b]
            sizes[a], sizes[b] = sizes[a] + sizes[b], 0
            for i in range(n):
                between[a, i] = between[i, a] = between[a, i] + between[b, i]
                group[i] = a if group[i] == b else group[i]
            score = 2 * inside[a] / (sizes[a] - 1)
            if sizes[a] >= min_size and score > scores[row]:
                scores[row] = score
                for i in range(n):
                    chosen[row, i] = group[i] == a
    return chosen, scores
