"""HTML whose parts can be picked with the mouse or the keyboard."""

from collections.abc import Hashable
from pathlib import Path

import streamlit as st

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


def picker(html: str, key: str, revision: str = "", many: bool = False) -> list[str]:
    """Show HTML, in which all text must be escaped, and give the `data-pick` values of the elements now picked.

    They stay picked for as long as `revision` stays the same.
    """
    component = st.components.v2.component("hermit_picker", js=_SCRIPT, isolate_styles=False)
    data = {"html": html, "revision": revision, "many": many, "picked": picked(key, revision)}
    component(key=key, data=data, on_picked_change=lambda: None)
    return picked(key, revision)


def picked(key: str, revision: str = "") -> list[str]:
    """What `picker` will give, for code that comes before it."""
    state = st.session_state.get(key, {}).get("picked")
    return list(state["values"]) if state and state["revision"] == revision else []


def clickable(html: str, key: str, subject: Hashable = "") -> None:
    """A picker whose clicks are events: the page decides what is chosen, and marks it with `pick`."""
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
