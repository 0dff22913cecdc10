"""Senses from an average-link tree that is built once and cut cheaply at any threshold."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.cluster.tree_splits import OUTSIDE, Splits, average_link
from hermit_core.senses.method import TOLERANCE, Clustering, Vectors
from hermit_core.senses.params import Params

SAMPLE_SIZE = 1500
"""The most contexts in a tree. The others go to the nearest of its senses."""
MOST_AUTOMATIC = 8
"""The most senses that are chosen unasked."""

_LEAST_SIZE = 2
_LEAST_SHARE = 0.02
_RESAMPLES = 5


def sample_rows(contexts: Contexts, params: Params, size: int = SAMPLE_SIZE) -> Array:
    """Up to `size` contexts that have words, chosen and ordered by their words, never by their place in the input."""
    windows = contexts.windows(params.window)
    # Multiplying by an odd number that depends on the distance tells "a b" from "b a". The sums may wrap around.
    marks = contexts.passages.words[windows.tokens] * (2 * windows.distances.astype(np.int64) + 1).view(np.uint64)
    rows = np.flatnonzero(np.diff(windows.bounds))
    rows = rows[np.argsort(np.add.reduceat(marks, windows.bounds[rows]), kind="stable")]
    if len(rows) <= size:
        return rows
    return rows[np.sort(np.random.default_rng(params.seed).choice(len(rows), size, replace=False))]


@dataclass(frozen=True, eq=False)
class SenseTree:
    """The tree over a word's sample. A context that belongs to no branch of a cut goes to the nearest centroid."""

    vectors: Vectors
    affinity: Array
    """How alike each two of the vectors are, from 0 to 1."""
    choose: Callable[["SenseTree"], int]
    """The automatic choice: a number from 1 to `most_automatic`."""
    scale: Callable[[Array], Array] = np.asarray
    """What the threshold is compared with, as a rising function of the mean affinity between two branches."""
    _senses: dict[int, tuple[Array, Array]] = field(default_factory=dict, repr=False)

    @cached_property
    def splits(self) -> Splits:
        return average_link(self.affinity, max(_LEAST_SIZE, int(_LEAST_SHARE * len(self.affinity))))

    @property
    def most_automatic(self) -> int:
        return min(len(self.splits) + 1, MOST_AUTOMATIC)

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
        if count not in self._senses:
            self._senses[count] = self._settle(self.splits.groups(count))
        return self._senses[count][1]

    def cut(self, params: Params) -> Clustering:
        wanted = self._wanted(params)
        count = min(wanted, params.max_senses)
        self.labels(count)
        centroids = _centroids(self.vectors, self._senses[count][0])
        return Clustering(centroids, capped=wanted > count, automatic_threshold=self.automatic_threshold)

    def stability(self, params: Params) -> float:
        """The mean ARI between the senses and as many senses from trees that each lack a fifth of the sample."""
        from hermit_core.scoring.metrics.partition import adjusted_rand

        count = min(self._wanted(params), params.max_senses)
        if count == 1:
            return 1.0
        labels = self.labels(count)
        scores = [adjusted_rand(labels[rows], tree.labels(count)[None])[0] for rows, tree in self._resamples]
        return max(0.0, float(np.mean(scores)))

    @cached_property
    def _resamples(self) -> list[tuple[Array, "SenseTree"]]:
        folds = np.arange(len(self.affinity)) % _RESAMPLES
        kept = [np.flatnonzero(folds != fold) for fold in range(_RESAMPLES)]
        return [(rows, SenseTree(self.vectors[rows], self.affinity[np.ix_(rows, rows)], self.choose)) for rows in kept]

    def _wanted(self, params: Params) -> int:
        if params.threshold is None:
            return self.automatic_count
        return 1 + int(np.searchsorted(self.scale(self.splits.heights), params.threshold - TOLERANCE))

    def _settle(self, groups: Array) -> tuple[Array, Array]:
        """The groups whose centroids win enough contexts, and the label that those centroids give each context."""
        while True:
            clustering = Clustering(_centroids(self.vectors, groups))
            labels = clustering.label(clustering.similarity(self.vectors))
            sizes = np.bincount(labels, minlength=len(clustering.centroids))
            if len(sizes) == 1 or sizes.min() >= _LEAST_SIZE:
                rank = np.argsort(np.argsort(-sizes, kind="stable"))
                return np.where(groups == OUTSIDE, OUTSIDE, rank[groups]), rank[labels]
            weakest = sizes.argmin()
            groups = np.where(groups == weakest, OUTSIDE, groups - (groups > weakest))


def _centroids(vectors: Vectors, groups: Array) -> Array:
    members = groups[:, None] == np.arange(groups.max(initial=0) + 1)
    sums = np.asarray(vectors.T @ members.astype(np.float64)).T
    return np.asarray(sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), TOLERANCE))
