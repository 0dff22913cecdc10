"""The concordance under the plot."""

import numpy as np
import streamlit as st

from hermit_core.columns import Array
from hermit_core.ui.concordance import concordance, picked_lines
from hermit_core.ui.explore.view import View
from hermit_core.ui.selection import select
from hermit_core.ui.text import caption

_KEY, _ORDER = "lines", "lines-order"
_ORDERS = {"In order": 0, "Most certain first": -1, "Least certain first": 1}
_HEIGHT = 168
_MOST_COLUMNS = 3


def in_order(view: View, rows: Array) -> Array:
    direction = _ORDERS[st.session_state.get(_ORDER, "In order")]
    return rows[np.argsort(direction * view.confidence[rows], kind="stable")] if direction else rows


def ticked(view: View, rows: Array) -> list[int]:
    return picked_lines(view.contexts, rows, _KEY)


def lines(view: View, rows: Array, selected: bool) -> None:
    with st.container(key="lines-tools", horizontal=True, vertical_alignment="center", horizontal_alignment="right"):
        if selected:
            caption(f"{len(rows):,} selected")
            st.button("Show all", on_click=select, args=(view.run, None), type="tertiary", icon=":material/close:")
        else:
            caption("Click or lasso points, or click a sense.")
        st.selectbox("Order", list(_ORDERS), key=_ORDER, label_visibility="collapsed", width=170, filter_mode=None)
    columns = {"Sense": view.context_names, "Confidence": view.confidence}
    if view.run.gold is not None:
        columns["Gold"] = view.gold_names
    for name in view.columns[:_MOST_COLUMNS]:
        columns.setdefault(name, view.contexts.metadata[name])
    concordance(view.contexts, rows, _KEY, columns, view.colours[view.labels], "many", _HEIGHT)
