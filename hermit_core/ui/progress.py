"""The page's progress bar."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from hermit_core.ui.text import html_text

_PATIENCE = 0.4
_page = threading.local()


@contextmanager
def progress_bar() -> Iterator[None]:
    """Keep a place for `progress` to draw in."""
    _page.slot, _page.drawn = st.container(key="progress").empty(), time.monotonic()
    try:
        yield
    finally:
        slot, _page.slot = _page.slot, None
        slot.empty()


def progress(task: str, done: int, total: int) -> None:
    """Show work that lasts. Drawing is also where Streamlit abandons a run that the visitor has moved on from."""
    if getattr(_page, "slot", None) is None or time.monotonic() - _page.drawn < _PATIENCE:
        return
    _page.drawn = time.monotonic()
    _page.slot.html(progress_html(task, done, total))


def progress_html(task: str, done: int, total: int) -> str:
    amount = f' value="{done}" max="{total}"' if total else ""
    return f'<div class="progress" role="status">{html_text(task)}<progress{amount}></progress></div>'
