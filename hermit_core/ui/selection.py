"""The contexts that a visitor has selected. They stay selected while the settings move."""

import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.ui.run import Run


def select(run: Run, rows: Array | None) -> None:
    """Fill Explore's concordance with these rows, in this order. None, or no rows, selects nothing."""
    st.session_state.selection = run.subject, rows if rows is not None and len(rows) else None
    st.session_state.selections = selections_made() + 1


def selection(run: Run) -> Array | None:
    subject, rows = st.session_state.get("selection", (None, None))
    return rows if subject == run.subject else None


def selections_made() -> int:
    return int(st.session_state.get("selections", 0))
