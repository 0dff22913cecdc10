"""Weighted counts of neighbouring words, clustered by average link."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress
from hermit_core.senses.cluster.tree import SAMPLE_SIZE, SenseTree
from hermit_core.senses.cluster.tree_choice import count_by_modularity
from hermit_core.senses.fit import Evidence, Fit
from hermit_core.senses.method import Grid, Method, Preset
from hermit_core.senses.params import MAX_SENSES, THRESHOLD, WINDOW, Params
from hermit_core.senses.sampling import sample_rows
from hermit_core.senses.vectors.matrix import TOLERANCE, unit_length
from hermit_core.senses.vectors.weighted import WeightedSpace

if TYPE_CHECKING:
    from scipy.sparse import csr_array

PRESET = Preset("weighted", "A few senses from weighted neighbouring words. Instant, in any language.", {"window": 50})

_TYPICALITY = 0.12
"""The power of a context's relative mean cosine by which its affinities are scaled."""
_DENSE_SHARE = 0.03
"""A feature is common when more than this share of the contexts have it."""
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
        return fit(Evidence(training), params, progress).applied_to(evidence)

    space, sample = WeightedSpace.fit(contexts.take(sample_rows(contexts, SAMPLE_SIZE)), params.window)
    cosines = _cosines(sample.sparse, sample.sparse)
    if training is not None and len(training):
        background = space.encode(training.take(sample_rows(training, _TRAINING_SAMPLE)))
        with_background = _cosines(sample.sparse, background.sparse)
        cosines += _SECOND_ORDER_WEIGHT * _second_order(np.hstack((cosines, with_background)))
        cosines /= 1 + _SECOND_ORDER_WEIGHT
    # Mean cosines between short texts lie close to 0. Their roots spread over more of the threshold's range.
    tree = SenseTree(sample, _favour_typical(cosines), count_by_modularity, scale=np.sqrt)
    return Fit(evidence, space, space.encode(contexts), tree)


def restore(state: Mapping[str, Array], params: Params) -> WeightedSpace:
    return WeightedSpace.restore(state, params.window)


def _cosines(first: "csr_array", second: "csr_array") -> Array:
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
    profiles = unit_length(np.maximum(profiles - _DISCOUNT * expected, 0))
    return np.asarray(profiles @ profiles.T)


METHOD = Method(
    name="weighted",
    presets=(PRESET,),
    fit=fit,
    restore=restore,
    fit_settings=(WINDOW,),
    cut_settings=(THRESHOLD, MAX_SENSES),
    grid=Grid((1, 2, 3, 5, 8, 12, 20, 30, 50, 100), (None, 0.04, 0.06, 0.07, 0.08, 0.09, 0.1, 0.12, 0.15, 0.2)),
    features_in_text=True,
)
