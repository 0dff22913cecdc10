"""Contexts one under another, with their targets in line."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal
from zlib import crc32

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.base.columns import Array
from hermit_core.base.markup import html_text, right_to_left
from hermit_core.corpus.contexts import Contexts
from hermit_core.ui.picker import picked, picker
from hermit_core.ui.text import chip

PAGE_LINES = 50
_WORDS_A_SIDE = 30
_SPACES = re.compile(r"[ \t\r\n]+")


def concordance(
    contexts: Contexts,
    rows: Array | Sequence[int],
    key: str,
    columns: Mapping[str, Any] | None = None,
    colours: Any = None,
    pick: Literal["one", "many"] | None = None,
    height: int = 300,
    pager: DeltaGenerator | None = None,
) -> list[int]:
    """Show these rows a page at a time, and give those that the visitor has picked.

    Each of `columns` has a value for every context, and so has `colours`, which marks the first column.
    The page buttons go underneath, or into `pager`.
    """
    rows, columns = np.asarray(rows, np.int64), columns or {}
    revision, place, page = _revision(contexts, rows), st.container(), 1
    if len(rows) > PAGE_LINES:
        with pager or st.container():
            page = st.pagination(math.ceil(len(rows) / PAGE_LINES), max_visible_pages=5, key=f"{key}-page-{revision}")
    shown = rows[(page - 1) * PAGE_LINES : page * PAGE_LINES]
    excerpts = [[_SPACES.sub(" ", part) for part in parts] for parts in contexts.excerpts(shown, _WORDS_A_SIDE)]
    direction = "rtl" if 2 * sum(right_to_left("".join(parts)) for parts in excerpts) > len(excerpts) else "ltr"
    lines = []
    for row, (left, target, right) in zip(shown.tolist(), excerpts, strict=True):
        values = [_cell_text(column[row]) for column in columns.values()]
        cells = [f"<bdi>{html_text(value)}</bdi>" for value in values]
        if colours is not None:
            cells[0] = chip(values[0], colours[row])
        lines.append(
            (f'<tr data-pick="{row}">' if pick else "<tr>")
            + f'<td class="line" title="{html_text(left + target + right)}"><div dir="{direction}">'
            + f'<span class="before"><span>{html_text(left)}</span></span><mark>{html_text(target)}</mark>'
            + f'<span class="after">{html_text(right)}</span></div></td>'
            + "".join(f"<td>{cell}</td>" for cell in cells)
            + "</tr>"
        )
    head = "".join(f"<th>{html_text(title)}</th>" for title in ("Context", *columns))
    html = (
        f'<div class="concordance {pick or ""}" style="max-height:{height}px">'
        f'<table class="plain"><thead><tr>{head}</tr></thead><tbody>{"".join(lines)}</tbody></table></div>'
    )
    with place:
        picker(html, key, revision, many=pick == "many")
    return picked_lines(contexts, rows, key)


def picked_lines(contexts: Contexts, rows: Array, key: str) -> list[int]:
    """What `concordance` will give, for code that comes before it."""
    return [int(row) for row in picked(key, _revision(contexts, rows))]


def _revision(contexts: Contexts, rows: Array) -> str:
    return str(crc32(rows.astype(np.int64).tobytes(), crc32(f"{contexts.word} {len(contexts)}".encode())))


def _cell_text(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float | np.floating) else str(value)
