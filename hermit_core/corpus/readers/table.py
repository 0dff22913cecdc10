"""From the cells of any table to rows of text: CSV, workbooks, JSON Lines, Parquet and DataFrames all end here."""

import datetime
import json
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, islice
from typing import NamedTuple

from hermit_core.base.errors import HermitError
from hermit_core.corpus.passages import INVISIBLE
from hermit_core.corpus.readers.concordance import Concordance, shared_word
from hermit_core.corpus.readers.header import HEADER_WITHIN, guess_header
from hermit_core.corpus.readers.hits import split_marked_cells
from hermit_core.corpus.readers.ids import unique_name
from hermit_core.corpus.readers.limits import INSTANCE, oversized
from hermit_core.corpus.readers.offsets import mark_targets
from hermit_core.corpus.readers.open_file import NotCorpusError, OpenFile
from hermit_core.corpus.readers.roles import CONCORDANCE, has_text, plain_name, roles_of
from hermit_core.corpus.readers.rows import BATCH, Rows

Line = tuple[int, list[str]]
_STRAY_PUNCTUATION = re.compile(r"^[\"“”„«»]+(?=\w)|(?<=\w\w)[.,;:!?\"“”«»]+$")


class Block(NamedTuple):
    """Some rows of a table as columns, and each row's number as an editor or a spreadsheet shows it."""

    columns: dict[str, list[str]]
    numbers: Sequence[int]
    unit: str = "line"


def read_table(source: OpenFile, blocks: Iterable[Block], prefix: str | None = None) -> Iterator[Rows]:
    """`prefix` takes the place of the file's name in the ids of rows that have none."""
    roles: dict[str, str] = {}
    concordance, word = Concordance(source), ""
    for block in blocks:
        _check_cells(source, block)
        roles = roles or _settle_roles(source, block)
        block = _with_text(source, block, roles)
        count = len(block.numbers)
        if not count:
            continue
        source.report.documents += count
        cells = {role: block.columns.get(column, [""] * count) for role, column in roles.items()}
        rows = Rows(cells.get("text", []), instances=bool(roles.keys() - {"text", "id"}))
        has_offsets = "offsets" in roles or "start" in roles
        sides = [cells[role] for role in CONCORDANCE] if "text" not in roles else None
        sides = sides or (None if has_offsets else split_marked_cells(rows.texts))
        rows.instances |= bool(sides)
        _name_rows(source, rows, _labels(cells.get("id", [""] * count)), prefix)
        rows.metadata = {name: _labels(column) for name, column in block.columns.items() if name not in roles.values()}
        rows.gold = _labels(cells["gold"]) if "gold" in cells else None
        rows.words = _words(cells["word"]) if "word" in cells else None
        # Lemmas keep their case, as German Essen and essen must.
        rows.any_case = plain_name(roles.get("word", "")) != "lemma"
        if sides:
            concordance.fill(rows, *sides)
        elif has_offsets:
            mark_targets(source, rows, cells, roles)
        if plain_name(roles.get("offsets", "")) == "indexestargettoken" and "grouping" in rows.metadata:
            rows.metadata.setdefault("period", rows.metadata["grouping"])
        if rows.marked and not any(rows.words or ()):
            word = word or shared_word(rows, source.options.language)
            rows.words = [word] * count
        _note_unnamed(source, rows, block)
        yield rows


def read_grid(source: OpenFile, lines: Iterable[Line], unit: str = "line") -> Iterator[Rows]:
    """Read a table whose header is somewhere among its first rows."""
    filled = (line for line in lines if any(map(str.strip, line[1])))
    chosen = source.options.header_row
    top = list(islice(filled, (chosen or HEADER_WITHIN) + 20))
    if not top:
        raise NotCorpusError(source.name, "is empty.")
    numbers, grid = [number for number, _ in top], [cells for _, cells in top]
    if chosen and chosen not in numbers:
        raise HermitError(f"{source.name} has no {unit} {chosen} with cells in it, so that cannot be the header.")
    if chosen is None:
        at, is_header = guess_header(grid, source.options.columns)
    else:
        at, is_header = (numbers.index(chosen), True) if chosen else (0, False)
    source.report.header_row = numbers[at] if is_header else 0
    for number in numbers[:at]:
        source.skip(f"{unit} {number}", "stands above the header.")
    header = grid[at] if is_header else [""] * max(map(len, grid))
    yield from read_table(source, _blocks(source, header, chain(top[at + is_header :], filled), unit))


def unique_header(names: Sequence[str]) -> list[str]:
    taken: dict[str, int] = {}
    return [unique_name(name or f"column {place}", taken) for place, name in enumerate(_labels(names), 1)]


def cell_text(value: object) -> str:
    """A typed cell as a spreadsheet shows it, so that 3 is not "3.0"."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list | tuple | dict):
        return cell_text(json.dumps(value, ensure_ascii=False, default=str))
    return str(value)


def _blocks(source: OpenFile, names: list[str], lines: Iterator[Line], unit: str) -> Iterator[Block]:
    header, width = unique_header(names), len(names)
    while True:
        numbers, grid, size = [], [], 0
        for number, cells in lines:
            if cells == names:
                source.skip(f"{unit} {number}", "repeats the header.")
                continue
            if len(cells) != width:
                if any(map(str.strip, cells[width:])):
                    raise HermitError(
                        f"{source.name}, {unit} {number}: there are {len(cells)} cells under a header of {width}. "
                        "Put quotes around text that holds the delimiter, or choose another (--delimiter)."
                    )
                cells = (cells + [""] * width)[:width]
            numbers.append(number)
            grid.append(cells)
            if (size := size + width + sum(map(len, cells))) > BATCH:
                break
        if not grid:
            return
        columns = zip(header, names, zip(*grid, strict=True), strict=True)
        yield Block({label: list(cells) for label, name, cells in columns if name.strip() or any(cells)}, numbers, unit)


def _name_rows(source: OpenFile, rows: Rows, given: list[str], prefix: str | None) -> None:
    """An instance's id leaves out the suffix and the top folder, so that a key fits the table however it is given."""
    stem = source.name[: len(source.name) - len(source.suffix)].split("/", 1)[-1]
    lead = f"{prefix or stem}." if prefix or rows.instances else f"{source.name}:"
    rows.ids = [name or f"{lead}{at}" for at, name in enumerate(given, source.report.documents - len(given) + 1)]
    rows.given_ids = rows.instances or any(given)


def _settle_roles(source: OpenFile, block: Block) -> dict[str, str]:
    if {"identifier1", "identifier2"} <= block.columns.keys():
        raise NotCorpusError(source.name, "holds a word usage graph's judgments, not text. Give the whole folder.")
    roles = roles_of(block.columns, source.options.columns)
    by_column = {column: role for role, column in roles.items()}
    source.report.columns = {name: by_column.get(name, "metadata") for name in block.columns}
    if not has_text(roles):
        names = ", ".join(name[:40] for name in islice(block.columns, 20))
        raise NotCorpusError(
            source.name, f"has no column that is clearly the text. Choose one (--text-column): {names}."
        )
    return roles


def _check_cells(source: OpenFile, block: Block) -> None:
    for column in block.columns.values():
        if max(map(len, column), default=0) > INSTANCE // 4:
            for number, cell in zip(block.numbers, column, strict=True):
                if len(cell.encode()) > INSTANCE:
                    raise oversized(f"{source.name}, {block.unit} {number}")


def _with_text(source: OpenFile, block: Block, roles: dict[str, str]) -> Block:
    texts = block.columns.get(roles.get("text") or roles["kwic"], [""] * len(block.numbers))
    keep = [bool(text) and not text.isspace() for text in texts]
    if all(keep):
        return block
    for row, kept in enumerate(keep):
        if not kept and any(column[row].strip() for column in block.columns.values()):
            source.skip(f"{block.unit} {block.numbers[row]}", "has no text." if "text" in roles else "has no key word.")
    columns = {name: list(compress(column, keep)) for name, column in block.columns.items()}
    return Block(columns, list(compress(block.numbers, keep)), block.unit)


def _note_unnamed(source: OpenFile, rows: Rows, block: Block) -> None:
    if rows.words and any(rows.words):
        for number, word in zip(block.numbers, rows.words, strict=True):
            if not word:
                source.skip(f"{block.unit} {number}", "names no word, so it is no word's instance.")


def _words(cells: Sequence[str]) -> list[str]:
    """The target words, without what comes along when one is copied out of a text."""
    tidy = {cell: unicodedata.normalize("NFKC", re.sub(f"[\xad{INVISIBLE}]", "", cell)).strip() for cell in set(cells)}
    tidy = {cell: _STRAY_PUNCTUATION.sub("", word) for cell, word in tidy.items()}
    return [tidy[cell] for cell in cells]


def _labels(cells: Sequence[str]) -> list[str]:
    """Cells that are compared with each other: stray spaces and decomposed accents must not make two of one."""
    tidy = {cell: unicodedata.normalize("NFC", cell.strip()) for cell in set(cells)}
    return [tidy[cell] for cell in cells]
