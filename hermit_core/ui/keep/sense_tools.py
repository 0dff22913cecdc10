"""Rename, describe, merge and split a sense."""

import numpy as np
import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.inventory import corrections
from hermit_core.inventory.inventory import Inventory
from hermit_core.inventory.learning import split
from hermit_core.inventory.overlay import Overlay
from hermit_core.ui.controls import form_row, guarded
from hermit_core.ui.keep.editor import Editor


def sense_tools(editor: Editor, rows: Array) -> None:
    titles, sense = editor.senses.titles, _choose_sense(editor, rows)
    current, key = editor.overlay.inventory.senses[sense], f"keep.{editor.version}.{sense}"

    def describe(overlay: Overlay) -> tuple[str, Inventory]:
        name, note = st.session_state[f"{key}.name"], st.session_state[f"{key}.note"]
        renamed = corrections.rename(overlay.inventory, sense, name)
        action = "changed the note on" if renamed is overlay.inventory else f"renamed “{current.name}” to"
        return f"{action} “{renamed.names[sense]}”", corrections.annotate_sense(renamed, sense, note)

    def merge(overlay: Overlay) -> tuple[str, Inventory]:
        senses = [sense, *map(titles.index, st.session_state[f"{key}.others"])]
        merged = corrections.merge(overlay.inventory, senses)
        return f"merged {len(senses)} senses into “{merged.names[min(senses)]}”", merged

    with st.form("keep.describe", border=False):
        st.text_input("Name", current.name, corrections.NAME_LENGTH, key=f"{key}.name")
        hint = "A definition, or anything to remember"
        st.text_area("Note", current.note, 68, key=f"{key}.note", placeholder=hint)
        st.form_submit_button("Save", on_click=guarded(editor.correct, describe))
    with form_row("keep.merge"):
        others = [title for title in titles if title != titles[sense]]
        st.multiselect("Merge it with", others, key=f"{key}.others", placeholder="Other senses")
        st.form_submit_button("Merge", on_click=guarded(editor.correct, merge), disabled=not others)
    st.button(
        "Split in two",
        icon=":material/call_split:",
        on_click=guarded(editor.correct, lambda overlay: (f"split “{current.name}”", split(overlay, sense))),
        help="By the chief difference among its contexts. To choose the parts, move contexts to a new sense.",
    )


def _choose_sense(editor: Editor, rows: Array) -> int:
    """It starts on the sense that most of the selected `rows` have, and stays on a sense that is renamed."""
    labels, titles = editor.senses.labels[rows], editor.senses.titles
    first = int(np.bincount(labels[labels >= 0], minlength=1).argmax())
    occasion = editor.run.subject, len(titles), first
    chosen_on, chosen = st.session_state.get("keep.sense", (None, first))
    start = chosen if chosen_on == occasion else first
    sense = titles.index(st.selectbox("Sense", titles, start, key=f"keep.{editor.version}.sense.{first}"))
    st.session_state["keep.sense"] = occasion, sense
    return sense
