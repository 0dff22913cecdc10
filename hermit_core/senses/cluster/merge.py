"""HERMIT's average link over the k-means clusters, in both its readings."""

from typing import NamedTuple

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.kernel import kernel
from hermit_core.senses.cluster.online import Clusters
from hermit_core.senses.vectors.matrix import TOLERANCE


class Merged(NamedTuple):
    centroids: Array
    """A unit row for each sense, the one with most contexts first."""
    senses: Array
    """Each cluster's sense."""
    steps: Array
    """A row for each merge: the cluster that stays, the one that joins it, and their similarity."""


def merge_clusters(clusters: Clusters, threshold: float, linkage: str) -> Merged:
    """Merge the most similar groups until their similarity, `sum_A · sum_B / (n_A n_B)`, is below the threshold.

    With `centroids` a cluster enters as its unit centroid and counts once. With `points` it enters as the sum
    of its contexts and counts as many (Jurgens and Stevens, 2010).
    """
    sums, count = np.ascontiguousarray(clusters.sums), len(clusters.sizes)
    dots, used = _products(sums)
    if linkage == "points":
        scales, weights = np.ones(count), clusters.sizes.astype(np.float64)
    else:
        scales, weights = 1 / np.sqrt(np.maximum(dots.diagonal(), TOLERANCE)), np.ones(count)
    dots *= np.outer(scales, scales)
    members = clusters.sizes.copy()
    groups, steps = _link(dots, weights, members, threshold)
    senses = np.argsort(np.argsort(-members, kind="stable"))[groups]
    scales /= np.sqrt(np.maximum(dots.diagonal()[groups], TOLERANCE))
    return Merged(_add_up(sums, used, senses, scales, max(count - len(steps), 1)).T, senses, steps)


@kernel
def _products(sums: Array) -> tuple[Array, Array]:
    """The dot product of every two clusters, and which dimensions any of them uses."""
    # Plain loops, since a BLAS product may round differently from one number of threads to another.
    count = sums.shape[1]
    dots, used = np.zeros((count, count)), np.zeros(len(sums), np.bool_)
    for dimension in range(len(sums)):
        for a in range(count):
            value = sums[dimension, a]
            if value != 0:
                used[dimension] = True
                for b in range(count):
                    dots[a, b] += value * sums[dimension, b]
    return dots, used


@kernel
def _link(dots: Array, weights: Array, members: Array, threshold: float) -> tuple[Array, Array]:
    """Each cluster's group, by the cluster that stays, and the steps. The arrays are updated as groups merge."""
    count = len(members)
    groups, steps, done = np.arange(count), np.empty((count, 3)), 0
    while done < count - 1:
        stays, joins, closest = 0, 0, -2.0  # Below any cosine.
        for a in range(count):
            for b in range(a + 1, count):
                if members[a] and members[b] and dots[a, b] / (weights[a] * weights[b]) > closest + TOLERANCE:
                    stays, joins, closest = a, b, dots[a, b] / (weights[a] * weights[b])
        if closest < threshold - TOLERANCE:
            break
        for other in range(count):
            dots[stays, other] += dots[joins, other]
        for other in range(count):
            dots[other, stays] += dots[other, joins]
            groups[other] = stays if groups[other] == joins else groups[other]
        weights[stays] += weights[joins]
        members[stays] += members[joins]
        members[joins] = 0
        steps[done, 0], steps[done, 1], steps[done, 2] = stays, joins, closest
        done += 1
    return groups, steps[:done]


@kernel
def _add_up(sums: Array, used: Array, senses: Array, scales: Array, count: int) -> Array:
    """A column for each sense: the sum of its clusters, each times its scale."""
    centroids = np.zeros((len(sums), count))
    for dimension in range(len(sums)):
        if used[dimension]:
            for cluster in range(len(senses)):
                centroids[dimension, senses[cluster]] += sums[dimension, cluster] * scales[cluster]
    return centroids
