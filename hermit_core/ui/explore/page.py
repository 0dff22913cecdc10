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
from hermit_core.ui.explore.scoreboard import scoreboard
from hermit_core.ui.explore.shares import shares
from hermit_core.ui.explore.view import View
from hermit_core.ui.keep import session
from hermit_core.ui.keep.applying import label_box
from hermit_core.ui.keep.tools import correction_bar
from hermit_core.ui.layouts import Layout, layout_of, redraw_when_done, start_layout
from hermit_core.ui.plot import last_pick
from hermit_core.ui.run import Run
from hermit_core.ui.selection import select, selection
from hermit_core.ui.text import caption

_TABS = ("Concordance", "By group or period", "Label new text", "Download")


def explore(run: Run) -> None:
    view = View(session.shown(run))
    start_layout(run)

    with st.container(key="explore", gap="xsmall"):
        score_place = st.container()
        with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
            colouring = picture.colouring_box(view)
            shown = filter_button(view)
            correction_place = st.container()
        selected = _selected(view)
        rows = in_order(view, np.flatnonzero(shown) if selected is None else selected[shown[selected]])
        with correction_place:
            correction_bar(view.kept, ticked(view, rows) or ([] if selected is None else rows))
        with score_place:
            scoreboard(view, int(shown.sum()))

        left, right = st.columns([11, 9])
        with right, st.container(key="beside", gap="xsmall"):
            remark_place = st.container(key="remarks", gap="xsmall")
            sense_cards(view, shown)
        layout = layout_of(run)
        with left, st.container(key="picture", gap=None):
            picture.picture(view, layout, colouring, shown, selected)
            caption(_about(view, layout))
        _tabs(view, layout, rows, shown, selected is not None)

        # Last, because the test of stability is slow and nothing waits for it.
        with remark_place:
            remarks(view.kept)
    if layout.pending:
        redraw_when_done(layout.pending)


def _selected(view: View) -> Array | None:
    if pick := last_pick(picture.KEY):
        select(view.run, np.intersect1d(pick.data, np.arange(len(view.labels))).astype(np.int64))
    if (sense := picked_sense(view)) is not None:
        return np.flatnonzero(view.labels == sense)
    return selection(view.run)


def _about(view: View, layout: Layout) -> str:
    parts = [layout.name]
    if len(layout.rows) < len(view.labels):
        parts.append(f"a sample of {len(layout.rows):,} contexts")
    if trained_on := view.run.fit.trained_on:
        parts.append(f"{trained_on:,} training contexts")
    return " · ".join(parts if len(parts) > 1 or layout.pending else [*parts, "click or lasso points to read them"])


def _tabs(view: View, layout: Layout, rows: Array, shown: Array, selected: bool) -> None:
    # A new selection is there to be read.
    seen = hash(rows.tobytes()) if selected else None
    if selected and seen != st.session_state.get("selection seen"):
        st.session_state.tab = _TABS[0]
    st.session_state["selection seen"] = seen
    first, second, third, fourth = st.tabs(_TABS, key="tab", on_change="rerun")
    if first.open:
        with first:
            lines(view, rows, selected)
    if second.open:
        with second:
            shares(view, shown)
    if third.open:
        with third:
            label_box(view.kept, view.slots)
    if fourth.open:
        with fourth:
            downloads(view, layout)
