"""A table's offsets, in whichever spelling, as exact spans: `17:25`, `(57, 67)`, `91-98,260-266`, or two columns."""

import re
import unicodedata
from collections.abc import Mapping

import regex

from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.roles import plain_name
from hermit_core.corpus.readers.rows import UNMARKED, Rows, Span

_NUMBER = re.compile(r"(\d{1,9})(?:\.0\b)?")
_LETTER = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"
_LETTERS = regex.compile(f"{_LETTER}*", regex.V1)
_MID_WORD = regex.compile(f"(?<={_LETTER}){_LETTER}", regex.V1)


def mark_targets(source: OpenFile, rows: Rows, cells: Mapping[str, list[str]], roles: Mapping[str, str]) -> None:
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
    for text, cell, name, word in zip(rows.texts, written, rows.ids, rows.words or [""] * len(written), strict=True):
        numbers = list(map(int, _NUMBER.findall(cell)))
        pairs = sorted(zip(numbers[::2], numbers[1::2], strict=False))
        span = next(filter(None, (_exact(text, *pair, word, inexact) for pair in pairs)), UNMARKED)
        if span == UNMARKED and cell.strip():
            source.skip(f"the offsets of {name}", "do not mark the word, so it is looked for instead.")
        rows.marked.append(span)


def _exact(text: str, start: int, end: int, word: str, inexact: bool) -> Span | None:
    if not 0 <= start < end <= len(text) + inexact:
        return None
    if not unicodedata.is_normalized("NFC", text):
        start, end = max((start, end), _as_composed(text, start, end), key=lambda span: _clean_edges(text, *span))
    written = text[start:end]
    target = written.strip()
    # Offsets in bytes or in tokens land anywhere. A span must be whole words, or else begin like its word.
    is_whole = _clean_edges(text, start, end) == 3
    if not any(map(str.isalnum, target)) or not (is_whole or normal_form(target).startswith(normal_form(word)[:2])):
        return None
    start += written.index(target)
    end = start + len(target)
    # Elsewhere a span may be part of a compound, but one letter short is an end that points at the last letter.
    if _MID_WORD.match(text, end) and (inexact or _word_end(text, end) == end + 1):
        return start, _word_end(text, end)
    return (start, _word_end(text, start)) if inexact and start < _word_end(text, start) >= end - 2 else (start, end)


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
