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
from hermit_core.ui.controls import form_row, guarded
from hermit_core.ui.keep.editor import Editor
from hermit_core.ui.selection import select, selection
from hermit_core.ui.text import caption

Correction = Callable[[Inventory, Array], Inventory]

_MARKS: tuple[tuple[str, str, str, Correction, str], ...] = (
    ("Confirm", "check", "confirmed {}", corrections.confirm, "Their senses are right: hold them fixed."),
    ("Star", "star", "starred {}", corrections.star, "Show them first, as good examples."),
    ("Noise", "block", "marked {} as noise", corrections.mark_noise, "They belong to no sense."),
    ("Unstar", "star_half", "unstarred {}", partial(corrections.star, starred=False), "They stay fixed."),
    ("Release", "lock_open", "released {}", corrections.release, "Let learning and new settings relabel them."),
)


def context_tools(editor: Editor, rows: Array) -> None:
    if not len(rows):
        caption("First select contexts: tick lines of the concordance, lasso points, or click a sense.")
        return
    titles, key = editor.senses.titles, f"keep.{editor.version}.{hash(rows.tobytes())}"
    these = counted(len(rows), "context")

    def apply(action: str, correction: Correction) -> None:
        editor.correct(lambda overlay: (action, correction(overlay.inventory, overlay.rows[rows])))
        # What is left of a list to check stays on the screen.
        listed = selection(editor.run)
        select(editor.run, None if listed is None else listed[~np.isin(listed, rows)])
        st.session_state["keep-contexts"] = False

    def move() -> None:
        if not (chosen := st.session_state[f"{key}.to"]):
            raise HermitError("Choose the sense to move them to.")
        sense = titles.index(chosen)
        apply(f"moved {these} to “{editor.senses.descriptions[sense].name}”", partial(corrections.move, sense=sense))

    def create() -> None:
        name = st.session_state[f"{key}.new"]
        apply(f"moved {these} to “{name.strip()}”", partial(corrections.move, sense=name))

    def annotate() -> None:
        apply(f"changed the note on {these}", partial(corrections.annotate, note=st.session_state[f"{key}.note"]))

    with form_row("keep.move"):
        st.selectbox(f"Move {these} to", titles, None, key=f"{key}.to", placeholder="A sense")
        st.form_submit_button("Move", on_click=guarded(move), type="primary")
    with form_row("keep.create"):
        st.text_input("Or to a new sense", key=f"{key}.new", placeholder="Its name")
        st.form_submit_button("Create", on_click=guarded(create))
    with st.container(horizontal=True, gap="xsmall"):
        for title, icon, action, correction, about in _MARKS:
            st.button(
                title, icon=f":material/{icon}:", on_click=guarded(apply, action.format(these), correction), help=about
            )
    notes = set(editor.kept.notes[rows] if editor.kept else ())
    with form_row("keep.note"):
        hint = "Replaces their different notes" if len(notes) > 1 else ""
        st.text_input("Note", notes.pop() if len(notes) == 1 else "", key=f"{key}.note", placeholder=hint)
        st.form_submit_button("Save", on_click=guarded(annotate))
