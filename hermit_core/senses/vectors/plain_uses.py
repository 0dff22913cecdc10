"""Contexts as the plain text that a neural model reads."""

import unicodedata
from typing import NamedTuple

import numpy as np

from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.text.forms import split_name


class Use(NamedTuple):
    """A word in its text. The three parts join up to the text."""

    left: str
    target: str
    right: str


def plain_uses(contexts: Contexts, window: int) -> list[Use]:
    """Each context cut to `window` words a side. A target that was not found heads its text."""
    uses = []
    for left, target, right in contexts.excerpts(np.arange(len(contexts)), window):
        left, target, right = map(_plain, (left.removeprefix("… "), target, right.removesuffix(" …")))
        if not target:
            left, target, right = "", _plain(split_name(contexts.word)[0]), ": " + right
        uses.append(Use(left.lstrip(), target, right.rstrip()))
    return uses


def _plain(text: str) -> str:
    """Line breaks, `New_York` and decomposed accents are the file's business, and would be noise to the model."""
    # The bars keep a space at either end, which `split` would drop.
    words = f"|{unicodedata.normalize('NFC', text)}|".replace("_", " ").replace("\xad", "").split()
    return " ".join(words)[1:-1]
