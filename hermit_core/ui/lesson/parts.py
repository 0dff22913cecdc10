"""What the steps have in common: their prose, and the list of contexts."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

import streamlit as st

from hermit_core.analysis.diagnosis.reason import pieces
from hermit_core.analysis.lesson import Lesson
from hermit_core.output.palette import colour
from hermit_core.ui.picker import clicked, pick
from hermit_core.ui.pictures import sentence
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


def remembered(key: str, lesson: Lesson, default: Iterable[int]) -> list[int]:
    """The contexts last clicked under this key."""
    if click := clicked(key):
        st.session_state[f"{key}-rows"] = list(map(int, click.split()))
    return [min(row, len(lesson.contexts) - 1) for row in st.session_state.get(f"{key}-rows", default)]


def letter(cluster: int) -> str:
    """Clusters have letters, to tell them from senses."""
    return ascii_uppercase[cluster]


def sense_chip(sense: int) -> str:
    return chip(f"sense {sense + 1}", colour(sense))


def numbers(rows: Iterable[int]) -> str:
    return ", ".join(str(row + 1) for row in rows)
