"""Text in which each word carries its tags: `banks_NN2`, `bank_n`, `banks/NNS/bank` or `banks|bank|NOUN`."""

import re
from collections import Counter
from collections.abc import Iterator

from hermit_core.corpus.readers import delimited
from hermit_core.corpus.readers.open_file import NotCorpusError, OpenFile
from hermit_core.corpus.readers.rows import Piece
from hermit_core.corpus.readers.token_columns import token_columns
from hermit_core.corpus.readers.vertical import SENTENCE_ENDS, STRUCTURE, Entry, read_entries

_MARKS = "_/|"
_PART = re.compile(r"</?[A-Za-z][^<>\t]*>(?![_/|])|\S+")
_CHUNK_BRACKETS = re.compile(r"\[|\]|={3,}")
_GLUED_PUNCTUATION = re.compile(r"(\w+)([.,;:!?]+)")
_SAMPLE = 2000


def recognises(source: OpenFile, lines: list[str]) -> bool:
    return source.suffix not in (".csv", ".tsv") and bool(_notation(source)) and not delimited.has_header(source)


def read(source: OpenFile) -> Iterator[Piece]:
    if not (notation := _notation(source)):
        raise NotCorpusError(source.name, "has no tags on its words, such as bank_NN or bank/NN.")
    mark, count = notation
    tokens = [token.rsplit(mark, count) for token in _tokens(source.sample[:50_000])[:_SAMPLE]]
    columns = token_columns(source, [token for token in tokens if len(token) > count])
    lines = list(filter(None, map(_tokens, source.sample[:50_000].split("\n"))))
    stops = [token.rsplit(mark, count)[0] in SENTENCE_ENDS for line in lines for token in line]
    line_stops = sum(line[-1].rsplit(mark, count)[0] in SENTENCE_ENDS for line in lines)
    # Lines that are wrapped, or hold one word each, do not end a sentence.
    by_line = 2 * line_stops > len(lines) or (not any(stops) and len(stops) > 2 * len(lines))
    by_line = source.options.layout == "lines" if source.options.layout else by_line
    source.report.layout = "lines" if by_line else "paragraphs"

    def entries() -> Iterator[Entry]:
        for number, line in enumerate(source.lines(), 1):
            for part in _PART.findall(line):
                if part.startswith("<") and STRUCTURE.fullmatch(part):
                    yield number, part
                elif not _CHUNK_BRACKETS.fullmatch(part):
                    cells = part.rsplit(mark, count)
                    glued = _GLUED_PUNCTUATION.fullmatch(cells[0]) if len(cells[0]) > 4 else None
                    yield number, [glued[1], *cells[1:]] if glued else cells
                    if glued:
                        yield from ((number, "<g/>"), (number, [glued[2]]))
            if by_line or not line.strip():
                yield number, ""

    return read_entries(source, entries(), columns, has_sentences=False)


def _tokens(text: str) -> list[str]:
    parts = _PART.findall(text)
    return [part for part in parts if not STRUCTURE.fullmatch(part) and not _CHUNK_BRACKETS.fullmatch(part)]


def _notation(source: OpenFile) -> tuple[str, int] | None:
    """The mark that nearly every word has, and how many of it. What follows it must repeat, as tags do."""
    beginning = source.sample[:5000]
    # Prose is turned away at a glance, since a corpus may be thousands of short files.
    if 3 * max(map(beginning.count, _MARKS)) < beginning.count(" "):
        return None
    tokens = [token for token in _tokens(source.sample[:50_000])[:_SAMPLE] if any(map(str.isalpha, token))]
    for mark in _MARKS:
        marked = [token for token in tokens if mark in token[1:-1]]
        if len(marked) >= max(3, 0.8 * len(tokens)):
            count = Counter(token.count(mark) for token in marked).most_common(1)[0][0]
            tags = [token.rsplit(mark, count)[1:] for token in marked if token.count(mark) >= count]
            if any(2 * len(set(kind)) <= len(tags) or "".join(kind).isupper() for kind in zip(*tags, strict=True)):
                return mark, count
    return None
