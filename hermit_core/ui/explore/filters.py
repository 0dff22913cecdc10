"""Showing only the contexts of some groups or periods."""

from functools import partial

import numpy as np
import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.ui.controls import control
from hermit_core.ui.explore.scene import Scene
from hermit_core.ui.text import caption

_MOST_OPTIONS = 500


def filter_button(scene: Scene) -> Array:
    """A mask of the contexts to show."""
    if st.session_state.get("filtered") != scene.run.subject:
        st.session_state.filtered, st.session_state.filters = scene.run.subject, {}
    filters: dict[str, list[str]] = st.session_state.filters
    shown = np.ones(len(scene.senses.labels), bool)
    if not scene.columns:
        return shown
    active = sum(map(bool, filters.values()))
    label = f"Filter ({active})" if active else "Filter"
    with st.popover(label, icon=":material/filter_alt:", key="filter", type="primary" if active else "secondary"):
        caption("Hides contexts. The senses and scores still come from all of them.")
        for number, column in enumerate(scene.columns):
            groups, chosen = scene.groups(column, _MOST_OPTIONS), filters.get(column, [])
            control(
                st.multiselect,
                f"filter {number}",
                chosen,
                partial(filters.__setitem__, column),
                label=f"Column {number + 1}",
                label_visibility="collapsed",
                options=groups.names,
                placeholder=f"Any {column}",
                width=320,
            )
            if chosen:
                shown &= np.isin(groups.names, chosen)[groups.labels]
    return shown
