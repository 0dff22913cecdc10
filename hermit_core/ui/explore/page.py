"""Explore, from top to bottom."""

from contextlib import suppress

import numpy as np
import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.ui.background import label_the_rest
from hermit_core.ui.controls import open_tab
from hermit_core.ui.explore import picture
from hermit_core.ui.explore.cards import sense_cards
from hermit_core.ui.explore.downloads import downloads
from hermit_core.ui.explore.filters import filter_button
from hermit_core.ui.explore.lines import lines
from hermit_core.ui.explore.remarks import remarks
from hermit_core.ui.explore.scene import Scene
from hermit_core.ui.explore.scoreboard import scoreboard
from hermit_core.ui.explore.shares import shares
from hermit_core.ui.following import follow_senses, viewed_sense
from hermit_core.ui.keep.applying import label_box
from hermit_core.ui.keep.editor import meet_inventory, open_editor
from hermit_core.ui.keep.tools import correction_bar
from hermit_core.ui.layouts import Layout, layout_of, redraw_when_done, start_layout
from hermit_core.ui.selection import selection, viewed_rows
from hermit_core.ui.sidebar import current_run, sidebar
from hermit_core.ui.text import caption

_TABS = {"lines": "Concordance", "groups": "By group or period", "label": "Label new text", "download": "Download"}


def explore() -> None:
    # Before the sliders, which it may move. Whatever fails here fails again below, once the sidebar is there.
    with suppress(HermitError):
        meet_inventory(current_run())
    run = sidebar()
    editor = open_editor(run)
    scene = Scene(editor, follow_senses(run, editor.senses))
    start_layout(run)

    with st.container(key="explore", gap="xsmall"):
        score_place = st.container()
        with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
            colouring = picture.colouring_box(scene)
            shown = filter_button(scene)
            selected = _selected(scene)
            rows = np.flatnonzero(shown) if selected is None else selected[shown[selected]]
            ticked = viewed_rows(run, "ticked")
            correction_bar(editor, ticked if len(ticked) or selected is None else rows)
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
            remarks(editor)
    label_the_rest(run)
    if layout.pending:
        redraw_when_done(layout.pending)


def _selected(scene: Scene) -> Array | None:
    if (sense := viewed_sense("sense", scene.senses.count)) is not None:
        return np.flatnonzero(scene.senses.labels == sense)
    return selection(scene.run)


def _about(scene: Scene, layout: Layout) -> str:
    parts = [layout.name]
    if len(layout.rows) < len(scene.run.whole.contexts):
        parts.append(f"a sample of {len(layout.rows):,} contexts")
    if trained_on := scene.run.fit.trained_on:
        parts.append(f"{trained_on:,} training contexts")
    return " · ".join(parts if len(parts) > 1 or layout.pending else [*parts, "click or lasso points to read them"])


def _tabs(scene: Scene, layout: Layout, rows: Array, shown: Array, selected: bool) -> None:
    tab, place = open_tab("panel", _TABS)
    with place:
        if tab == "lines":
            lines(scene, rows, selected)
        elif tab == "groups":
            shares(scene, shown)
        elif tab == "label":
            label_box(scene.editor, scene.slots)
        else:
            downloads(scene, layout)
