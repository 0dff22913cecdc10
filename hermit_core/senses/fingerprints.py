"""Telling contexts apart by their wording, wherever they stand."""

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.corpus.contexts import Contexts, Windows

SAVED_WINDOW = 20
"""The window of the fingerprints in saved models and workspaces, and so a part of their format."""


def fingerprints(contexts: Contexts) -> Array:
    """For each context a code of the words around its target, in the form that is saved."""
    return window_codes(contexts, contexts.windows(SAVED_WINDOW)).view(np.int64)


def window_codes(contexts: Contexts, windows: Windows) -> Array:
    """For each window the sum of its words' codes, each times an odd number that stands for its place.

    The factors tell "a b" from "b a". The sums wrap around at 64 bits, which does no harm.
    """
    factors = (2 * windows.distances.astype(np.int64) + 1).view(np.uint64)
    running_sums = np.append(np.uint64(0), np.cumsum(contexts.passages.words[windows.tokens] * factors))
    return np.diff(running_sums[windows.bounds])
