"""Senses from a small encoder that was trained to tell senses apart, clustered by average link."""

from dataclasses import dataclass

import numpy as np

from hermit_core.base.parallel import Progress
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
    MULTILINGUAL,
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


@dataclass(frozen=True)
class _Tuning:
    """How an encoder's vectors are clustered."""

    count_share: float
    smoothing_rounds: int
    surely_apart: float
    surely_together: float
    """Branches with a mean cosine below the first are always two senses, and above the second never."""

    def count_senses(self, tree: SenseTree) -> int:
        """Between the two limits, branches are apart if they are less alike than the word's contexts on average."""
        threshold = np.clip(tree.mean_affinity, self.surely_apart, self.surely_together)
        return 1 + int(np.searchsorted(tree.splits.heights, threshold))


_TUNINGS = {
    ENGLISH: _Tuning(count_share=0.45, smoothing_rounds=1, surely_apart=0.72, surely_together=0.89),
    MULTILINGUAL: _Tuning(count_share=0.85, smoothing_rounds=8, surely_apart=0.7, surely_together=0.93),
}


def fit(evidence: Evidence, params: Params, progress: Progress) -> Fit:
    contexts, training = evidence.contexts, evidence.training
    if training is not None and len(contexts) < min(_FEWEST_CONTEXTS, len(training)):
        return fit(Evidence(training), params, progress).applied_to(evidence, progress)

    encoder = required_encoder(contexts.language)
    tuning, rows = _TUNINGS[encoder], sample_rows(contexts, SAMPLE_SIZE)
    space = BlendedSpace.fit(contexts.take(rows), encoder, params.window, tuning.count_share)
    vectors = space.encode(contexts, progress)

    # Training contexts count as neighbours, and so have a say in the senses without making any of their own.
    sample = neighbours = vectors[rows]
    if training is not None and len(training):
        neighbours = sample.followed_by(space.encode(training.take(sample_rows(training, _TRAINING_SAMPLE)), progress))
    points = smoothed(neighbours.dense, neighbours.products(neighbours), tuning.smoothing_rounds)[: len(sample)]
    tree = SenseTree(sample, np.clip(points @ points.T, 0, 1), tuning.count_senses, rounds=_K_MEANS_ROUNDS)
    return Fit(evidence, space, vectors, tree)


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
