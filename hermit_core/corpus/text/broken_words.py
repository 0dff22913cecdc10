"""Words that the page has broken in two: at the end of a line, by an invisible character, or by Catalan's l·l."""

import re
from functools import lru_cache

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.corpus.passages import INVISIBLE, LINE_END_HYPHEN, Passages, normal_form
from hermit_core.corpus.text import lexicon

RAISED_DOTS = "·‧∙•"
LETTER_APOSTROPHE = "ʼ"
"""Unicode calls it a letter, but it parts words as any other apostrophe does."""
_FEWEST_HYPHENS = 3
_HYPHEN = re.compile(LINE_END_HYPHEN)
_NOTHING_VISIBLE = re.compile(f"[{INVISIBLE}]+")
_LINE_END = re.compile(r"[ \t]*\r?\n[ \t]*")
_ANY_BREAK = re.compile(f"[{INVISIBLE}{RAISED_DOTS}{LETTER_APOSTROPHE}]|{LINE_END_HYPHEN}")


def passages_with_breaks(passages: Passages, among: Array) -> Array:
    """Those `among` the passages in which a word may be broken."""
    unusual = np.flatnonzero((passages.text == ord("\n")) | (passages.text >= 0xC2))
    counts = np.diff(np.searchsorted(unusual, passages.text_bounds))
    among = among[counts[among] > 0]
    return np.compress([bool(_ANY_BREAK.search(passages.read(passage))) for passage in among.tolist()], among)


def continued(passages: Passages, tokens: Array, language: str) -> Array:
    """Those of the `tokens` that are one word with the token after them."""
    rows = passages.passage_of(tokens)
    has_next = tokens + 1 < passages.token_bounds[rows + 1]
    tokens, rows = tokens[has_next], rows[has_next]
    edges = passages.starts[tokens], passages.ends[tokens], passages.starts[tokens + 1], passages.ends[tokens + 1]
    firsts, gaps, seconds = (passages.read_many(rows, edges[part], edges[part + 1]) for part in range(3))
    joined = np.array([_is_one_word(*parts, language) for parts in zip(firsts, gaps, seconds, strict=True)], bool)
    # A printer's hyphens nearly all break words. If most here do not, the text was wrapped at hyphens of its own.
    hyphens = np.array([bool(_HYPHEN.fullmatch(gap)) for gap in gaps], bool)
    if hyphens.sum() >= _FEWEST_HYPHENS and joined[hyphens].mean() < 1 / 2:
        joined &= ~hyphens
    return np.compress(joined, tokens)


@lru_cache(maxsize=1 << 16)
def _is_one_word(first: str, gap: str, second: str, language: str) -> bool:
    if gap in RAISED_DOTS:
        return first[-1] in "lL" and second[0] in "lL"
    if _NOTHING_VISIBLE.fullmatch(gap) or (first.endswith("\xad") and _LINE_END.fullmatch(gap)):
        return True
    if not _HYPHEN.fullmatch(gap) or first[-1].isdigit() or second[0].isdigit():
        return False
    if second[0].isupper() and not (first + second).isupper():
        return False
    # The hyphen of `self-government` can fall at the end of a line too.
    whole, *parts = (bool(lexicon.lemmas_of(normal_form(word), language)) for word in (first + second, first, second))
    return whole or not all(parts)
