"""Rename, describe, merge and split a sense."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.base.wording import listed
from hermit_core.inventory import corrections
from hermit_core.inventory.inventory import Inventory
from hermit_core.inventory.learning import split
from hermit_core.inventory.overlay import Overlay
from hermit_core.senses.senses import NOISE
from hermit_core.ui.controls import control, field_row, submit_button
from hermit_core.ui.following import set_view_sense, viewed_sense
from hermit_core.ui.keep.editor import Editor
from hermit_core.ui.notices import tell

_MERGED_NAME = "It keeps this sense's name, unless only another has a name of yours. All the notes are kept."


def sense_tools(editor: Editor, rows: Array) -> None:
    """One form, so that every button first saves the name and the note as they are typed."""
    titles, sense = editor.senses.titles, _choose_sense(editor, rows)
    current, key = editor.overlay.inventory.senses[sense], f"keep.{editor.version}.{sense}"

    def described(overlay: Overlay) -> Inventory:
        renamed = corrections.rename(overlay.inventory, sense, st.session_state[f"{key}.name"])
        return corrections.annotate_sense(renamed, sense, st.session_state[f"{key}.note"])

    def save(overlay: Overlay) -> tuple[str, Inventory]:
        inventory = described(overlay)
        action = "changed the note on" if inventory.names[sense] == current.name else f"renamed “{current.name}” to"
        return f"{action} “{inventory.names[sense]}”", inventory

    def merge(overlay: Overlay) -> tuple[str, Inventory]:
        inventory, senses = described(overlay), [sense, *map(titles.index, st.session_state[f"{key}.others"])]
        merged = corrections.merge(inventory, senses)
        return f"merged {_quoted(inventory, senses)} into “{merged.names[min(senses)]}”", merged

    def divide(overlay: Overlay) -> tuple[str, Inventory]:
        inventory = described(overlay)
        return f"split “{inventory.names[sense]}”", split(replace(overlay, inventory=inventory), sense)

    def merge_and_tell() -> None:
        action = editor.correct(merge, announced=True)
        tell(f"You {action}.")

    with st.form(key, border=False):
        st.text_input("Name", current.name, corrections.NAME_LENGTH, key=f"{key}.name")
        hint = "A definition, or anything to remember"
        st.text_area("Note", current.note, 68, key=f"{key}.note", placeholder=hint)
        submit_button(key, "Save", partial(editor.correct, save, announced=True))
        with field_row():
            others = [title for title in titles if title != titles[sense]]
            st.multiselect("Merge it with", others, key=f"{key}.others", placeholder="Other senses", help=_MERGED_NAME)
            submit_button(key, "Merge", merge_and_tell, disabled=not others)
        hint = "By the chief difference among its contexts. To choose the parts, move contexts to a new sense."
        submit_button(
            key,
            "Split in two",
            partial(editor.correct, divide, announced=True),
            icon=":material/call_split:",
            help=hint,
        )


def _quoted(inventory: Inventory, senses: list[int]) -> str:
    return listed([f"“{inventory.names[sense]}”" for sense in senses])


def _choose_sense(editor: Editor, rows: Array) -> int:
    """It starts on the sense that most of the selected `rows` have, and stays on it through every correction."""
    titles, sense = editor.senses.titles, viewed_sense("editing", editor.senses.count)
    if sense is None or sense == NOISE:
        labels = editor.senses.labels[rows]
        sense = int(np.bincount(labels[labels != NOISE], minlength=1).argmax())
        set_view_sense("editing", sense)

    def change(title: str) -> None:
        set_view_sense("editing", titles.index(title))

    control(st.selectbox, "editing", titles[sense], change, label="Sense", options=titles)
    return sense
