"""The choice of a view and of the words, and the other controls whose value stands in the address bar."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from hermit_core.ui.controls import control
from hermit_core.ui.run import Run
from hermit_core.ui.scope import Scope

_OPENS_ON_ALL_WORDS = ("figure-1", "table", "two-runs")


def switch(name: str, options: dict[str, str], default: str) -> str:
    """One of several titled options."""
    asked = st.query_params.get(name, "")
    chosen = asked if asked in options else default
    _draw(
        st.segmented_control,
        name,
        chosen,
        str,
        options=list(options),
        format_func=options.get,
        required=True,
        label_visibility="collapsed",
    )
    return chosen


def several(name: str, options: list[str], default: tuple[str, ...]) -> list[str]:
    asked = st.query_params.get(name, ",".join(default)).split(",")
    chosen = [option for option in dict.fromkeys(asked) if option in options]
    _draw(
        st.multiselect,
        name,
        chosen,
        ",".join,
        options=options,
        placeholder=name.capitalize(),
        label_visibility="collapsed",
    )
    return chosen


def typed(name: str, placeholder: str, hint: str) -> str:
    text = st.query_params.get(name, "")
    _draw(st.text_input, name, text, str, placeholder=placeholder, help=hint)
    return text


def _draw(widget: Callable[..., Any], name: str, value: Any, write: Callable[[Any], str], **options: Any) -> None:
    # Streamlit's own `bind="query-params"` forbids the frame to rewrite the address.
    def change(new: Any) -> None:
        st.query_params[name] = write(new)

    control(widget, f"compare {name}", value, change, label=name.capitalize(), **options)


def open_view(run: Run, views: Mapping[str, Callable[[Scope], None]]) -> None:
    titles = {title.lower().replace(" ", "-"): title for title in views}
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        view = switch("view", titles, next(iter(titles)))
        words = "one"
        if len(run.words) > 1:
            options = {"one": "This word", "all": f"All {len(run.words):,} words"}
            words = switch("words", options, "all" if view in _OPENS_ON_ALL_WORDS else "one")
    with st.container(key=f"compare-{view}", gap="xsmall"):
        views[titles[view]](Scope(run, whole=words == "all"))
