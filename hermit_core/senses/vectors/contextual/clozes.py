"""The two texts that a model reads for each context."""

import unicodedata

import numpy as np

from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.text.forms import split_name
from hermit_core.senses.vectors.contextual.reading import Cloze

_ASIDES = {"en": " (or even"}
"""What leads from the target to a word like it. A bare bracket does so in any language."""


def clozes_of(contexts: Contexts, window: int) -> tuple[list[Cloze], list[Cloze]]:
    """`the bank (or even ___) lent` asks for a word like the target, and `the ___ lent` for what the context wants."""
    aside = _ASIDES.get(contexts.language, " (")
    beside, instead = [], []
    for left, target, right in contexts.excerpts(np.arange(len(contexts)), window):
        left, target, right = map(_plain, (left.removeprefix("… "), target, right.removesuffix(" …")))
        if not target:  # It was not found, so it heads the text.
            left, target, right = "", _plain(split_name(contexts.word)[0]), ": " + right
        left, right = left.lstrip(), right.rstrip()
        beside.append(Cloze(left + target + aside, ")" + right, (len(left), len(left) + len(target))))
        instead.append(Cloze(left.rstrip(), right))
    return beside, instead


def _plain(text: str) -> str:
    """Line breaks, `New_York` and decomposed accents are the file's business, and would be noise to the model."""
    words = f"|{unicodedata.normalize('NFC', text)}|".replace("_", " ").replace("\xad", "").split()
    return " ".join(words)[1:-1]
