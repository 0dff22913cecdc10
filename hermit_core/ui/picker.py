"""HTML whose parts can be picked with the mouse or the keyboard. All text in it must be escaped."""

from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Literal

import streamlit as st

from hermit_core.ui.controls import guarded

Mode = Literal["click", "one", "many"]
_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


def picker(
    html: str,
    key: str,
    picked: Iterable[object] = (),
    change: Callable[[list[str]], None] | None = None,
    mode: Mode = "one",
    subject: Hashable = "",
    place: Hashable = "",
) -> None:
    """Show HTML with the elements marked whose `data-pick` is `picked`, and call `change` with what the visitor picks.

    A pick on a picture of another `subject` is dropped. What was scrolled stays so while `place` stays the same.
    """
    values, about = sorted(map(str, picked)), str(hash(subject))
    # The browser knows its own picks best, as the server may be a click behind. A new revision overrules it.
    revision, in_browser = st.session_state.get(f"picks {key}", (0, None))
    if in_browser != (about, values):
        revision += 1
    st.session_state[f"picks {key}"] = revision, (about, values)

    def take() -> None:
        report = st.session_state[key]["picked"]
        # For a moment a browser repeats the last report of a picker that has gone.
        if change and report and report["subject"] == about and report != st.session_state.get(f"report {key}"):
            st.session_state[f"report {key}"] = report
            in_step = report["revision"] == revision and mode != "click"
            st.session_state[f"picks {key}"] = revision, (about, sorted(report["values"])) if in_step else None
            guarded(change, report["values"])()

    component = st.components.v2.component("hermit_picker", js=_SCRIPT, isolate_styles=False)
    data = {"html": html, "revision": revision, "mode": mode, "picked": values, "subject": about}
    component(key=key, data=data | {"place": str(hash((subject, place)))}, on_picked_change=take)


def clickable(html: str, key: str, click: Callable[[str], None], subject: Hashable = "") -> None:
    """A picker whose clicks are events: the page decides what is chosen, and marks it with `pick`."""
    picker(html, key, (), lambda values: click(values[0]), "click", subject)


def pick(value: object, current: bool) -> str:
    """The attributes of something to click. The value is written as it is."""
    return f'data-pick="{value}" aria-current="true"' if current else f'data-pick="{value}"'
