"""Senses keep their colours while the settings change."""

import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.output.palette import carry_slots, colour
from hermit_core.ui.run import Run


def sense_slots(run: Run, labels: Array, count: int) -> list[int]:
    """Each sense's place in the palette, carried over from the senses of this word that the visitor saw last."""
    word, old_labels, old_slots = st.session_state.get("colours", (None, labels, []))
    same_word = word == run.subject
    slots = carry_slots(old_labels, old_slots, labels, count) if same_word else list(range(count))
    st.session_state.colours = run.subject, labels, slots
    return slots


def sense_colours(run: Run, labels: Array) -> list[str]:
    return [colour(slot) for slot in sense_slots(run, labels, int(labels.max()) + 1)]
