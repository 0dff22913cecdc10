"""Controls whose value stands in the address bar."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from hermit_core.ui.controls import control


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
