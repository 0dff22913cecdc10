"""What the steps have in common: their prose, and the list of contexts."""

from collections.abc import Iterable, Sequence
from functools import partial
from string import ascii_uppercase

import streamlit as st

from hermit_core.analysis.diagnosis.reason import pieces
from hermit_core.analysis.lesson import Lesson
from hermit_core.base.columns import Array
from hermit_core.output.palette import colour
from hermit_core.ui.address import LESSON_PREFIX
from hermit_core.ui.picker import clickable, pick
from hermit_core.ui.pictures import sentence
from hermit_core.ui.state import set_view, viewed
from hermit_core.ui.text import chip, html_text

_REACH = 12


def prose(*paragraphs: str, attempt: str) -> None:
    """A step's text, with something for the reader to try."""
    body = "".join(f"<p>{html_text(paragraph)}</p>" for paragraph in paragraphs)
    st.html(f'<div class="prose">{body}<p class="attempt"><b>Try it.</b> {html_text(attempt)}</p></div>')


def context_html(lesson: Lesson, row: int) -> str:
    return sentence(pieces(lesson.contexts, row, lesson.params.window, _REACH))


def context_list(lesson: Lesson, notes: Sequence[str] = (), current: int | None = None) -> str:
    """The numbered contexts, each with a note in HTML. With a `current` one they can be clicked."""
    lines = [
        f"<tr {'' if current is None else pick(row, row == current)}><td>{row + 1}</td>"
        f"<td>{context_html(lesson, row)}</td><td>{notes[row] if notes else ''}</td></tr>"
        for row in range(len(lesson.contexts))
    ]
    return f'<table class="plain context-list">{"".join(lines)}</table>'


def chosen_rows(name: str, lesson: Lesson, default: Sequence[int]) -> list[int]:
    """The contexts last clicked in the picture of this name."""
    allowed = {str(row): row for row in range(len(lesson.contexts))}
    rows = [allowed[text] for text in viewed(LESSON_PREFIX + name).split() if text in allowed]
    return rows if len(rows) == len(default) else [min(row, len(allowed) - 1) for row in default]


def choose_rows(name: str, rows: str) -> None:
    set_view(LESSON_PREFIX + name, rows)


def rows_picture(html: str, name: str) -> None:
    """A picture whose clicks `chosen_rows` gives."""
    clickable(html, f"lesson-{name}", partial(choose_rows, name))


def cosine_table(cosines: Array, order: Sequence[int], chosen: Sequence[int]) -> str:
    """Every pair of contexts as a cell that can be clicked, the darker the more alike they are."""

    def cell(down: int, across: int) -> str:
        cosine, choice = cosines[down, across], pick(f"{down} {across}", [down, across] == list(chosen))
        figure = f"{cosine:z.2f}".replace("1.00", "1").replace("0.", ".").replace("-", "−")
        return f'<td class="agrees" style="--depth:{70 * max(cosine, 0):.0f}%" {choice}>{figure}</td>'

    head = "".join(f"<th>{at + 1}</th>" for at in order)
    body = "".join(f"<tr><th>{down + 1}</th>{''.join(cell(down, across) for across in order)}</tr>" for down in order)
    return f'<div class="table-room"><table class="sense-table cosines"><tr><td></td>{head}</tr>{body}</table></div>'


def letter(cluster: int) -> str:
    """Clusters have letters, to tell them from senses."""
    return ascii_uppercase[cluster]


def sense_chip(sense: int) -> str:
    return chip(f"sense {sense + 1}", colour(sense))


def numbers(rows: Iterable[int]) -> str:
    return ", ".join(str(row + 1) for row in rows)
