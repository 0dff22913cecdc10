"""Senses from a masked language model's substitutes and hidden states, clustered by average link."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from hermit_core.cluster.tree import SenseTree, sample_rows
from hermit_core.columns import Array
from hermit_core.describe import KEY_WORDS
from hermit_core.method import Clustering, Evidence, Fit, Method, Vectors
from hermit_core.parallel import Progress
from hermit_core.params import Params
from hermit_core.text.stop_words import stop_words
from hermit_core.vectors.contextual.space import ContextualSpace

ENGLISH_MODEL = "answerdotai/ModernBERT-base"
MULTILINGUAL_MODEL = "FacebookAI/xlm-roberta-base"

_SAME_SENSE = 0.45
"""Two groups of contexts with a higher mean cosine are not told apart unasked."""


def fit(evidence: Evidence, params: Params, progress: Progress) -> Fit:
    contexts = evidence.contexts
    space, vectors = ContextualSpace.fit(contexts, _model(params, contexts.language), params.window, progress)
    sample = vectors[sample_rows(contexts, params)]
    tree = SenseTree(sample, _cosines(sample, space.dimensions), count_by_silhouette)

    def cut(params: Params) -> Clustering:
        clustering = tree.cut(params)
        return replace(clustering, key_words=_best_substitutes(space, clustering.centroids))

    return Fit(space, vectors, cut, stability=tree.stability)


def restore(state: Mapping[str, Array], params: Params) -> ContextualSpace:
    language, dimensions = str(state["language"][0]), int(state["dimensions"][0])
    return ContextualSpace(_model(params, language), language, params.window, dimensions, state["substitutes"])


def count_by_silhouette(tree: SenseTree) -> int:
    """The cut with the best silhouette among those that part only unlike contexts. If there is none, one sense."""
    most = min(1 + int(np.searchsorted(tree.splits.heights, _SAME_SENSE)), tree.most_automatic)
    distances = 1 - tree.affinity
    return max(range(2, most + 1), key=lambda count: silhouette(distances, tree.labels(count)), default=1)


def silhouette(distances: Array, labels: Array) -> float:
    """How much nearer contexts are to their own sense than to the next, from -1 to 1 (Rousseeuw, 1987)."""
    members = labels[:, None] == np.unique(labels)
    if members.shape[1] == 1:
        return -1.0
    sums, sizes = distances @ members, members.sum(axis=0)
    own = (sums / np.maximum(sizes - 1, 1))[members]
    next_nearest = np.where(members, np.inf, sums / sizes).min(axis=1)
    return float(np.mean((next_nearest - own) / np.maximum(own, next_nearest)))


def _model(params: Params, language: str) -> str:
    return params.model or (ENGLISH_MODEL if language == "en" else MULTILINGUAL_MODEL)


def _cosines(vectors: Vectors, dimensions: int) -> Array:
    """The dense columns are multiplied apart, as a sparse product over them is a hundred times slower."""
    states, substitutes = vectors[:, :dimensions].toarray(), vectors[:, dimensions:]
    return np.asarray(np.clip(states @ states.T + (substitutes @ substitutes.T).toarray(), 0, 1))


def _best_substitutes(space: ContextualSpace, centroids: Array) -> tuple[tuple[str, ...], ...]:
    """For each sense the substitutes that it has most of beyond the other senses' mean."""
    weights = centroids[:, space.dimensions : -1]
    leads = weights - (weights.sum(axis=0) - weights) / max(len(weights) - 1, 1)
    leads[:, np.isin(space.substitutes, [*stop_words(space.language)])] = 0
    best = np.argsort(-leads, axis=1, kind="stable")[:, :KEY_WORDS]
    return tuple(tuple(space.substitutes[top[lead[top] > 0]].tolist()) for top, lead in zip(best, leads, strict=True))


METHOD = Method(fit, restore, ("window", "model", "seed"), ("threshold", "max_senses"), uses_training=False)
