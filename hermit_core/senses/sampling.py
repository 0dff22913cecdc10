"""Samples of a word's contexts that hold still: whether a context is in one depends on its words alone."""

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.fingerprints import fingerprints, window_codes

_COPY_WINDOW = 10
"""Contexts are copies of each other when so many words on each side agree."""


def sample_rows(contexts: Contexts, size: int) -> Array:
    """Up to `size` contexts that have words, with one of each set of copies, in the order of their codes.

    These are the contexts with the lowest codes (a bottom-k sample; Cohen and Kaplan 2007). Codes are hashes, so the
    sample is as good as random, yet adding or removing a context changes at most one of its members.
    """
    windows = contexts.windows(_COPY_WINDOW)
    rows = np.flatnonzero(np.diff(windows.bounds))
    codes = window_codes(contexts, windows)[rows]
    lowest = np.unique(codes)[:size]
    is_chosen = np.isin(codes, lowest)
    rows, codes = rows[is_chosen], codes[is_chosen]
    # Copies may differ farther out, and then that decides which stands for them.
    order = np.lexsort((fingerprints(contexts.take(rows)), codes))
    return rows[order[np.searchsorted(codes[order], lowest)]]


def limited(contexts: Contexts, size: int) -> Contexts:
    """All the contexts if there are no more than `size`, and otherwise their sample, in the order of the input."""
    if len(contexts) <= size:
        return contexts
    return contexts.take(limited_rows(contexts, size))


def limited_rows(contexts: Contexts, size: int) -> Array:
    """The rows that `limited` keeps of more than `size` contexts."""
    rows = np.sort(sample_rows(contexts, size))
    return rows if len(rows) else np.arange(size)
