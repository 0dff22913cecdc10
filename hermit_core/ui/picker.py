"""HTML whose parts can be picked with the mouse or the keyboard."""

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
