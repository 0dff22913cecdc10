"""Pickers whose clicks are events: the page decides what is chosen, and marks it as `aria-current`."""

import streamlit as st

from hermit_core.ui.picker import picked, picker


def clickable(html: str, key: str) -> None:
    picker(html, key, _revision(key))


def clicked(key: str) -> str | None:
    """The `data-pick` of the click that started this run, once."""
    values = picked(key, _revision(key))
    if values:
        st.session_state[f"{key}-clicks"] = int(_revision(key)) + 1
    return next(iter(values), None)


def pick(value: object, current: bool) -> str:
    """The attributes of something to click. The value is written as it is."""
    return f'data-pick="{value}"' + ' aria-current="true"' * current


def _revision(key: str) -> str:
    return str(st.session_state.get(f"{key}-clicks", 0))
