"""HERMIT (Jurgens and Stevens, 2010): random indexing, online k-means, average link."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.cluster.merge import merge_clusters
from hermit_core.senses.cluster.online import online_k_means
from hermit_core.senses.clustering import Clusterer, Clustering
from hermit_core.senses.fit import Evidence, Fit
from hermit_core.senses.method import Grid, Method, Preset
from hermit_core.senses.params import MAX_SENSES, SEED, THRESHOLD, WINDOW, Params, Setting
from hermit_core.senses.vectors.matrix import Vectors
from hermit_core.senses.vectors.random_indexing import RandomIndexing

DIMENSIONS = Setting(
    "dimensions", "Dimensions", "The length of an index vector.", int, default=5000, low=2, high=100_000
)
NON_ZEROS = Setting(
    "non_zeros", "Non-zeros", "How many places of an index vector are +1 or -1.", int, default=8, low=1, high=64
)
MERGE_THRESHOLD = Setting(
    "merge_threshold",
    "Merge threshold",
    "How alike two clusters must be to be merged into one sense.",
    float,
    unset="follows",
    follows_threshold=True,
)
LINKAGE = Setting(
    "linkage",
    "Average link",
    "Whether clusters are compared by their centroids, as the authors' program does, "
    "or by all their contexts, as the paper's text says.",
    str,
    default="centroids",
    choices=("centroids", "points"),
)

PRESET = Preset("hermit", "The HERMIT paper's submitted system: many small senses.", {"window": 1, "threshold": 0.15})
_TUNED = {"threshold": 0.85, "merge_threshold": 0.15}
FOR_RECALL = Preset("hermit-s", "The HERMIT paper's setting for supervised recall.", {"window": 1, **_TUNED})
FOR_F_SCORE = Preset("hermit-f", "The HERMIT paper's setting for F-Score: very few senses.", {"window": 10, **_TUNED})
PAPER_GRID = Grid(windows=(1, 2, 3, 4, 5, 10), thresholds=(0.15, 0.55, 0.75))
"""That of the paper's Figure 1, each point of which is the mean over the three thresholds."""


@dataclass(frozen=True, eq=False)
class OnlineClusterer(Clusterer):
    """Each cut is one pass over the training text, or over the word's own contexts if it has none."""

    space: RandomIndexing
    contexts: Contexts
    vectors: Vectors | None
    """Those of the contexts. Without them, each cut sums the index vectors again."""

    def cut(self, params: Params) -> Clustering:
        vectors = self.space.encode(self.contexts) if self.vectors is None else self.vectors
        clusters = online_k_means(vectors, params.threshold, params.max_senses)
        merge_threshold = params.threshold if params.merge_threshold is None else params.merge_threshold
        merged = merge_clusters(clusters, merge_threshold, params.linkage)
        # Where most clusters were merged again, the merge threshold had more say than the cap.
        return Clustering(merged.centroids, capped=clusters.capped and 2 * len(merged.centroids) > params.max_senses)

    def lean(self) -> Clusterer:
        return replace(self, vectors=None)


def space_of(params: Params) -> RandomIndexing:
    return RandomIndexing(params.window, params.dimensions, params.non_zeros, params.seed)


def fit(evidence: Evidence, params: Params, progress: Progress) -> Fit:
    space, training = space_of(params), evidence.training
    vectors = space.encode(evidence.contexts)
    if training is None:
        return Fit(evidence, space, vectors, OnlineClusterer(space, evidence.contexts, vectors))
    return Fit(evidence, space, vectors, OnlineClusterer(space, training, space.encode(training)), own_centroids=False)


def restore(state: Mapping[str, Array], params: Params) -> RandomIndexing:
    return space_of(params)


def check(params: Params) -> None:
    if params.non_zeros > params.dimensions:
        raise HermitError(f"Non-zeros ({params.non_zeros}) cannot be more than dimensions ({params.dimensions}).")


METHOD = Method(
    name="hermit",
    presets=(PRESET, FOR_RECALL, FOR_F_SCORE),
    fit=fit,
    restore=restore,
    fit_settings=(WINDOW, DIMENSIONS, NON_ZEROS, SEED),
    cut_settings=(THRESHOLD, MAX_SENSES, MERGE_THRESHOLD, LINKAGE),
    automatic=False,
    check=check,
    window_only=True,
    grid=Grid(tuple(range(1, 11)), (0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.3, 0.55, 0.75)),
    published_grid=PAPER_GRID,
    features_in_text=True,
)
