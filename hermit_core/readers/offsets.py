"""A table's offsets, in whichever spelling, as exact spans: `17:25`, `(57, 67)`, `91-98,260-266`, or two columns."""

import re
import unicodedata
from collections.abc import Mapping

import regex

from hermit_core.readers.roles import plain_name
from hermit_core.readers.rows import UNMARKED, Rows, Span
from hermit_core.readers.source import Source

_NUMBER = re.compile(r"(\d{1,9})(?:\.0\b)?")
_LETTER = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"
_LETTERS = regex.compile(f"{_LETTER}*", regex.V1)
_MID_WORD = regex.compile(f"(?<={_LETTER}){_LETTER}", regex.V1)


def mark_targets(source: Source, rows: Rows, cells: Mapping[str, list[str]], roles: Mapping[str, str]) -> None:
    """Fill in `rows.marked`. Of several positions the earliest counts."""
    if "offsets" in cells:
        written = cells["offsets"]
    else:
        written = [
            f"{start} {end}" if "-" not in start else ""
            for start, end in zip(cells["start"], cells["end"], strict=True)
        ]
    # RUSSE's ends fall short of the word's end or beyond it.
    inexact = plain_name(roles.get("offsets", "")) == "positions"
    rows.marked = []
    for text, cell, name in zip(rows.texts, written, rows.ids, strict=True):
        numbers = list(map(int, _NUMBER.findall(cell)))
        spans = (_exact(text, *pair, inexact) for pair in sorted(zip(numbers[::2], numbers[1::2], strict=False)))
        span = next((span for span in spans if span != UNMARKED), UNMARKED)
        if span == UNMARKED and cell.strip():
            source.skip(f"the offsets of {name}", "do not mark a word, so the target is looked for instead.")
        rows.marked.append(span)


def _exact(text: str, start: int, end: int, inexact: bool) -> Span:
    if not 0 <= start < end <= len(text) + inexact:
        return UNMARKED
    if not unicodedata.is_normalized("NFC", text):
        start, end = max((start, end), _as_composed(text, start, end), key=lambda span: _clean_edges(text, *span))
    target = text[start:end]
    if not any(map(str.isalnum, target)):
        return UNMARKED
    start, end = end - len(target.lstrip()) - max(0, end - len(text)), start + len(target.rstrip())
    if inexact and (word_end := _word_end(text, start)) > start and " " not in text[start : end - 2]:
        return start, word_end
    if _MID_WORD.match(text, start) and _MID_WORD.match(text, end):
        return UNMARKED
    # An end that points at the word's last letter, not past it.
    return start, end + (_word_end(text, end) == end + 1 and bool(_MID_WORD.match(text, end)))


def _as_composed(text: str, start: int, end: int) -> Span:
    """Where offsets fall if they were counted before the text's accents were decomposed."""
    places: list[int] = []
    for cluster in regex.finditer(r"\X", text):
        places += [cluster.start()] * len(unicodedata.normalize("NFC", cluster[0]))
    places.append(len(text))
    return (places[start], places[end]) if end < len(places) else (start, end)


def _clean_edges(text: str, start: int, end: int) -> int:
    target = text[start:end]
    return (target == target.strip()) + sum(not _MID_WORD.match(text, at) for at in (start, end))


def _word_end(text: str, start: int) -> int:
    match = _LETTERS.match(text, start)
    return match.end() if match else start
