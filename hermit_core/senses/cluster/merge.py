"""HERMIT's average link over the k-means clusters, in both its readings."""

import math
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
    of its contexts and counts as many.
    """
    centroids, senses, steps = _merge(
        np.ascontiguousarray(clusters.sums), clusters.sizes, threshold, linkage == "points"
    )
    return Merged(centroids.T, senses, steps)


@kernel
def _merge(sums: Array, sizes: Array, threshold: float, points: bool) -> tuple[Array, Array, Array]:
    # Plain loops, since a BLAS product may round differently from one number of threads to another.
    count = len(sizes)
    dots = np.zeros((count, count))
    used = np.zeros(len(sums), np.bool_)
    for column in range(len(sums)):
        for a in range(count):
            value = sums[column, a]
            if value != 0:
                used[column] = True
                for b in range(count):
                    dots[a, b] += value * sums[column, b]
    scales, weights, groups = np.ones(count), np.ones(count), np.arange(count)
    for a in range(count):
        if points:
            weights[a] = sizes[a]
        else:
            scales[a] = 1 / math.sqrt(max(dots[a, a], TOLERANCE))
    for a in range(count):
        for b in range(count):
            dots[a, b] *= scales[a] * scales[b]

    members, steps, done = sizes.copy(), np.empty((count, 3)), 0
    while done < count - 1:
        stays, joins, closest = 0, 0, -2.0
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

    senses, centroids = np.zeros(count, np.int64), np.zeros((len(sums), max(count - done, 1)))
    for a in range(count):
        group = groups[a]
        for other in range(count):
            senses[a] += members[other] > members[group] or (members[other] == members[group] and other < group)
        scales[a] /= math.sqrt(max(dots[group, group], TOLERANCE))
    for column in range(len(sums)):
        for a in range(count if used[column] else 0):
            centroids[column, senses[a]] += sums[column, a] * scales[a]
    return centroids, senses, steps[:done]
