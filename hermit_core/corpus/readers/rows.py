"""What every reader gives: rows of text. Tokenising them into a batch is the same for all."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from hermit_core.base.columns import Array, bounds_of, strings
from hermit_core.corpus.corpus import Batch
from hermit_core.corpus.key import Answer
from hermit_core.corpus.passages import Passages
from hermit_core.corpus.readers.limits import INSTANCE, MB, oversized
from hermit_core.corpus.text.tokeniser import given_tokens, tokenise

BATCH = 2 * MB
"""About how much text a reader hands over at a time."""

Span = tuple[int, int]
UNMARKED: Span = (-1, -1)


class Tokens(NamedTuple):
    """A tagged corpus's own tokens: how many each row has, and each one's offsets in bytes and its tags."""

    counts: list[int]
    starts: list[int]
    ends: list[int]
    tags: dict[str, list[str]]


@dataclass
class Rows:
    """The fields of a `Batch` as lists, with spans counted in characters."""

    texts: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    instances: bool = False
    words: list[str] | None = None
    marked: list[Span] | None = None
    sentence: list[Span] | None = None
    gold: Sequence[str | Answer] | None = None
    metadata: dict[str, list[str]] = field(default_factory=dict)
    tokens: Tokens | None = None
    any_case: bool = False
    """Whether words that differ only in letter case or spelling are one word."""
    is_concordance: bool = False
    given_ids: bool = True
    """False where the ids are made from the file's name and a line number, and so cannot repeat."""


Piece = Rows | Callable[[], Rows]
"""Rows, or the work of parsing them where that can be left to another thread."""


def columns_of(records: Sequence[dict[str, str]]) -> dict[str, list[str]]:
    """A column for each key that any record has."""
    names = dict.fromkeys(name for record in records for name in record)
    return {name: [record.get(name, "") for record in records] for name in names}


def constant(value: str, length: int) -> Array:
    """A column of one value that takes no memory."""
    return np.broadcast_to(np.array(value, object), length)


def to_batch(rows: Rows, file: str | None, about: Mapping[str, str], language: str) -> Batch:
    """Tokenise the `rows` of a `file`. What is known `about` the file is metadata, unless the rows have their own."""
    passages = _tokenise(rows, language)
    if rows.instances and passages.lengths.max(initial=0) > INSTANCE:
        raise oversized(f"{file or 'The input'}, instance {rows.ids[passages.lengths.argmax()]}")
    metadata = {name: strings(column) for name, column in rows.metadata.items()}
    if about and not rows.instances:
        own = set(map(str.lower, metadata))
        own |= {"date", "year"} if own & {"date", "year"} else set()
        metadata |= {name: constant(value, len(rows.ids)) for name, value in about.items() if name not in own}
    if file:
        metadata["source file" if "file" in metadata else "file"] = constant(file, len(rows.ids))
    return Batch(
        passages,
        strings(rows.ids),
        rows.instances,
        None if rows.words is None else strings(rows.words),
        _in_bytes(rows.texts, rows.marked),
        _in_bytes(rows.texts, rows.sentence),
        None if rows.gold is None else np.fromiter(rows.gold, object),
        metadata,
        rows.is_concordance,
    )


def _tokenise(rows: Rows, language: str) -> Passages:
    if given := rows.tokens:
        tags = {name: strings(column) for name, column in given.tags.items()}
        starts, ends = np.array(given.starts, np.int32), np.array(given.ends, np.int32)
        return given_tokens(rows.texts, bounds_of(np.array(given.counts)), starts, ends, tags)
    if rows.marked is None:
        return tokenise(rows.texts, language)
    # A mark is a word boundary even where the text shows none, as in `<head>Art</head>is` or in Chinese.
    thirds: list[str] = []
    for text, (start, end) in zip(rows.texts, rows.marked, strict=True):
        thirds += (text[:start], text[start:end], text[end:]) if start >= 0 else (text, "", "")
    parts = tokenise(thirds, language)
    within = parts.text_bounds[:-1] - np.repeat(parts.text_bounds[:-1:3], 3)
    shift = np.repeat(within, np.diff(parts.token_bounds)).astype(parts.starts.dtype)
    return replace(
        parts,
        text_bounds=parts.text_bounds[::3].copy(),
        token_bounds=parts.token_bounds[::3].copy(),
        starts=parts.starts + shift,
        ends=parts.ends + shift,
    )


def _in_bytes(texts: list[str], spans: list[Span] | None) -> Array | None:
    if spans is None:
        return None
    in_bytes = [
        (start, end) if start < 0 or text.isascii() else (len(text[:start].encode()), len(text[:end].encode()))
        for text, (start, end) in zip(texts, spans, strict=True)
    ]
    return np.array(in_bytes, np.int64).reshape(-1, 2)
