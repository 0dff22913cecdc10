"""Senses from a masked language model's substitutes and hidden states, clustered by average link."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress
from hermit_core.corpus.text.stop_words import stop_words
from hermit_core.senses.cluster.tree import SAMPLE_SIZE, SenseTree
from hermit_core.senses.clustering import Clusterer, Clustering
from hermit_core.senses.describe import KEY_WORDS
from hermit_core.senses.fit import Evidence, Fit
from hermit_core.senses.method import Grid, Method, Preset
from hermit_core.senses.params import MAX_SENSES, THRESHOLD, WINDOW, Params, Setting
from hermit_core.senses.sampling import sample_rows
from hermit_core.senses.vectors.contextual.features import SUBSTITUTE_SHARE
from hermit_core.senses.vectors.contextual.model_folder import require_neural_extra
from hermit_core.senses.vectors.contextual.space import ContextualSpace

MODEL = Setting(
    "model",
    "Model",
    "A masked language model, by its name on Hugging Face or its folder. By default the language decides.",
    str,
    unset="automatic",
    owner_only=True,
)
PRESET = Preset("contextual", "Senses from a large language model. Slow, and needs the neural extra.", {"window": 20})

ENGLISH_MODEL = "answerdotai/ModernBERT-base"
MULTILINGUAL_MODEL = "FacebookAI/xlm-roberta-base"

_APART = 0.95
"""Two branches stand apart when the mean cosine between them is below this share of the word's mean cosine."""
_ONE_SENSE = 0.5
"""The mean cosine between two contexts' substitutes from which a word has one sense."""
_OTHER_SENSE = 0.3
"""Below this across a split it has more all the same: a rare sense hardly moves the mean."""


@dataclass(frozen=True, eq=False)
class SubstituteTree(Clusterer):
    """A tree whose senses have the language model's substitutes as their key words."""

    tree: Clusterer
    space: ContextualSpace

    def cut(self, params: Params) -> Clustering:
        clustering = self.tree.cut(params)
        return replace(clustering, key_words=_best_substitutes(self.space, clustering.centroids))

    def stability(self, params: Params) -> float | None:
        return self.tree.stability(params)

    def lean(self) -> Clusterer:
        return replace(self, tree=self.tree.lean())


def fit(evidence: Evidence, params: Params, progress: Progress) -> Fit:
    contexts = evidence.contexts
    space, vectors = ContextualSpace.fit(contexts, _language_model(params, contexts.language), params.window, progress)
    sample = vectors[sample_rows(contexts, SAMPLE_SIZE)]
    tree = SenseTree(sample, np.clip(sample.products(sample), 0, 1), count_senses)
    return Fit(evidence, space, vectors, SubstituteTree(tree, space))


def restore(state: Mapping[str, Array], params: Params) -> ContextualSpace:
    language, dimensions = str(state["language"][0]), int(state["dimensions"][0])
    return ContextualSpace(_language_model(params, language), language, params.window, dimensions, state["substitutes"])


def count_senses(tree: SenseTree) -> int:
    """A sense for each branch that stands apart, or one sense if much the same substitutes fit everywhere.

    Neither test needs the scale of the hidden states' cosines, which differs from model to model.
    """
    size = len(tree.affinity)
    splits = int(np.searchsorted(tree.splits.heights, _APART * tree.mean_affinity))
    substitutes = tree.vectors.sparse

    def overlap(first: Array, second: Array) -> float:
        return float(substitutes[first].mean(axis=0) @ substitutes[second].mean(axis=0)) / SUBSTITUTE_SHARE

    everywhere = (size * overlap(tree.splits.leaves, tree.splits.leaves) - 1) / (size - 1)
    has_outsiders = any(overlap(*tree.splits.sides(split)) < _OTHER_SENSE for split in range(splits))
    return 1 if everywhere >= _ONE_SENSE and not has_outsiders else splits + 1


def _language_model(params: Params, language: str) -> str:
    return params.model or (ENGLISH_MODEL if language == "en" else MULTILINGUAL_MODEL)


def _best_substitutes(space: ContextualSpace, centroids: Array) -> tuple[tuple[str, ...], ...]:
    """For each sense the substitutes that it has most of beyond the other senses' mean."""
    weights = centroids[:, space.dimensions : -1]
    leads = weights - (weights.sum(axis=0) - weights) / max(len(weights) - 1, 1)
    leads[:, np.isin(space.substitutes, [*stop_words(space.language)])] = 0
    best = np.argsort(-leads, axis=1, kind="stable")[:, :KEY_WORDS]
    return tuple(tuple(space.substitutes[top[lead[top] > 0]].tolist()) for top, lead in zip(best, leads, strict=True))


METHOD = Method(
    name="contextual",
    presets=(PRESET,),
    fit=fit,
    restore=restore,
    fit_settings=(WINDOW, MODEL),
    cut_settings=(THRESHOLD, MAX_SENSES),
    require=require_neural_extra,
    uses_training=False,
    slow=True,
    sample_size=SAMPLE_SIZE,
    # Each window costs a whole pass of the language model.
    grid=Grid((5, 10, 20), (None, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6)),
    features_note="The words are those that the language model would put in the target's place.",
)
