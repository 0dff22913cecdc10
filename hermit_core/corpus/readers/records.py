"""JSON Lines, and a JSON list of the same records."""

import json
import re
from collections.abc import Iterator
from typing import Any

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.open_file import NotCorpusError, OpenFile
from hermit_core.corpus.readers.rows import BATCH, Piece, columns_of
from hermit_core.corpus.readers.table import Block, cell_text, read_table

_PARSE = json.JSONDecoder(strict=False).decode


def recognises(source: OpenFile, lines: list[str]) -> bool:
    return source.suffix in (".json", ".jsonl", ".ndjson") or bool(re.match(r'\s*(\[\s*)?\{\s*"', source.sample))


def read(source: OpenFile) -> Iterator[Piece]:
    return read_table(source, _blocks(source))


def _blocks(source: OpenFile) -> Iterator[Block]:
    is_list = source.sample.lstrip().startswith("[")
    unit = "record" if is_list else "line"
    records: list[dict[str, str]] = []
    numbers: list[int] = []
    size = 0
    for number, value in _listed(source) if is_list else _lined(source):
        if not isinstance(value, dict | str):
            raise HermitError(f'{source.name}, {unit} {number}: expected an object such as {{"text": "..."}}.')
        fields = value if isinstance(value, dict) else {"text": value}
        records.append({cell_text(name).strip(): cell_text(cell) for name, cell in fields.items()})
        numbers.append(number)
        if (size := size + 100 + sum(map(len, records[-1].values()))) > BATCH:
            yield Block(columns_of(records), numbers, unit)
            records, numbers, size = [], [], 0
    if records:
        yield Block(columns_of(records), numbers, unit)


def _lined(source: OpenFile) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(source.lines(), 1):
        if number == 1 and line.strip() == "{":
            raise NotCorpusError(
                source.name, "is one JSON object. A corpus has an object on each line, or a list of them."
            )
        if line.strip():
            yield number, _parse(source, line, number)


def _listed(source: OpenFile) -> Iterator[tuple[int, Any]]:
    return enumerate(_parse(source, "".join(source.blocks(BATCH)).lstrip("\ufeff"), 1), 1)


def _parse(source: OpenFile, text: str, line: int) -> Any:
    try:
        return _PARSE(text.rstrip())
    except json.JSONDecodeError as error:
        raise HermitError(f"{source.name}, line {line + error.lineno - 1} is not JSON: {error.msg}.") from error
    except (ValueError, RecursionError) as error:
        raise HermitError(f"{source.name}, line {line} has JSON that is too deep or a number too long.") from error
