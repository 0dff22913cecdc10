"""The lemmas and the parts of speech that a tagged corpus gives its tokens."""

import re
from functools import lru_cache

from hermit_core.corpus.text.spelling import spelling_key

NO_LEMMA = ("", "_", "<unknown>")
_NUMBERED = re.compile(r"(?<=\D)[-_]\d+(?:_.*)?$|_[\^:;,].*$")
"""What tells homonyms apart, as in `stát-1_^(country)`."""
_COMPOUND_MARKS = re.compile(r"(?<=\w)[#|+=_~ ]+(?=\w)")
WORD_CLASSES = {
    "NOUN": "n|noun|nn(?!p).*|nc.*|subst",
    "VERB": "v|verb|v[bvdhma].*",
    "ADJ": "[aj]|adj.*|jj.*|aj.*",
    "ADV": "r|adv|rb[rs]?|rr.*|av0",
}


def plain_lemma(lemma: str) -> str:
    """A lemma's `spelling_key` without the marks between the parts of a compound, as in `elo#kuva`."""
    return _COMPOUND_MARKS.sub("", spelling_key(lemma))


@lru_cache(maxsize=1 << 17)
def lemma_names(lemma: str) -> frozenset[str]:
    """The words, as `plain_lemma` has them, that a lemma stands for."""
    if lemma.startswith("|"):  # A set of alternatives, as the Corpus Workbench writes them.
        return frozenset(plain_lemma(name) for name in lemma.split("|") if name)
    names = {lemma, _NUMBERED.sub("", lemma)}
    stem, _, endings = lemma.partition("+")
    if endings.strip("+"):
        names.add(stem)
    return frozenset(map(plain_lemma, names))


def word_class(tag: str) -> str | None:
    """The universal name of the word class of a tag of the Penn, CLAWS, STTS or WordNet kind."""
    return next((name for name, tags in WORD_CLASSES.items() if re.fullmatch(tags, tag.lower())), None)


def has_pos(tag: str, wanted: str) -> bool:
    """Whether a tag is the one wanted. A word class such as `NOUN` or `n` stands for all its tags."""
    if tag.lower() == wanted.lower():
        return True
    is_class = wanted.upper() in WORD_CLASSES or wanted.lower() in ("n", "v", "a", "j", "r")
    return is_class and word_class(tag) == word_class(wanted)
