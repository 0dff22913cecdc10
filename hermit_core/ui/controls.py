"""Widgets that show a value kept elsewhere."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.ui.choice import complain


def control(
    widget: Callable[..., Any], name: str, value: Any, change: Callable[[Any], None], /, **options: Any
) -> None:
    """Draw a widget at `value`, and call `change` with what the visitor makes of it."""
    key = f"control-{name.replace(' ', '-')}"

    def changed() -> None:
        try:
            change(st.session_state[key])
        except HermitError as error:
            complain(str(error))

    # Setting it every time would snatch the slider from a visitor who is already dragging it again.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(key=key, on_change=changed, **options)
