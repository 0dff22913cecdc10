"""Text shown as it was written. Streamlit's Markdown would read `$5 and $6` as a formula, and fetch `![](url)`."""

from collections.abc import Iterable, Sequence
from typing import Literal

import streamlit as st

from hermit_core.base.markup import html_text, plot_text

__all__ = ["caption", "chip", "heading", "html_text", "marked", "message", "plot_text", "table"]


def message(text: str, kind: Literal["info", "warning", "error"] = "info") -> None:
    st.html(f'<div class="message {kind}" role="{"alert" if kind == "error" else "status"}">{html_text(text)}</div>')


def caption(text: str) -> None:
    st.html(f'<p class="caption">{html_text(text)}</p>')


def heading(text: str) -> None:
    st.html(f'<h3 class="heading">{html_text(text)}</h3>')


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    head = "".join(f"<th>{html_text(title)}</th>" for title in header)
    body = "".join("<tr>" + "".join(f"<td>{html_text(str(cell))}</td>" for cell in row) + "</tr>" for row in rows)
    st.html(f'<table class="plain"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>')


def marked(left: str, target: str, right: str) -> str:
    """The HTML of a context with its target marked."""
    return f'<span dir="auto">{html_text(left)}<mark>{html_text(target)}</mark>{html_text(right)}</span>'


def chip(text: str, colour: str) -> str:
    """The HTML of a name with a dot of its colour."""
    return f'<span class="dot" style="background:{colour}"></span><bdi>{html_text(text)}</bdi>'
