"""The choice of a view, and of the words that it is about."""

from collections.abc import Callable, Mapping

import streamlit as st

from hermit_core.ui.controls import one_of
from hermit_core.ui.run import Run
from hermit_core.ui.scope import Scope

_OPENS_ON_ALL_WORDS = ("figure-1", "table", "two-runs")
_ON_EVERY_CONTEXT = ("figure-1", "table")
"""Their figures are for reporting."""


def open_view(run: Run, views: Mapping[str, Callable[[Scope], None]]) -> None:
    titles = {title.lower().replace(" ", "-"): title for title in views}
    with st.container(key="compare-views", horizontal=True, horizontal_alignment="distribute"):
        view = switch("view", titles)
        words = "one"
        if len(run.words) > 1:
            options = {"one": "This word", "all": f"All {len(run.words):,} words"}
            words = switch("words", options, "all" if view in _OPENS_ON_ALL_WORDS else "one")
    with st.container(key=f"compare-{view}", gap="xsmall"):
        scope = Scope(run.whole, whole=words == "all")
        views[titles[view]](scope if view in _ON_EVERY_CONTEXT else scope.on_samples())


def switch(name: str, titles: Mapping[str, str], default: str | None = None) -> str:
    hidden = {"label": name.capitalize(), "label_visibility": "collapsed"}
    return one_of(st.segmented_control, name, titles, default, required=True, **hidden)
