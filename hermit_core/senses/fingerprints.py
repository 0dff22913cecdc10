"""Telling contexts apart by their wording, wherever they stand."""

from dataclasses import replace

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.corpus.contexts import Contexts, Windows
from hermit_core.corpus.text.broken_words import passages_with_breaks
from hermit_core.corpus.text.tokeniser import tokenise_in_pieces

SAVED_WINDOW = 20
"""The window of the fingerprints in saved models and workspaces, and so a part of their format."""


def fingerprints(contexts: Contexts) -> Array:
    """For each context a code of the words around its target, in the form that is saved."""
    codes = window_codes(contexts, contexts.windows(SAVED_WINDOW))
    # A fingerprint is made of the pieces of a broken word, so that it depends on no dictionary.
    passages = contexts.passages
    if not passages.tags and len(broken := passages_with_breaks(passages, np.unique(contexts.passage))):
        rows = np.flatnonzero(np.isin(contexts.passage, broken))
        pieces = tokenise_in_pieces([passages.read(passage) for passage in broken.tolist()])
        some = replace(contexts.take(rows), passages=pieces, passage=np.searchsorted(broken, contexts.passage[rows]))
        codes[rows] = window_codes(some, some.windows(SAVED_WINDOW))
    return codes.view(np.int64)


def window_codes(contexts: Contexts, windows: Windows) -> Array:
    """For each window the sum of its words' codes, each times an odd number that stands for its place.

    The factors tell "a b" from "b a". The sums wrap around at 64 bits, which does no harm.
    """
    factors = (2 * windows.distances.astype(np.int64) + 1).view(np.uint64)
    running_sums = np.append(np.uint64(0), np.cumsum(contexts.passages.words[windows.tokens] * factors))
    return np.diff(running_sums[windows.bounds])
