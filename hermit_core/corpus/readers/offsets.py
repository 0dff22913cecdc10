"""A table's offsets, in whichever spelling, as exact spans: `17:25`, `(57, 67)`, `91-98,260-266`, or two columns."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache

import regex

from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.roles import plain_name
from hermit_core.corpus.readers.rows import UNMARKED, Rows, Span
from hermit_core.corpus.text.forms import inflections, split_name
from hermit_core.corpus.text.language import detect_language, language_code
from hermit_core.corpus.text.lexicon import lemmas_of
from hermit_core.corpus.text.spelling import spelling_key, without_accents

_NUMBER = re.compile(r"(\d{1,9})(?:\.0\b)?")
_LETTER = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"
_LETTERS = regex.compile(f"{_LETTER}*", regex.V1)
_MID_WORD = regex.compile(f"(?<={_LETTER}){_LETTER}", regex.V1)
_CLEARLY_THE_WORD, _LIKE_THE_WORD = 0.8, 0.6
"""Shares of letters in common."""


def mark_targets(source: OpenFile, rows: Rows, cells: Mapping[str, list[str]], roles: Mapping[str, str]) -> None:
    """Fill in `rows.marked`. Of several positions the earliest that marks the word counts."""
    if "offsets" in cells:
        written = cells["offsets"]
    else:
        written = [
            f"{start} {end}" if "-" not in start else ""
            for start, end in zip(cells["start"], cells["end"], strict=True)
        ]
    # RUSSE's ends fall short of the word's end or beyond it.
    inexact = plain_name(roles.get("offsets", "")) == "positions"
    chosen = source.options.language
    language = cache(lambda: language_code(chosen) if chosen else detect_language(" ".join(rows.texts[:200])))
    rows.marked = []
    for text, cell, name, word in zip(rows.texts, written, rows.ids, rows.words or [""] * len(written), strict=True):
        numbers = list(map(int, _NUMBER.findall(cell)))
        pairs = sorted(zip(numbers[::2], numbers[1::2], strict=False))
        spans = filter(None, (_exact(text, *pair, word, inexact) for pair in pairs))
        span = next((span for span in spans if _could_be(word, text, span, language)), UNMARKED)
        if span == UNMARKED and cell.strip():
            source.skip(f"the offsets of {name}", "do not mark the word, so it is looked for instead.")
        rows.marked.append(span)


def _could_be(name: str, text: str, span: Span, language: Callable[[], str]) -> bool:
    """Whether a span could be the named word, in any form or old spelling, and is not just where an offset fell."""
    lemma, written = split_name(name)[0], spelling_key(text[span[0] : span[1]])
    word = _plain(lemma)
    if word[:3] in _plain(written) or written.isdigit() or _likeness(word, written) >= _LIKE_THE_WORD:
        return True
    if any(written in inflections(part, language()) for part in (lemma, *re.split("[_ ]", lemma)) if part):
        return True
    is_elsewhere = word in _plain(text) or any(_likeness(word, other) > _CLEARLY_THE_WORD for other in text.split())
    # Irregular forms need share no letter with their lemma, but do share other forms: good and well have better.
    is_related = not inflections(written, language()).isdisjoint(inflections(lemma, language()))
    is_another_word = word[:1] != written[:1] and not is_related and bool(lemmas_of(written, language()))
    return not is_elsewhere and not is_another_word


def _plain(text: str) -> str:
    return without_accents(spelling_key(text))


def _likeness(word: str, written: str) -> float:
    """The share of letters that a word has in common with the beginning of what is written."""
    from difflib import SequenceMatcher

    return SequenceMatcher(None, _plain(word), _plain(written)[: len(word) + 2]).ratio()


def _exact(text: str, start: int, end: int, word: str, inexact: bool) -> Span | None:
    if not 0 <= start < end <= len(text) + inexact:
        return None
    if not unicodedata.is_normalized("NFC", text):
        start, end = max((start, end), _as_composed(text, start, end), key=lambda span: _clean_edges(text, *span))
    written = text[start:end]
    target = written.strip()
    # Offsets in bytes or in tokens land anywhere. A span must be whole words, or else be like its word.
    is_whole = _clean_edges(text, start, end) == 3
    is_like = normal_form(target).startswith(normal_form(word)[:2])
    is_like = is_like or (len(target) >= len(word) and _likeness(word, target) > _LIKE_THE_WORD)
    if not any(map(str.isalnum, target)) or not (is_whole or is_like):
        return None
    start += written.index(target)
    end = start + len(target.rstrip(",;:!?"))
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
