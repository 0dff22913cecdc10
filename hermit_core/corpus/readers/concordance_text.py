"""A concordance saved as text with no header: a reference, then the line with its key word set apart."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from operator import not_

from hermit_core.corpus.readers import delimited
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.roles import is_one_word, is_wordy
from hermit_core.corpus.readers.rows import Piece
from hermit_core.corpus.readers.table import Line, read_grid

_HEADER = ["Reference", "Left", "KWIC", "Right"]
_ABOUT = re.compile(r"[#\s\"]*(sub)?(corpus|concordance size|size|hits|relative|query|user)\b[^:\t,]{0,12}[:\t,]", re.I)
_ABOUT_WITHIN = 12
_SEPARATOR = re.compile(r"\t| \| ")
_KEY_WORD = re.compile(
    r"<(?:coll|kwic)>(.{1,100}?)</(?:coll|kwic)>|(?<!\S)<(?!/|(?:s|p|g/|doc)[ >])([^<>]{1,100})>(?!\S)"
)


def recognises(source: OpenFile, lines: list[str]) -> bool:
    parsed = [None if _ABOUT.match(line) else _cells(line) for line in lines]
    body = list(dropwhile(not_, parsed[:_ABOUT_WITHIN])) + parsed[_ABOUT_WITHIN:]
    rows = list(filter(None, body))
    if not rows or 10 * len(rows) < 9 * len(body) or _is_table(source):
        return False
    _, lefts, keys, rights = zip(*rows, strict=True)
    is_announced = sum(bool(_ABOUT.match(line)) for line in lines[:_ABOUT_WITHIN]) > 1
    return is_announced or (is_wordy(lefts) and is_one_word(keys) and is_wordy(rights))


def read(source: OpenFile) -> Iterator[Piece]:
    return delimited.read(source) if _is_table(source) else read_grid(source, _lines(source))


def _is_table(source: OpenFile) -> bool:
    return (
        source.suffix == ".csv"
        or delimited.has_header(source)
        or ('\t"' in source.sample and delimited.uses_quotes(source))
    )


def _lines(source: OpenFile) -> Iterator[Line]:
    yield 0, _HEADER
    for number, line in enumerate(source.lines(), 1):
        if number <= _ABOUT_WITHIN and _ABOUT.match(line):
            source.skip(f"line {number}", "stands above the concordance.")
        elif cells := _cells(line.rstrip("\n")):
            yield number, cells
        elif line.strip():
            source.skip(f"line {number}", "has no key word.")


def _cells(line: str) -> list[str] | None:
    fields = _SEPARATOR.split(line)
    if len(fields) in (3, 4) and 0 < len(fields[-2].split()) <= 5:
        marked = _KEY_WORD.fullmatch(fields[-2].strip())
        return ["", *fields[:-2], (marked[1] or marked[2]) if marked else fields[-2], fields[-1]][-4:]
    reference, text = (fields[0], " ".join(fields[1:])) if len(fields) > 1 else ("", line)
    if marked := _KEY_WORD.search(text):
        return [reference, text[: marked.start()], marked[1] or marked[2], text[marked.end() :]]
    return None
