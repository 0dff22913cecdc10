"""What the visitor must be told above the page. It stays until their next action."""

from typing import Literal

import streamlit as st

from hermit_core.ui.text import message

Kind = Literal["info", "warning"]


def complain(text: str) -> None:
    """Say why something is not as it was asked for."""
    _add(text, "warning")


def tell(text: str) -> None:
    _add(text, "info")


def show_notices() -> None:
    for text, kind in st.session_state.get("notices", {}).items():
        message(text, kind)
    st.session_state["notices shown"] = set(st.session_state.get("notices", ()))


def dismiss_notices() -> None:
    """Those that the visitor has seen."""
    shown, notices = st.session_state.pop("notices shown", ()), st.session_state.get("notices", {})
    st.session_state["notices"] = {text: kind for text, kind in notices.items() if text not in shown}


def _add(text: str, kind: Kind) -> None:
    st.session_state["notices"] = {**st.session_state.get("notices", {}), text: kind}
