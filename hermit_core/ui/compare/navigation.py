"""The choice of a view and of the words, which both stand in the address bar."""

from collections.abc import Callable, Mapping

import streamlit as st

from hermit_core.ui.compare.scope import Scope
from hermit_core.ui.controls import control
from hermit_core.ui.run import Run

View = Callable[[Scope], None]

_OPENS_ON_ALL_WORDS = ("figure-1", "table", "two-runs")


def open_view(run: Run, views: Mapping[str, View]) -> None:
    titles = {title.lower().replace(" ", "-"): title for title in views}
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        view = _switch("view", titles, next(iter(titles)))
        words = "one"
        if len(run.words) > 1:
            options = {"one": "This word", "all": f"All {len(run.words):,} words"}
            words = _switch("words", options, "all" if view in _OPENS_ON_ALL_WORDS else "one")
    with st.container(key=f"compare-{view}", gap="xsmall"):
        views[titles[view]](Scope(run, whole=words == "all"))


def _switch(name: str, options: Mapping[str, str], default: str) -> str:
    asked = st.query_params.get(name, "")
    chosen = asked if asked in options else default
    control(
        st.segmented_control,
        f"compare {name}",
        chosen,
        lambda value: st.query_params.update({name: value}),
        label=name.capitalize(),
        options=list(options),
        format_func=options.get,
        required=True,
        label_visibility="collapsed",
    )
    return chosen
