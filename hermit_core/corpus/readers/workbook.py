"""Excel workbooks."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import IO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.archives import check_zip, open_entry, open_zip
from hermit_core.corpus.readers.header import HEADER_WITHIN, named_header
from hermit_core.corpus.readers.limits import MB, oversized
from hermit_core.corpus.readers.open_file import NotCorpusError, OpenFile
from hermit_core.corpus.readers.rows import Piece
from hermit_core.corpus.readers.table import Line, cell_text, read_grid

_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>')
_MOST_CELLS = 30_000_000


def read(source: OpenFile) -> Iterator[Piece]:
    stream = source.seekable()
    if source.uploaded:
        check_zip(source.name, stream)
    _check_sheets(source, stream)
    stream.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(stream)
        every = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names)
        sheets = [sheet for sheet in every if sheet.height]
    except CalamineError as error:
        raise HermitError(f"{source.name} is a damaged workbook: {error}.") from error
    if not sheets:
        raise NotCorpusError(source.name, "is empty.")
    source.report.sheets = [sheet.name for sheet in sheets]
    chosen = _choose(source, sheets)
    for sheet in sheets:
        if sheet is not chosen:
            source.skip(
                f"sheet {sheet.name}", f"was not read: {chosen.name} was. Another sheet can be chosen (--sheet)."
            )
    return read_grid(source, _lines(chosen), "row")


def _choose(source: OpenFile, sheets: list[CalamineSheet]) -> CalamineSheet:
    if wanted := source.options.sheet:
        if wanted not in source.report.sheets:
            raise HermitError(f"{source.name} has no sheet {wanted!r}. It has: {', '.join(source.report.sheets)}.")
        return sheets[source.report.sheets.index(wanted)]
    for sheet in sheets:
        if (
            named_header([cells for _, cells in islice(_lines(sheet), HEADER_WITHIN)], source.options.columns)
            is not None
        ):
            return sheet
    return max(sheets, key=lambda sheet: sheet.height)


def _lines(sheet: CalamineSheet) -> Iterator[Line]:
    return ((number, list(map(cell_text, cells))) for number, cells in enumerate(sheet.iter_rows(), 1))


def _check_sheets(source: OpenFile, stream: IO[bytes]) -> None:
    """Calamine holds a sheet's whole rectangle in memory, and ends the process if it cannot."""
    archive = open_zip(source.name, stream)
    parts = [entry for entry in archive.infolist() if entry.filename.startswith("xl/")]
    if not parts:
        raise NotCorpusError(source.name, "is an office file but not docx or xlsx. Save it as one of those.")
    for entry in parts:
        height = width = 0
        with open_entry(source.name, archive, entry) as content:
            while entry.filename.endswith(".xml") and (chunk := content.read(8 * MB)):
                if len(chunk) == 8 * MB and b"<" not in chunk:
                    raise oversized(source.name)
                if cells := _CELL.findall(chunk):
                    height = max(height, int(cells[-1][1]))
                    width = max(width, *(_column_number(letters) for letters in {cell[0] for cell in cells}))
        if height * width > _MOST_CELLS:
            raise HermitError(
                f"{source.name} has a sheet of {height:,} rows by {width:,} columns. "
                "Delete any stray cell far from the table, or save it as CSV."
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
