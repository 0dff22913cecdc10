"""Labelled contexts as a table, a key or a file."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

import numpy as np

from hermit_core.base.errors import HermitError
from hermit_core.corpus.key import Answer, Key
from hermit_core.corpus.passages import join_columns
from hermit_core.senses.gold import gold_names
from hermit_core.senses.params import WINDOW
from hermit_core.senses.senses import NOISE_NAME, Senses

Table = Mapping[str, Sequence[Any]]

_LEAST_WEIGHT = 0.05
"""A weighted key lists the senses that have this share of a context."""
_FORMULA = re.compile(r"[=+\-@\t\r]|\s+=")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
_SHEET_ROWS, _SHEET_CELL = 1_048_575, 32_767
_EPOCH = datetime(2000, 1, 1)  # In place of the time of writing, so that the same run gives the same bytes.


def table(words: Sequence[Senses]) -> dict[str, list[Any]]:
    """A row for each context, in the order of the input. Running text is cut at the widest window."""
    rows = [row for word in words for row in _rows(word)]
    names = ("word", "id", "sense", "sense_name", "confidence", "left", "target", "right", "gold")
    columns: dict[str, Sequence[Any]] = {name: [row[at] for row in rows] for at, name in enumerate(names)}
    if not any(columns["gold"]):
        del columns["gold"]
    metadata = join_columns([word.contexts.metadata for word in words], [len(word.contexts) for word in words])
    for name, column in metadata.items():
        while name in columns or name in ("n", "gold"):
            name = f"source_{name}"
        columns[name] = column.tolist()
    order = _input_order(words)
    return {"n": list(range(1, len(rows) + 1))} | {name: [c[row] for row in order] for name, c in columns.items()}


def key(words: Sequence[Senses], weights: bool = False) -> Key:
    """Senses are named `word.1`, `word.2` and so on. With `weights`, each sense that has a twentieth of a context."""

    def rows(word: Senses) -> Iterable[tuple[str, str, str | Answer]]:
        name = word.contexts.word
        senses = [f"{name}.{sense + 1}" for sense in range(word.labels.max(initial=0) + 1)] + [f"{name}.{NOISE_NAME}"]
        answers: list[str | Answer] = [senses[label] for label in word.labels.tolist()]
        for row, label in enumerate(word.labels.tolist() if weights else ()):
            if label >= 0:
                shares = word.membership[row]
                others = [s for s in np.argsort(-shares, kind="stable") if shares[s] >= _LEAST_WEIGHT]
                answers[row] = {senses[sense]: round(float(shares[sense]), 4) for sense in (label, *others)}
        return zip([name] * len(answers), word.contexts.ids.tolist(), answers, strict=True)

    return Key.from_rows(row for word in words for row in rows(word))


def csv_bytes(columns: Table, header: bool = True) -> bytes:
    """CSV that a spreadsheet opens as it was written.

    A cell that would be run as a formula gets an apostrophe before it. Text beyond ASCII gets a byte-order mark,
    without which Excel reads it in a legacy encoding.
    """

    def as_text(cell: Any) -> Any:
        risky = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
        return f"'{cell}" if risky else cell

    stream = io.StringIO()
    rows = zip(*columns.values(), strict=True)
    csv.writer(stream).writerows(map(as_text, row) for row in ([list(columns), *rows] if header else rows))
    text = stream.getvalue()
    return text.encode("utf-8-sig" if header and not text.isascii() else "utf-8", errors="replace")


def check_sheet(columns: Table) -> None:
    """Refuse a table that Excel cannot hold."""
    for name, cells in columns.items():
        if len(cells) > _SHEET_ROWS or any(len(str(cell)) > _SHEET_CELL for cell in (name, *cells)):
            limits = f"A sheet holds {_SHEET_ROWS:,} rows and {_SHEET_CELL:,} characters a cell."
            raise HermitError(f"{limits} Use CSV instead.")


def xlsx_bytes(columns: Table) -> bytes:
    import xlsxwriter

    check_sheet(columns)
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        book.set_properties({"created": _EPOCH})
        sheet = book.add_worksheet("contexts")
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            for place, cell in enumerate(row):
                (sheet.write_string if isinstance(cell, str) else sheet.write_number)(number, place, cell)
    return stream.getvalue()


def json_bytes(words: Sequence[Senses]) -> bytes:
    """The settings, each word's senses, and the rows of `table`."""
    columns, params = table(words), words[0].params
    content = {
        "settings": {"preset": params.preset} | params.values_of(params.method.settings),
        "senses": {
            word.contexts.word: [
                {
                    "sense": sense.sense + 1,
                    "name": sense.name,
                    "size": sense.size,
                    "key_words": sense.key_words,
                    "examples": word.contexts.ids[list(sense.examples)].tolist(),
                }
                for sense in word.descriptions
            ]
            for word in words
        },
        "contexts": [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)],
    }
    return (json.dumps(content, ensure_ascii=False) + "\n").encode(errors="replace")


FORMATS: dict[str, Callable[[Sequence[Senses], bool], bytes]] = {
    ".key": lambda words, weights: key(words, weights).to_text().encode(errors="replace"),
    ".csv": lambda words, weights: csv_bytes(table(words)),
    ".xlsx": lambda words, weights: xlsx_bytes(table(words)),
    ".json": lambda words, weights: json_bytes(words),
}


def to_bytes(words: Sequence[Senses], suffix: str, weights: bool = False) -> bytes:
    return FORMATS[suffix](words, weights)


def _rows(word: Senses) -> Iterable[tuple[Any, ...]]:
    contexts, rows = word.contexts, np.arange(len(word.contexts))
    # An instance is exported whole, since no window is wider than all the text.
    window = np.where(contexts.instance, len(contexts.passages.words), int(WINDOW.high))
    names, confidence = word.names, word.confidence.round(4).tolist()
    columns = contexts.ids, word.labels.tolist(), confidence, contexts.excerpts(rows, window), gold_names(contexts)
    for name, label, sure, parts, gold in zip(*columns, strict=True):
        sense = (label + 1, names[label]) if label >= 0 else (0, NOISE_NAME)
        yield contexts.word, name, *sense, sure, *parts, gold


def _input_order(words: Sequence[Senses]) -> list[int]:
    starts = np.concatenate([word.contexts.spans[:, 0] for word in words])
    order: list[int] = np.lexsort((starts, np.concatenate([word.contexts.order for word in words]))).tolist()
    return order
