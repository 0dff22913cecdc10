"""The concordance under the plot."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.inventory.inventory import distinct_name
from hermit_core.ui.concordance import Picking, concordance
from hermit_core.ui.controls import guarded, one_of, some_of
from hermit_core.ui.explore.picture import coloured_column
from hermit_core.ui.explore.scene import Scene
from hermit_core.ui.selection import select, set_rows, viewed_rows
from hermit_core.ui.state import set_view, viewed

_ORDERS = {"text": "In order", "sure": "Most certain first", "doubtful": "Least certain first"}
_USUAL_COLUMNS = 3


def lines(scene: Scene, rows: Array, selected: bool) -> None:
    run, ticked = scene.run, viewed_rows(scene.run, "ticked")
    tools = st.container(key="lines-tools", horizontal=True, vertical_alignment="center", horizontal_alignment="right")
    with tools:
        if len(ticked):
            _clear_button(f"{len(ticked):,} ticked", "Untick them.", guarded(set_view, "ticked", None))
        if selected:
            _clear_button(f"{len(rows):,} selected", "Show all.", guarded(select, run, None))
        columns = _columns(scene)
        order = one_of(
            st.selectbox, "order", _ORDERS, label="Order", label_visibility="collapsed", width=170, filter_mode=None
        )
    if order != "text":
        confidence = scene.senses.confidence[rows]
        rows = rows[np.argsort(-confidence if order == "sure" else confidence, kind="stable")]

    def tick(picked: list[int]) -> None:
        set_rows(run, "ticked", np.array(sorted(picked), np.int64))
        set_view("editing", None)

    picking = Picking(ticked.tolist(), tick, "many", (order, viewed("sense"), viewed("selected")))
    concordance(run.contexts, rows, "lines", columns, scene.colours[scene.senses.labels], picking, pager=tools)


def _clear_button(title: str, hint: str, clear: Callable[[], None]) -> None:
    st.button(title, on_click=clear, help=hint, type="tertiary", icon=":material/close:")


def _columns(scene: Scene) -> dict[str, Array]:
    columns = {"Sense": scene.context_names, "Confidence": scene.senses.confidence}
    if (marks := scene.editor.marks) is not None:
        columns["Marks"] = marks
    if scene.run.gold is not None:
        columns["Gold"] = scene.gold_names
    metadata = scene.run.contexts.metadata
    usual = dict.fromkeys([*scene.columns[:_USUAL_COLUMNS], *filter(None, [coloured_column()])])
    offered = {**{name: metadata[name] for name in scene.columns}, **metadata}
    offered[distinct_name("id", offered)] = scene.run.contexts.ids
    with st.popover("Columns", type="tertiary", key="columns"):
        chosen = some_of("columns", list(offered), usual, label="Show in the table", width=320)
    for name in chosen:
        columns[distinct_name(name, columns)] = offered[name]
    return columns
