"""Showing only the contexts of some groups or periods."""

import numpy as np
import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.ui.controls import some_of
from hermit_core.ui.explore.scene import Scene
from hermit_core.ui.state import FILTER_PREFIX, viewed_list
from hermit_core.ui.text import caption

_MOST_OPTIONS = 500


def filter_button(scene: Scene) -> Array:
    """A mask of the contexts to show."""
    shown = np.ones(len(scene.senses.labels), bool)
    if not scene.columns:
        return shown
    groups = {column: scene.groups(column, _MOST_OPTIONS) for column in scene.columns}
    active = sum(not set(groups[column].names).isdisjoint(viewed_list(FILTER_PREFIX + column)) for column in groups)
    label = f"Filter ({active})" if active else "Filter"
    with st.popover(label, icon=":material/filter_alt:", key="filter", type="primary" if active else "secondary"):
        caption("Hides contexts. The senses and scores still come from all of them.")
        for number, (column, group) in enumerate(groups.items(), 1):
            about = {"label": f"Column {number}", "label_visibility": "collapsed", "placeholder": f"Any {column}"}
            if chosen := some_of(FILTER_PREFIX + column, group.names, width=320, **about):
                shown &= np.isin(group.names, chosen)[group.labels]
    return shown
