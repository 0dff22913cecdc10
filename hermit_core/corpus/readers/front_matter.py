"""What stands around a text and is no part of it: a header of fields, and Project Gutenberg's header and licence.

Each is replaced by its line ends, so that the lines keep their numbers.
"""

import re
from collections.abc import Iterator
from itertools import chain

from hermit_core.corpus.readers.dates import date_in
from hermit_core.corpus.readers.open_file import OpenFile

_HEADER_WITHIN = 30_000
_START = re.compile(
    r"\*\*\* ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,300}\*+|\*END\*? ?THE SMALL PRINT!.*", re.I
)
_CREDITS = re.compile(r"\s*(?:Produced|E-?text prepared|Transcribed) (?:by|from)\b(?:.+\n?){1,6}")
_END = re.compile(r"(?:\*\*\* ?|^ *)END OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG", re.I | re.M)
_LICENCE_END = re.compile(r"hear\s+about\s+new\s+eBooks\.")
_TITLE_LINE = re.compile(r"^.{0,40}Project Gutenberg", re.I | re.M)
_FIELD = re.compile(r"^(Title|Author|Release date): *(.+)", re.I | re.M)
_FIELDS = re.compile(r"\s*(?:---\n)?(?:[A-Za-z][\w ]{1,20}: .{1,200}\n){1,20}(?:---\n|(?=\n))")


def without_front_matter(source: OpenFile, pieces: Iterator[str]) -> Iterator[str]:
    """The `pieces` of a text. What its header says goes into the `source`'s metadata."""
    first = next(pieces, "")
    beginning = first[:_HEADER_WITHIN]
    if "utenberg" in beginning.lower() and (_START.search(beginning) or _END.search(first)):
        source.skip("Project Gutenberg's header and licence", "are left out.")
        return _books(source, chain([first], pieces))
    return chain([_without_fields(source, first)], pieces)


def _without_fields(source: OpenFile, text: str) -> str:
    """Lines such as `Date: 1990-05-01` at the very top are a header if one of them is the date or the year."""
    header = _FIELDS.match(text)
    pairs = (line.partition(": ") for line in header[0].splitlines()) if header else ()
    fields = {name.strip().lower(): value.strip() for name, _, value in pairs if value}
    if not header or not (date := date_in(fields.get("date", fields.get("year", "")))):
        return text
    source.metadata.update(fields | date)
    return _line_ends(header[0]) + text[header.end() :]


def _books(source: OpenFile, pieces: Iterator[str]) -> Iterator[str]:
    """A file may hold several books, one after another, and other text after the last licence."""
    in_licence, is_first = False, True
    for piece in pieces:
        kept, at = list[str](), 0
        while at < len(piece):
            start = _START.search(piece, at)
            end = (_LICENCE_END if in_licence else _END).search(piece, at, start.start() if start else len(piece))
            if end and not in_licence:
                text_end, resume, in_licence = end.start(), end.end(), True
            elif end:
                text_end, resume, in_licence = at, end.end(), False
            elif start:
                title = _TITLE_LINE.search(piece, max(at, start.start() - _HEADER_WITHIN // 10), start.start())
                text_end = at if in_licence or is_first else (title or start).start()
                resume, in_licence = (_CREDITS.match(piece, start.end()) or start).end(), False
                if is_first:
                    fields = _FIELD.findall(piece, text_end, resume)
                    source.metadata.update((name.lower(), value.strip()) for name, value in fields)
                else:
                    source.metadata.clear()  # It would be true of one book only.
            else:
                text_end, resume = at if in_licence else len(piece), len(piece)
            kept += piece[at:text_end], _line_ends(piece[text_end:resume])
            at, is_first = resume, False
        yield "".join(kept)


def _line_ends(text: str) -> str:
    return "\n" * text.count("\n")
