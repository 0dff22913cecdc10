"""Senses from an average-link tree that is built once and cut cheaply at any threshold."""

from collections.abc import Callable
from copy import copy
from functools import cached_property

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.counting import adjusted_rand
from hermit_core.senses.cluster.tree_splits import OUTSIDE, average_link
from hermit_core.senses.clustering import Clusterer, Clustering
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.matrix import TOLERANCE, Vectors

SAMPLE_SIZE = 1500
"""The most contexts in a tree. The others go to the nearest of its senses."""

_LEAST_SIZE, _LEAST_SHARE = 2, 0.02
"""A branch can be a sense when it has so many contexts, and this share of the sample."""
_RESAMPLES = 5


class SenseTree(Clusterer):
    """The tree over a word's sample. A context that belongs to no branch of a cut goes to the nearest centroid.

    Args:
        vectors: Those of the sample.
        affinity: How alike each two of them are, from 0 to 1.
        choose: The automatic number of senses. No lambda, or the tree would not pickle.
        scale: What the threshold is compared with, as a rising function of the mean affinity between two branches.
        rounds: How often at most the centroids are computed, each time from the contexts that the last ones won.
    """

    def __init__(
        self,
        vectors: Vectors,
        affinity: Array,
        choose: Callable[["SenseTree"], int],
        scale: Callable[[Array], Array] = np.asarray,
        rounds: int = 1,
    ) -> None:
        self.vectors, self.affinity, self.choose, self.scale, self.rounds = vectors, affinity, choose, scale, rounds
        self.splits = average_link(affinity, max(_LEAST_SIZE, int(_LEAST_SHARE * len(affinity))))
        self._cuts: dict[int, tuple[Array, Array]] = {}
        self._resamples: list[tuple[Array, SenseTree]] = []

    @property
    def mean_affinity(self) -> float:
        """Between two different contexts."""
        size = len(self.affinity)
        return float(self.affinity.sum(dtype=np.float64) - self.affinity.trace()) / (size * (size - 1))

    @cached_property
    def automatic_count(self) -> int:
        return self.choose(self) if len(self.splits) else 1

    @property
    def automatic_threshold(self) -> float:
        """Half way between the last split that the automatic choice makes and the first that it does not."""
        heights = [0.0, *self.scale(self.splits.heights), 1.0]
        return float(heights[self.automatic_count - 1] + heights[self.automatic_count]) / 2

    def labels(self, count: int) -> Array:
        """Each vector's sense when the tree is cut into `count` branches."""
        return self._settled(count)[1]

    def cut(self, params: Params) -> Clustering:
        wanted = self._wanted(params)
        count = min(wanted, params.max_senses)
        centroids = self._centroids(self._settled(count)[0])
        return Clustering(centroids, capped=wanted > count, automatic_threshold=self.automatic_threshold)

    def stability(self, params: Params) -> float | None:
        """The mean ARI between the senses and as many senses from trees that each lack a fifth of the sample."""
        count = min(self._wanted(params), params.max_senses)
        if count == 1:
            return 1.0
        if not self.affinity.size:
            return None
        self._resamples = self._resamples or [self._without(fold) for fold in range(_RESAMPLES)]
        labels = self.labels(count)
        scores = [adjusted_rand(labels[rows], tree.labels(count)) for rows, tree in self._resamples]
        return max(0.0, float(np.mean(scores)))

    def lean(self) -> "SenseTree":
        """Without the affinities, which take up to 9 MB. Only the automatic choice and `stability` need them."""
        tree = copy(self)
        tree.automatic_count = self.automatic_count
        tree.affinity, tree._resamples = np.empty((0, 0)), []
        return tree

    def _without(self, fold: int) -> tuple[Array, "SenseTree"]:
        """The rows outside one fold of the sample, and their tree."""
        rows = np.flatnonzero(np.arange(len(self.vectors)) % _RESAMPLES != fold)
        return rows, SenseTree(self.vectors[rows], self.affinity[np.ix_(rows, rows)], self.choose, rounds=self.rounds)

    def _settled(self, count: int) -> tuple[Array, Array]:
        if count not in self._cuts:
            groups, labels = self._settle(self.splits.groups(count))
            # The steps of k-means (Lloyd 1982).
            for _ in range(1, self.rounds):
                if np.array_equal(groups, labels):
                    break
                groups, labels = self._settle(labels)
            self._cuts[count] = groups, labels
        return self._cuts[count]

    def _centroids(self, groups: Array) -> Array:
        return self.vectors.centroids(groups, groups.max(initial=0) + 1)

    def _wanted(self, params: Params) -> int:
        if params.threshold is None:
            return self.automatic_count
        return 1 + int(np.searchsorted(self.scale(self.splits.heights), params.threshold - TOLERANCE))

    def _settle(self, groups: Array) -> tuple[Array, Array]:
        """The groups whose centroids win enough contexts, and the label that those centroids give each context."""
        while True:
            clustering = Clustering(self._centroids(groups))
            labels = clustering.label(self.vectors)
            sizes = np.bincount(labels, minlength=len(clustering.centroids))
            if len(sizes) == 1 or sizes.min() >= _LEAST_SIZE:
                rank = np.argsort(np.argsort(-sizes, kind="stable"))
                return np.where(groups == OUTSIDE, OUTSIDE, rank[groups]), rank[labels]
            # The sense that wins fewest is dissolved, and the later ones move up.
            weakest = sizes.argmin()
            groups = np.where(groups == weakest, OUTSIDE, groups - (groups > weakest))
