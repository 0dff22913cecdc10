"""Move, confirm, star and annotate the selected contexts, or mark them as noise."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.base.wording import counted
from hermit_core.inventory import corrections
from hermit_core.inventory.inventory import Inventory
from hermit_core.inventory.overlay import Overlay
from hermit_core.ui.controls import field_row, submit_button
from hermit_core.ui.keep.editor import Editor
from hermit_core.ui.selection import selection, set_rows
from hermit_core.ui.state import set_view
from hermit_core.ui.text import caption

Correction = Callable[[Inventory, Array], Inventory]

_MARKS: tuple[tuple[str, str, str, Correction, str], ...] = (
    ("Confirm", "check", "confirmed {}", corrections.confirm, "Their senses are right: hold them fixed."),
    ("Star", "star", "starred {}", corrections.star, "Show them first, as good examples."),
    ("Noise", "block", "marked {} as noise", corrections.mark_noise, "They belong to no sense."),
    ("Unstar", "star_half", "unstarred {}", partial(corrections.star, starred=False), "They stay fixed."),
)
_RELEASE = "Let learning and new settings relabel them. Release a whole sense to let go of its merge or split."


def context_tools(editor: Editor, rows: Array) -> None:
    """One form, so that every button also saves a note that has been typed."""
    if not len(rows):
        caption("First select contexts: tick lines of the concordance, lasso points, or click a sense.")
        return
    titles, key = editor.senses.titles, f"keep.{editor.version}.{hash(rows.tobytes())}"
    these, notes = counted(len(rows), "context"), set(editor.kept.notes[rows] if editor.kept else ())
    old_note = next(iter(notes)) if len(notes) == 1 else ""

    def apply(action: str, correction: Correction) -> None:
        def change(overlay: Overlay) -> tuple[str, Inventory]:
            inventory, places = overlay.inventory, overlay.rows[rows]
            if (note := st.session_state[f"{key}.note"]) != old_note:
                inventory = corrections.annotate(inventory, places, note)
            return action, correction(inventory, places)

        editor.correct(change)
        _put_away(editor, rows)

    def move() -> None:
        """Enter presses this button, whichever field it is pressed in."""
        if chosen := st.session_state[f"{key}.to"]:
            sense = titles.index(chosen)
            apply(f"moved {these} to “{editor.senses.names[sense]}”", partial(corrections.move, sense=sense))
        elif st.session_state[f"{key}.new"]:
            create()
        elif st.session_state[f"{key}.note"] != old_note:
            annotate()
        else:
            raise HermitError("Choose the sense to move them to.")

    def create() -> None:
        name = st.session_state[f"{key}.new"]
        apply(f"moved {these} to “{name.strip()}”", partial(corrections.move, sense=name))

    def annotate() -> None:
        apply(f"changed the note on {these}", lambda inventory, places: inventory)

    def release(inventory: Inventory, places: Array) -> Inventory:
        return corrections.release_senses(corrections.release(inventory, places), places, editor.overlay.rows)

    marks = (*_MARKS, ("Release", "lock_open", "released {}", release, _RELEASE))
    with st.form(key, border=False):
        with field_row():
            st.selectbox(f"Move {these} to", titles, None, key=f"{key}.to", placeholder="A sense")
            submit_button(key, "Move", move, type="primary")
        with field_row():
            st.text_input("Or to a new sense", key=f"{key}.new", placeholder="Its name")
            submit_button(key, "Create", create)
        with st.container(horizontal=True, gap="xsmall"):
            for title, icon, action, correction, about in marks:
                mark = partial(apply, action.format(these), correction)
                submit_button(key, title, mark, icon=f":material/{icon}:", help=about)
        with field_row():
            hint = "Replaces their different notes" if len(notes) > 1 else ""
            st.text_input("Note", old_note, key=f"{key}.note", placeholder=hint)
            submit_button(key, "Save note", annotate)


def _put_away(editor: Editor, done: Array) -> None:
    """The list stays on the screen. One of contexts to check loses those that are done."""
    if (listed := selection(editor.run)) is not None:
        set_rows(editor.run, "selected", listed[~np.isin(listed, done)])
    set_view("ticked", None)
    st.session_state["keep-contexts"] = False
