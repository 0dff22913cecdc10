"""Pickers whose clicks are events: the page decides what is chosen, and marks it as `aria-current`."""

from collections.abc import Hashable

import streamlit as st

from hermit_core.ui.picker import picked, picker


def clickable(html: str, key: str, subject: Hashable = "") -> None:
    picker(html, key, _revision(key, subject))


def clicked(key: str, subject: Hashable = "") -> str | None:
    """The `data-pick` of the click that started this run, once. A click on a picture of another subject is none."""
    values = picked(key, _revision(key, subject))
    if values:
        st.session_state[f"{key}-clicks"] = st.session_state.get(f"{key}-clicks", 0) + 1
    return next(iter(values), None)


def pick(value: object, current: bool) -> str:
    """The attributes of something to click. The value is written as it is."""
    return f'data-pick="{value}" aria-current="true"' if current else f'data-pick="{value}"'


def _revision(key: str, subject: Hashable) -> str:
    return f"{hash(subject)} {st.session_state.get(f'{key}-clicks', 0)}"
