"""CSV and TSV, including the files of word usage graphs, RUSSE and SemCor-WSI."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.header import HEADER_WITHIN, is_prose, named_header
from hermit_core.corpus.readers.limits import INSTANCE, oversized
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.options import DELIMITERS
from hermit_core.corpus.readers.roles import may_name_text, named_roles
from hermit_core.corpus.readers.rows import Piece
from hermit_core.corpus.readers.table import Line, read_grid

csv.field_size_limit(max(csv.field_size_limit(), INSTANCE))
_SHORT_CELL = re.compile(r"[\t,;|\n]([^\t,;|\n]{3,24})(?=[\t,;|\n])")
_WELL_QUOTED = re.compile(r'(?:(?:"(?:[^"]++|"")*+(?:"|\Z)|[^"\t\r\n]*+)(?:[\t\r\n]|\Z))*+')


def recognises(source: OpenFile, lines: list[str]) -> bool:
    is_chosen = source.options.delimiter or source.options.header_row
    if source.suffix in (".csv", ".tsv", ".tab") or is_chosen or has_header(source):
        return True
    tabs = {line.strip().count("\t") for line in lines[min(10, 2 * (len(lines) - 1) // 3) :]}
    return len(lines) > 1 and len(tabs) == 1 and tabs != {0}


def has_header(source: OpenFile) -> bool:
    """Whether a row near the top names the text column, and has other roles too or as many cells as those below."""
    # Prose is turned away at a glance, since a corpus may be thousands of short files.
    if not source.options.columns and not may_name_text(_SHORT_CELL.findall("\n" + source.sample[:4000] + "\n")):
        return False
    grid = _top(source, _delimiter(source))
    at = named_header(grid, source.options.columns)
    if at is None:
        return False
    width, below = len(grid[at]), grid[at + 1 :]
    if width == 1:
        return at == 0 and source.suffix != ".txt"
    if is_prose(grid[at]):
        return False
    is_evident = len(named_roles(grid[at], source.options.columns)) > (2 if at else 1)
    return is_evident or 2 * sum(len(row) == width for row in below) > len(below)


def read(source: OpenFile) -> Iterator[Piece]:
    return read_grid(source, _lines(source))


def _lines(source: OpenFile) -> Iterator[Line]:
    delimiter = _delimiter(source)
    grid = _top(source, delimiter)
    at = named_header(grid, source.options.columns)
    one_column = at is not None and len(grid[at]) == 1 and not source.options.header_row
    source.report.delimiter = next(name for name, mark in DELIMITERS.items() if mark == delimiter)
    quoted = (delimiter != "\t" and not one_column) or uses_quotes(source)
    rows = csv.reader(
        source.lines(),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=len(grid) > 1
        and all(cell[:1] in " " for cells in grid[(at or 0) + 1 :] for cell in cells[1:]),
        strict=True,
    )
    number = 1
    try:
        for cells in rows:
            yield number, [delimiter.join(cells)] if one_column else cells
            number = rows.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise oversized(f"{source.name}, line {number}") from error
        raise HermitError(
            f"{source.name}, line {number}: a quoted cell is not closed where it should be. "
            'Write a quote inside a cell twice (""), or save the table as xlsx.'
        ) from error


def uses_quotes(source: OpenFile) -> bool:
    """Tab-separated files are often written with no quoting at all, and then a quote is part of the text."""
    text = source.head.decode(source.encoding, "replace").lstrip("\ufeff")
    # Word usage graphs are never quoted, unless a spreadsheet has saved them.
    sign = '""' if re.match(r".*\tindexes_target_token\s", text) else '"'
    return sign in text and bool(_WELL_QUOTED.fullmatch(text))


def _delimiter(source: OpenFile) -> str:
    """The one under which the header names the most roles, or failing that, most rows have the same several cells."""
    if source.options.delimiter:
        return DELIMITERS[source.options.delimiter]

    def fit(delimiter: str) -> tuple[int, int]:
        grid = _top(source, delimiter)
        if (at := named_header(grid, source.options.columns)) is not None:
            return len(named_roles(grid[at], source.options.columns)), len(grid[at])
        widths = [len(cells) for cells in grid[2 * (len(grid) - 1) // 3 :]]
        steady = max((widths.count(width) for width in widths if width > 1), default=0)
        return 0, steady if 5 * steady >= 4 * len(widths) else 0

    return max(DELIMITERS.values(), key=fit)


def _top(source: OpenFile, delimiter: str) -> list[list[str]]:
    grid: list[list[str]] = []
    with suppress(csv.Error):
        rows = csv.reader(io.StringIO(source.sample[:50_000]), delimiter=delimiter)
        grid.extend(islice((cells for cells in rows if any(map(str.strip, cells))), HEADER_WITHIN + 10))
    return grid
