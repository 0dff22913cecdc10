"""Contexts that illustrate a word's committees."""

from collections.abc import Sequence

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.methods import semantic
from hermit_core.senses.vectors.matrix import unit_length
from hermit_core.senses.vectors.semantic.encoders import required_encoder
from hermit_core.senses.vectors.semantic.reader import read_words
from hermit_core.senses.vectors.semantic.space import SemanticSpace

_LEAST_COSINE = 0.25


def fitting_examples(
    contexts: Contexts, candidates: Sequence[Array], members: Sequence[Sequence[str]], progress: Progress = silent
) -> list[Array]:
    """Of each committee's candidate rows, those in which the word means what the committee's members do.

    A few shared features can put a context with the wrong committee. So the sense encoder must find the word nearer to
    these members than to any other committee's, and not far from them. Raises a `HermitError` if there is no encoder.
    """
    encoder = required_encoder(contexts.language)
    space = SemanticSpace(encoder.name, semantic.PRESET.values["window"])
    meanings = unit_length(np.array([read_words(encoder, tuple(words)).mean(axis=0) for words in members]))

    def fitting(committee: int, rows: Array) -> Array:
        cosines = space.encode(contexts.take(rows), progress).dot(meanings)
        return np.asarray(rows[(cosines.argmax(axis=1) == committee) & (cosines[:, committee] >= _LEAST_COSINE)])

    return [fitting(committee, rows) if len(rows) else rows for committee, rows in enumerate(candidates)]
