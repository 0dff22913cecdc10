"""The text of marked-up documents, gathered paragraph by paragraph as the parser goes through them."""

import re

from hermit_core.corpus.passages import LINE_END_HYPHEN

_SPACE = re.compile(f"({LINE_END_HYPHEN})|[ \t\r\n\f]+")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def one_line(text: str) -> str:
    """A paragraph with single spaces. A line end stays only after a hyphen, which may have broken a word."""
    return _SPACE.sub(lambda space: f"{space[1][0]}\n" if space[1] else " ", text).strip()


def paragraphs_of(text: str) -> list[str]:
    """The paragraphs of a text that has blank lines between them."""
    return list(filter(None, map(one_line, _BLANK_LINE.split(text))))
