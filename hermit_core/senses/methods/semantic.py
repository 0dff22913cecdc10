"""Senses from a small encoder that was trained to tell senses apart, clustered by average link."""

from dataclasses import dataclass

import numpy as np

from hermit_core.base.parallel import Progress
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.cluster.smoothing import smoothed
from hermit_core.senses.cluster.tree import SenseTree
from hermit_core.senses.fit import Evidence, Fit
from hermit_core.senses.method import Grid, Method, Preset
from hermit_core.senses.params import MAX_SENSES, THRESHOLD, WINDOW, Params
from hermit_core.senses.sampling import sample_rows
from hermit_core.senses.vectors.blend import BlendedSpace
from hermit_core.senses.vectors.semantic.base_model import base_model_folder
from hermit_core.senses.vectors.semantic.encoders import (
    ENGLISH,
    Encoder,
    encoder_for,
    required_encoder,
)
from hermit_core.senses.vectors.semantic.naming import name_senses

PRESET = Preset("semantic", "Named senses from a small encoder that was trained to tell senses apart.", {"window": 16})

SAMPLE_SIZE = 1000
"""The senses come from so many contexts, which take two seconds to read."""
_FEWEST_CONTEXTS = 10
"""A word with fewer takes its senses from its training text, if it has any."""
_TRAINING_SAMPLE = 300
_K_MEANS_ROUNDS = 20
_SURELY_APART = 0.69
"""Branches with a lower mean cosine are always two senses."""
_TOPIC_WINDOW = 50


@dataclass(frozen=True)
class _Tuning:
    """How a word's vectors are made and clustered."""

    count_share: float
    smoothing_breadth: float
    smoothing_rounds: int
    one_sense: float
    """The mean cosine from which a word's contexts are so alike that it has one sense."""
    outsiders: float = _SURELY_APART
    """Such a word still loses a branch that is less like the rest than this: a rare sense hardly moves the mean."""

    def count_senses(self, tree: SenseTree) -> int:
        """Branches are apart if they are less alike than the word's contexts are on average."""
        mean = tree.mean_affinity
        threshold = self.outsiders if mean >= self.one_sense else max(mean, _SURELY_APART)
        return 1 + int(np.searchsorted(tree.splits.heights, threshold))


_ENGLISH = _Tuning(count_share=0.45, smoothing_breadth=1.6, smoothing_rounds=1, one_sense=0.95, outsiders=0.85)
_MULTILINGUAL = _Tuning(count_share=0.55, smoothing_breadth=1.6, smoothing_rounds=3, one_sense=0.94)
_TOPICAL = _Tuning(count_share=0.85, smoothing_breadth=3, smoothing_rounds=12, one_sense=0.995)
"""For texts that are about the word. There the multilingual encoder knows less than the topic tells."""


def fit(evidence: Evidence, params: Params, progress: Progress) -> Fit:
    contexts, training = evidence.contexts, evidence.training
    if training is not None and len(contexts) < min(_FEWEST_CONTEXTS, len(training)):
        return fit(Evidence(training), params, progress).applied_to(evidence, progress)

    encoder = required_encoder(contexts.language)
    rows = sample_rows(contexts, SAMPLE_SIZE)
    tuning = _tuning(encoder, contexts.take(rows))
    space = BlendedSpace.fit(contexts.take(rows), encoder, params.window, tuning.count_share)
    vectors = space.encode(contexts, progress)

    # Training contexts count as neighbours, and so have a say in the senses without making any of their own.
    sample = neighbours = vectors[rows]
    if training is not None and len(training):
        neighbours = sample.followed_by(space.encode(training.take(sample_rows(training, _TRAINING_SAMPLE)), progress))
    cosines = neighbours.products(neighbours)
    points = smoothed(neighbours.dense, cosines, tuning.smoothing_breadth, tuning.smoothing_rounds)[: len(sample)]
    tree = SenseTree(sample, np.clip(points @ points.T, 0, 1), tuning.count_senses, rounds=_K_MEANS_ROUNDS)
    return Fit(evidence, space, vectors, tree)


def _tuning(encoder: Encoder, sample: Contexts) -> _Tuning:
    if encoder is ENGLISH:
        return _ENGLISH
    return _TOPICAL if recurrence(sample) > 0.5 else _MULTILINGUAL


def recurrence(contexts: Contexts) -> float:
    """The share of contexts in which the word is used again nearby, as it is in a text about it (Church 2000)."""
    words, windows = contexts.passages.words, contexts.windows(_TOPIC_WINDOW)
    first, after = contexts.target_tokens.T
    forms = words[first[contexts.found & (after == first + 1)]]
    return len(np.unique(windows.rows[np.isin(words[windows.tokens], forms)])) / max(len(contexts), 1)


def knows(language: str) -> bool:
    return encoder_for(language) is not None


def fetch(language: str, progress: Progress) -> None:
    base_model_folder(required_encoder(language), progress)


METHOD = Method(
    name="semantic",
    presets=(PRESET,),
    fit=fit,
    restore=BlendedSpace.restore,
    fit_settings=(WINDOW,),
    cut_settings=(THRESHOLD, MAX_SENSES),
    temperature=0.07,
    knows=knows,
    fetch=fetch,
    sample_size=SAMPLE_SIZE,
    # Each window costs a whole pass of the encoder.
    grid=Grid((4, 8, 16), (None, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.93, 0.96)),
    namer=name_senses,
    features_in_text=True,
    features_note="A word's part is what changes when the encoder reads the context without it, and its own count.",
)
