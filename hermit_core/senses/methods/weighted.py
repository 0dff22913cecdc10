"""The default method: weighted counts of neighbouring words, clustered by average link."""

from collections.abc import Mapping

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress
from hermit_core.senses.cluster.tree import SenseTree, sample_rows
from hermit_core.senses.cluster.tree_choice import count_by_modularity
from hermit_core.senses.method import TOLERANCE, Evidence, Fit, Method, Vectors
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.weighted import WeightedSpace

_TYPICALITY = 0.12
_DENSE_SHARE = 0.03
_FEWEST_CONTEXTS = 10
"""A word with fewer takes its senses from its training text, if it has any."""
_TRAINING_SAMPLE = 5000
_SECOND_ORDER_WEIGHT = 0.4
_DISCOUNT = 0.7
"""The share of the cosine that two contexts would have by chance which does not count as resemblance."""
_COPY = 0.6
"""Above this cosine a training context is taken for a copy of the context, which adds nothing to it."""


def fit(evidence: Evidence, params: Params, progress: Progress) -> Fit:
    contexts, training = evidence.contexts, evidence.training
    if training is not None and len(contexts) < min(_FEWEST_CONTEXTS, len(training)):
        trained = fit(Evidence(training), params, progress)
        return Fit(trained.space, trained.space.encode(contexts), trained.cut, stability=trained.stability)

    space, vectors = WeightedSpace.fit(contexts, params.window)
    sample = vectors[sample_rows(contexts, params)]
    cosines = _cosines(sample, sample)
    if training is not None and len(training):
        background = space.encode(training.take(sample_rows(training, params, _TRAINING_SAMPLE)))
        cosines += _SECOND_ORDER_WEIGHT * _second_order(np.hstack((cosines, _cosines(sample, background))))
        cosines /= 1 + _SECOND_ORDER_WEIGHT
    # Mean cosines between short texts lie close to 0. Their roots spread over more of the threshold's range.
    tree = SenseTree(sample, _favour_typical(cosines), count_by_modularity, scale=np.sqrt)
    return Fit(space, vectors, tree.cut, stability=tree.stability)


def restore(state: Mapping[str, Array], params: Params) -> WeightedSpace:
    return WeightedSpace(str(state["language"][0]), params.window, state["codes"], state["rarity"])


def _cosines(first: Vectors, second: Vectors) -> Array:
    """A few common words would fill a sparse product, so their columns are multiplied as dense ones."""
    common = np.bincount(first.indices, minlength=first.shape[1]) > _DENSE_SHARE * first.shape[0]
    cosines = (first[:, ~common] @ second[:, ~common].T).toarray()
    cosines += first[:, common].toarray() @ second[:, common].toarray().T
    return np.asarray(cosines, np.float32)


def _favour_typical(cosines: Array) -> Array:
    """Contexts that resemble many others hold together a little more, which keeps a word's main sense in one piece."""
    np.fill_diagonal(cosines, 0)
    if not cosines.any():
        return cosines
    typicality = (cosines.mean(axis=1) / cosines.mean()) ** _TYPICALITY
    return np.asarray(np.minimum(cosines * np.outer(typicality, typicality), 1))


def _second_order(cosines: Array) -> Array:
    """Contexts that share no word are still alike where the same other contexts resemble them both."""
    profiles = np.where(cosines > _COPY, 0, cosines)
    expected = np.outer(profiles.sum(axis=1), profiles.sum(axis=0) / max(profiles.sum(), TOLERANCE))
    profiles = np.maximum(profiles - _DISCOUNT * expected, 0)
    profiles /= np.maximum(np.linalg.norm(profiles, axis=1, keepdims=True), TOLERANCE)
    return np.asarray(profiles @ profiles.T)


METHOD = Method(fit, restore, ("window", "seed"), ("threshold", "max_senses"))
