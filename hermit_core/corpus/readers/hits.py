"""The ways in which concordancers mark the hit inside a line."""

import re
from collections.abc import Sequence

Parts = tuple[str, str, str]
"""A line's left side, its hit and its right side."""

_MARKS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"<coll>(.{1,300}?)</coll>",  # Sketch Engine
        r"<kwic>(.{1,300}?)</kwic>",
        r"<<<(.{1,300}?)>>>",  # CQPweb
        r"<B>(.{1,300}?)</(?:B)?>",  # COSMAS
    )
]
_SPACED_BRACKETS = re.compile(r"(?<!\S)< ((?:[^<>]|</?\w[^<>]*>){1,300}?) >(?!\S)")  # NoSketch Engine
_BRACKETS = re.compile(r"(?<![^\s>])<((?:</?\w[^<>]*>)*[^\s<>/](?:[^<>]|</?\w[^<>]*>){0,300}?)>(?![^\s<])")  # CQP
_STRUCTURE = re.compile(r"(?:s|p|u|g/|doc|text|\w+_\w+ .*|\w+ \w+=.*)")
_WORDS_BETWEEN = 8
"""How many unmarked words can stand inside one hit, as where a query has a gap."""


def split_at_marks(line: str) -> Parts | None:
    """A line around its first hit, which is all the marked words that stand together."""
    for pattern in _MARKS:
        if marks := list(pattern.finditer(line)):
            last = 0
            while last + 1 < len(marks) and _is_one_hit(line, marks[last], marks[last + 1]):
                last += 1
            start, end = marks[0].start(), marks[last].end()
            left, hit, right = (pattern.sub(r"\1", part) for part in (line[:start], line[start:end], line[end:]))
            return left, hit, right
    return None


def split_at_brackets(line: str) -> Parts | None:
    """A line around `<hit>`. The text can have angle brackets of its own, so the pair nearest the middle counts."""
    marks = list(_SPACED_BRACKETS.finditer(line)) or [
        mark for mark in _BRACKETS.finditer(line) if not _STRUCTURE.fullmatch(mark[1]) and f"</{mark[1]}>" not in line
    ]
    mark = min(marks, key=lambda mark: abs(mark.start() + mark.end() - len(line)), default=None)
    return (line[: mark.start()], mark[1], line[mark.end() :]) if mark else None


def split_marked_cells(cells: Sequence[str]) -> list[list[str]] | None:
    """A table's column of text as the three columns of a concordance, if nearly all its cells have a marked hit."""
    top = cells[:50]
    if 10 * sum("<" in cell and bool(split_at_marks(cell)) for cell in top) < 9 * len(top):
        return None
    return list(map(list, zip(*(split_at_marks(cell) or (cell, "", "") for cell in cells), strict=True)))


def _is_one_hit(line: str, first: re.Match[str], second: re.Match[str]) -> bool:
    between = line[first.end() : second.start()]
    repeats = first[1].strip().lower()[:4] == second[1].strip().lower()[:4]  # Then it is the next hit.
    return not between.strip() or (len(between.split()) <= _WORDS_BETWEEN and not repeats)
