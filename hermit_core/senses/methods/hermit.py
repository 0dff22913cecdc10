"""HERMIT (Jurgens and Stevens, 2010): random indexing, online k-means, average link."""

from hermit_core.base.parallel import Progress
from hermit_core.senses.cluster.merge import average_link
from hermit_core.senses.cluster.online import online_k_means
from hermit_core.senses.method import Clustering, Evidence, Fit, Method
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.random_indexing import RandomIndexing


def space_of(params: Params) -> RandomIndexing:
    return RandomIndexing(params.window, params.dimensions, params.non_zeros, params.seed)


def fit(evidence: Evidence, params: Params, progress: Progress) -> Fit:
    space = space_of(params)
    vectors = space.encode(evidence.contexts)
    trained_on = vectors if evidence.training is None else space.encode(evidence.training)

    def cut(params: Params) -> Clustering:
        assert params.threshold is not None
        clusters = online_k_means(trained_on, params.threshold, params.max_senses)
        merge_threshold = params.threshold if params.merge_threshold is None else params.merge_threshold
        merged = average_link(clusters, merge_threshold, params.linkage)
        # Where most clusters were merged again, the merge threshold had more say than the cap.
        return Clustering(merged.centroids, capped=clusters.capped and 2 * len(merged.centroids) > params.max_senses)

    return Fit(space, vectors, cut)


METHOD = Method(
    fit,
    restore=lambda state, params: space_of(params),
    fit_parameters=("window", "dimensions", "non_zeros", "seed"),
    cut_parameters=("threshold", "max_senses", "merge_threshold", "linkage"),
    automatic=False,
    window_only=True,
)
