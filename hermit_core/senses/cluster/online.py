"""HERMIT's online k-means: one pass over the contexts, in corpus order."""

import math
from typing import NamedTuple

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.kernel import kernel
from hermit_core.senses.vectors.matrix import TOLERANCE, Vectors

_LANES = 16
"""Clusters are compared with a context so many at a time, which the processor does in one step."""


class Clusters(NamedTuple):
    sums: Array
    """A column for each cluster: the sum of its contexts' vectors."""
    sizes: Array
    labels: Array
    """The cluster that each context joined or started; -1 for one with an empty window."""
    capped: bool
    """Whether a context would have started a cluster, had there been room."""


def online_k_means(vectors: Vectors, threshold: float, most: int) -> Clusters:
    """A context joins the closest cluster, or starts one if that is below the threshold and there is room."""
    rows = vectors.to_sparse()
    sums = np.zeros((vectors.width, math.ceil(most / _LANES) * _LANES))
    labels, capped = _one_pass(rows.data, rows.indices, rows.indptr, threshold, most, sums)
    sizes = np.bincount(labels + 1)[1:]
    return Clusters(sums[:, : len(sizes)], sizes, labels, capped)


@kernel
def _one_pass(
    values: Array, columns: Array, bounds: Array, threshold: float, most: int, sums: Array
) -> tuple[Array, bool]:
    """With each cluster kept as a sum and its squared length, a context costs its non-zeros times the clusters."""
    labels = np.full(len(bounds) - 1, -1)
    squares, scales, dots = np.zeros(most), np.zeros(most), np.zeros(sums.shape[1])
    count, capped = 0, False
    for row in range(len(labels)):
        entries = range(np.uint64(bounds[row]), np.uint64(bounds[row + 1]))
        if bounds[row] == bounds[row + 1]:
            continue
        for block in range(0, count, _LANES):
            first = np.uint64(block)
            for lane in range(_LANES):
                dots[first + np.uint64(lane)] = 0.0
            for entry in entries:
                value, column = values[entry], np.uint64(columns[entry])
                for lane in range(_LANES):
                    dots[first + np.uint64(lane)] += value * sums[column, first + np.uint64(lane)]
        best, closest = 0, -2.0  # Below any cosine.
        for cluster in range(count):
            if dots[cluster] * scales[cluster] > closest + TOLERANCE:
                best, closest = cluster, dots[cluster] * scales[cluster]
        if closest < threshold - TOLERANCE:
            if count < most:
                best, dots[count] = count, 0.0
                count += 1
            else:
                capped = True
        for entry in entries:
            sums[np.uint64(columns[entry]), np.uint64(best)] += values[entry]
        squares[best] += 2 * dots[best] + 1
        scales[best] = 1 / math.sqrt(max(squares[best], TOLERANCE))
        labels[row] = best
    return labels, capped
