"""A concordance that is not saved as a table, in any of the `DIALECTS`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from hermit_core.corpus.readers import delimited
from hermit_core.corpus.readers.dialects import DIALECTS, Dialect, Parse, has_header_block
from hermit_core.corpus.readers.hits import split_at_marks
from hermit_core.corpus.readers.limits import INSTANCE, oversized
from hermit_core.corpus.readers.open_file import NotCorpusError, OpenFile
from hermit_core.corpus.readers.roles import is_one_word, is_wordy
from hermit_core.corpus.readers.rows import BATCH, Piece, columns_of
from hermit_core.corpus.readers.table import Block, read_table

_SAMPLE = 200
_TITLE_LINES = 3
_SIGN_WITHIN = 20_000


def recognises(source: OpenFile, lines: list[str]) -> bool:
    return _dialect_of(source, is_chosen=False) is not None


def read(source: OpenFile) -> Iterator[Piece]:
    if found := _dialect_of(source, is_chosen=True):
        return read_table(source, _blocks(source, *found))
    if delimited.recognises(source, source.sample.splitlines()[:_SAMPLE]):
        return delimited.read(source)
    raise NotCorpusError(source.name, "has no lines with a hit that is marked or set apart.")


def _dialect_of(source: OpenFile, is_chosen: bool) -> tuple[Dialect, Parse] | None:
    """The first dialect in which nearly all the first records can be read."""
    beginning = source.sample[:_SIGN_WITHIN]
    # Prose is turned away at a glance, since a corpus may be thousands of short files.
    if not any(mark in beginning for mark in ("<", "\t", " | ", "COSMAS")):
        return None
    lines = [f"{line}\n" for line in source.sample.split("\n") if len(line) < _SIGN_WITHIN or "<line" in line]
    for dialect in DIALECTS.values():
        if re.search(dialect.sign, beginning):
            records: list[str] = []
            with suppress(EOFError):  # The sample may end inside a record.
                records.extend(text for _, text in islice(dialect.records(lines), 10 * _SAMPLE))
            # Sorted lines begin alike, so later ones are looked at too.
            parse = dialect.parser(records[:_SAMPLE] + records[_SAMPLE::10])
            if _fits(source, dialect, parse, records[:_SAMPLE], is_chosen or has_header_block(lines)):
                return dialect, parse
    return None


def _fits(source: OpenFile, dialect: Dialect, parse: Parse, records: list[str], is_announced: bool) -> bool:
    parsed = list(map(parse, records))
    parts = [found[0] for found in parsed if found]
    if dialect.evidence == "sign":
        return bool(parts) or b"<B>" in source.head or b"<kwic" in source.head
    titles = next((at for at, found in enumerate(parsed[:_TITLE_LINES]) if found), 0)
    if not parts or 10 * len(parts) < 9 * (len(parsed) - titles) or _is_table(source):
        return False
    if dialect.evidence == "lines" or is_announced or all(map(split_at_marks, records[titles:])):
        return True
    if all({"line", "file"} <= found[1].keys() for found in parsed if found):
        return True
    lefts, hits, rights = zip(*parts, strict=True)
    return is_wordy(lefts + rights) and (dialect.evidence == "text" or is_one_word(hits))


def _is_table(source: OpenFile) -> bool:
    # Sketch Engine's text export has a header with commas, over lines with bars or tabs.
    if header := re.search(r"(?m)^Reference,.*\n", source.sample[:_SIGN_WITHIN]):
        below = source.sample[header.end() :].splitlines()[:10]
        if all(re.match(r'[^"].*?(\s\|\s|\t)', line) for line in below if line.strip()):
            return False
    is_quoted = '\t"' in source.sample and delimited.uses_quotes(source)
    return source.suffix == ".csv" or delimited.has_header(source) or is_quoted


def _blocks(source: OpenFile, dialect: Dialect, parse: Parse) -> Iterator[Block]:
    records: list[dict[str, str]] = []
    numbers: list[int] = []
    size = 0
    for number, record in dialect.records(source.lines()):
        if len(record) > INSTANCE // 4 and len(record.encode()) > INSTANCE:
            raise oversized(f"{source.name}, line {number}")
        if not (found := parse(record)):
            source.skip(f"line {number}", "has no hit.")
            continue
        (left, hit, right), references = found
        records.append(references | {"Left": left, "KWIC": hit, "Right": right})
        numbers.append(number)
        if (size := size + 100 + len(record)) > BATCH:
            yield _block(records, numbers)
            records, numbers, size = [], [], 0
    if records:
        yield _block(records, numbers)


def _block(records: list[dict[str, str]], numbers: list[int]) -> Block:
    # A reference that is called `id` or `label` tells of the hit's document, and must get no role.
    columns = {
        f"text {name}" if name in ("id", "word", "lemma", "label") else name: cells
        for name, cells in columns_of(records).items()
        if any(cells) or name in ("Left", "KWIC", "Right")
    }
    return Block(columns, numbers)
