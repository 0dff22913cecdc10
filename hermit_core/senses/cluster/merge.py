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
    of its contexts and counts as many (Jurgens and Stevens, 2010).
    """
    sums, members = np.ascontiguousarray(clusters.sums), clusters.sizes.copy()
    dots, used = _products(sums)
    groups, scales, steps = _link(dots, members, threshold, linkage == "points")
    centroids, senses = _centroids(sums, used, dots, scales, groups, members, max(len(members) - len(steps), 1))
    return Merged(centroids.T, senses, steps)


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
def _link(dots: Array, members: Array, threshold: float, points: bool) -> tuple[Array, Array, Array]:
    """Each cluster's group, the scale at which it entered, and the steps. `dots` and `members` become the groups'."""
    count = len(members)
    scales, weights = np.ones(count), np.ones(count)
    for a in range(count):
        if points:
            weights[a] = members[a]
        else:
            scales[a] = 1 / math.sqrt(max(dots[a, a], TOLERANCE))
    for a in range(count):
        for b in range(count):
            dots[a, b] *= scales[a] * scales[b]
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
    return groups, scales, steps[:done]


@kernel
def _centroids(
    sums: Array, used: Array, dots: Array, scales: Array, groups: Array, members: Array, count: int
) -> tuple[Array, Array]:
    """A unit column for each of the `count` groups, the largest first, and each cluster's place among them."""
    senses, centroids = np.zeros(len(groups), np.int64), np.zeros((len(sums), count))
    for cluster, group in enumerate(groups):
        for other in range(len(groups)):
            senses[cluster] += members[other] > members[group] or (members[other] == members[group] and other < group)
        scales[cluster] /= math.sqrt(max(dots[group, group], TOLERANCE))
    for dimension in range(len(sums)):
        if used[dimension]:
            for cluster in range(len(groups)):
                centroids[dimension, senses[cluster]] += sums[dimension, cluster] * scales[cluster]
    return centroids, senses
