"""Labelled contexts written batch by batch, so that memory does not grow with the input."""

import codecs
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from tempfile import TemporaryFile

from hermit_core.output import export
from hermit_core.senses.senses import Senses

LabelledBatches = Iterable[Sequence[Senses]]


def tables(stream: LabelledBatches) -> Iterator[export.Table]:
    """A table for each batch, with the rows numbered on from one to the next."""
    done = 0
    for words in stream:
        table = export.table(words)
        yield table | {"n": [done + number for number in table["n"]]}
        done += len(table["n"])


def csv_rows(table: export.Table, columns: Iterable[str]) -> bytes:
    return export.csv_bytes({name: table.get(name, [""] * len(table["n"])) for name in columns}, header=False)


def csv_header(columns: Iterable[str]) -> bytes:
    return export.csv_bytes({name: [name] for name in columns}, header=False)


def _csv(stream: LabelledBatches, weights: bool) -> Iterator[bytes]:
    """The rows wait on the disk, since the last file may bring a column that the header needs."""
    columns: dict[str, None] = {}
    plain = True
    with TemporaryFile("w+", encoding="utf-8", errors="replace", newline="\n") as waiting:
        for table in tables(stream):
            columns |= dict.fromkeys(table)
            line = json.dumps(table, ensure_ascii=False)
            plain &= line.isascii()
            print(line, file=waiting)
        waiting.seek(0)
        yield (b"" if plain else codecs.BOM_UTF8) + csv_header(columns)
        yield from (csv_rows(json.loads(line), columns) for line in waiting)


def _json_lines(stream: LabelledBatches, weights: bool) -> Iterator[bytes]:
    for table in tables(stream):
        rows = (dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True))
        yield "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode(errors="replace")


def _key(stream: LabelledBatches, weights: bool) -> Iterator[bytes]:
    return (export.to_bytes(words, ".key", weights) for words in stream)


STREAMED: dict[str, Callable[[LabelledBatches, bool], Iterator[bytes]]] = {
    ".csv": _csv,
    ".jsonl": _json_lines,
    ".key": _key,
}
