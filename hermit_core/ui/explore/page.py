"""Explore, from top to bottom."""

import numpy as np
import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.ui.explore import picture
from hermit_core.ui.explore.cards import picked_sense, sense_cards
from hermit_core.ui.explore.downloads import downloads
from hermit_core.ui.explore.filters import filter_button
from hermit_core.ui.explore.lines import in_order, lines, ticked
from hermit_core.ui.explore.remarks import remarks
from hermit_core.ui.explore.scene import Scene
from hermit_core.ui.explore.scoreboard import scoreboard
from hermit_core.ui.explore.shares import shares
from hermit_core.ui.keep.applying import label_box
from hermit_core.ui.keep.editor import open_editor
from hermit_core.ui.keep.tools import correction_bar
from hermit_core.ui.layouts import Layout, layout_of, redraw_when_done, start_layout
from hermit_core.ui.plot import last_pick
from hermit_core.ui.run import Run
from hermit_core.ui.selection import select, selection
from hermit_core.ui.text import caption

_TABS = ("Concordance", "By group or period", "Label new text", "Download")


def explore(run: Run) -> None:
    scene = Scene(open_editor(run))
    start_layout(run)

    with st.container(key="explore", gap="xsmall"):
        score_place = st.container()
        with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
            colouring = picture.colouring_box(scene)
            shown = filter_button(scene)
            correction_place = st.container()
        selected = _selected(scene)
        rows = in_order(scene, np.flatnonzero(shown) if selected is None else selected[shown[selected]])
        with correction_place:
            correction_bar(scene.editor, ticked(scene, rows) or ([] if selected is None else rows))
        with score_place:
            scoreboard(scene, int(shown.sum()))

        left, right = st.columns([11, 9])
        with right, st.container(key="beside", gap="xsmall"):
            remark_place = st.container(key="remarks", gap="xsmall")
            sense_cards(scene, shown)
        layout = layout_of(run)
        with left, st.container(key="picture", gap=None):
            picture.picture(scene, layout, colouring, shown, selected)
            caption(_about(scene, layout))
        _tabs(scene, layout, rows, shown, selected is not None)

        # Last, because the test of stability is slow and nothing waits for it.
        with remark_place:
            remarks(scene.editor)
    if layout.pending:
        redraw_when_done(layout.pending)


def _selected(scene: Scene) -> Array | None:
    if pick := last_pick(picture.KEY):
        select(scene.run, np.intersect1d(pick.data, np.arange(len(scene.senses.labels))).astype(np.int64))
    if (sense := picked_sense(scene)) is not None:
        return np.flatnonzero(scene.senses.labels == sense)
    return selection(scene.run)


def _about(scene: Scene, layout: Layout) -> str:
    parts = [layout.name]
    if len(layout.rows) < len(scene.senses.labels):
        parts.append(f"a sample of {len(layout.rows):,} contexts")
    if trained_on := scene.run.fit.trained_on:
        parts.append(f"{trained_on:,} training contexts")
    return " · ".join(parts if len(parts) > 1 or layout.pending else [*parts, "click or lasso points to read them"])


def _tabs(scene: Scene, layout: Layout, rows: Array, shown: Array, selected: bool) -> None:
    # A new selection is there to be read.
    seen = hash(rows.tobytes()) if selected else None
    if selected and seen != st.session_state.get("selection seen"):
        st.session_state.tab = _TABS[0]
    st.session_state["selection seen"] = seen
    first, second, third, fourth = st.tabs(_TABS, key="tab", on_change="rerun")
    if first.open:
        with first:
            lines(scene, rows, selected)
    if second.open:
        with second:
            shares(scene, shown)
    if third.open:
        with third:
            label_box(scene.editor, scene.slots)
    if fourth.open:
        with fourth:
            downloads(scene, layout)
