"""What a masked language model is asked about a context, and what it answers."""

from typing import NamedTuple

from hermit_core.base.columns import Array


class Cloze(NamedTuple):
    """A text with one gap, which stands between `before` and `after`."""

    before: str
    after: str
    target: tuple[int, int] = (0, 0)
    """Where the target stands in `before`, in characters, if the model is to see it."""


class Reading(NamedTuple):
    state: Array
    """The hidden state of the gap, plus that of the target if it was to be seen."""
    topic: Array
    """The mean hidden state of the whole text."""
    substitutes: list[str]
    """The likeliest words for the gap, the best first."""
    logits: Array
