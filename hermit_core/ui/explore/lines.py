"""The concordance under the plot."""

import numpy as np
import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.ui.concordance import concordance, picked_lines
from hermit_core.ui.explore.scene import Scene
from hermit_core.ui.selection import select, selections_made

_ORDER = "lines-order"
_ORDERS = {"In order": 0, "Most certain first": -1, "Least certain first": 1}
_MOST_COLUMNS = 3


def in_order(scene: Scene, rows: Array) -> Array:
    direction = _ORDERS[st.session_state.get(_ORDER, "In order")]
    return rows[np.argsort(direction * scene.senses.confidence[rows], kind="stable")] if direction else rows


def ticked(scene: Scene, rows: Array) -> list[int]:
    return picked_lines(scene.senses.contexts, rows, _key())


def lines(scene: Scene, rows: Array, selected: bool) -> None:
    tools = st.container(key="lines-tools", horizontal=True, vertical_alignment="center", horizontal_alignment="right")
    with tools:
        if selected:
            label, icon = f"{len(rows):,} selected", ":material/close:"
            st.button(label, on_click=select, args=(scene.run, None), help="Show all.", type="tertiary", icon=icon)
        st.selectbox("Order", list(_ORDERS), key=_ORDER, label_visibility="collapsed", width=170, filter_mode=None)
    columns = {"Sense": scene.context_names, "Confidence": scene.senses.confidence}
    if (marks := scene.editor.marks) is not None:
        columns["Marks"] = marks
    if scene.run.gold is not None:
        columns["Gold"] = scene.gold_names
    for name in scene.columns[:_MOST_COLUMNS]:
        columns.setdefault(name, scene.senses.contexts.metadata[name])
    concordance(scene.senses.contexts, rows, _key(), columns, scene.colours[scene.senses.labels], "many", pager=tools)


def _key() -> str:
    """A new selection, as after a correction, clears the ticks."""
    return f"lines-{selections_made()}"
