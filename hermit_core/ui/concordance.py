"""Contexts one under another, with their targets in line."""

import math
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.base.columns import Array
from hermit_core.base.markup import html_text, right_to_left
from hermit_core.corpus.contexts import Contexts
from hermit_core.ui.controls import control
from hermit_core.ui.picker import Mode, picker
from hermit_core.ui.state import set_view, viewed_number
from hermit_core.ui.text import chip

PAGE_LINES = 50
_WORDS_A_SIDE = 30
_SPACES = re.compile(r"[ \t\r\n]+")


class Picking(NamedTuple):
    """The rows that are picked, and what to do when the visitor picks others."""

    rows: Sequence[int]
    change: Callable[[list[int]], None]
    mode: Mode
    listing: Hashable
    """Names the list. While it stays the same, a line that leaves does not scroll the others back to the top."""


def concordance(
    contexts: Contexts,
    rows: Array | Sequence[int],
    key: str,
    columns: Mapping[str, Any] | None = None,
    colours: Any = None,
    picking: Picking | None = None,
    height: int = 300,
    pager: DeltaGenerator | None = None,
) -> None:
    """Show these rows a page at a time. The view has one page number, so a screen has one concordance.

    Each of `columns` has a value for every context, and so has `colours`, which marks the first column.
    The page buttons go underneath, or into `pager`.
    """
    rows, columns, place = np.asarray(rows, np.int64), columns or {}, st.container()
    with pager or st.container():
        page = _page(key, math.ceil(len(rows) / PAGE_LINES))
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
            (f'<tr data-pick="{row}">' if picking else "<tr>")
            + f'<td class="line" title="{html_text(left + target + right)}"><div dir="{direction}">'
            + f'<span class="before"><span>{html_text(left)}</span></span><mark>{html_text(target)}</mark>'
            + f'<span class="after">{html_text(right)}</span></div></td>'
            + "".join(f"<td>{cell}</td>" for cell in cells)
            + "</tr>"
        )
    head = "".join(f"<th>{html_text(title)}</th>" for title in ("Context", *columns))
    html = (
        f'<div class="concordance {picking.mode if picking else ""}" style="max-height:{height}px">'
        f'<table class="plain"><thead><tr>{head}</tr></thead><tbody>{"".join(lines)}</tbody></table></div>'
    )
    subject = contexts.word, len(contexts)
    with place:
        if picking:
            picked, change, mode, listing = picking
            picker(html, key, picked, lambda values: change([*map(int, values)]), mode, subject, (listing, page))
        else:
            picker(html, key, subject=subject, place=shown.tobytes())


def _page(key: str, pages: int) -> int:
    def turn(page: int) -> None:
        set_view("page", None if page == 1 else page)

    page = max(1, min(viewed_number("page", range(1, 10**9)) or 1, pages))
    turn(page)
    if pages > 1:
        control(st.pagination, f"{key} page", page, turn, num_pages=pages, max_visible_pages=5)
    return page


def _cell_text(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float | np.floating) else str(value)
