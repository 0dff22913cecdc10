"""Adding other systems' keys to the workspace, and removing them and pinned runs."""

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.key import parse_key
from hermit_core.scoring.evaluation import require_overlap
from hermit_core.ui.choice import complain
from hermit_core.ui.controls import guarded
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.run import Run
from hermit_core.ui.scope import Scope
from hermit_core.ui.text import caption

CURRENT = "Current settings"
"""What stands beside them in a list of systems."""


def key_tools(run: Run) -> None:
    """An uploader for keys, and a way to remove each key and pinned run."""
    _key_uploader(run)
    for pinned in workspace().runs.all(run.source.key):
        with st.container(horizontal=True, vertical_alignment="center"):
            caption(pinned.name)
            remove = guarded(workspace().runs.delete, pinned.id)
            st.button("Remove", key=f"remove-{pinned.id}", type="tertiary", on_click=remove)


def _key_uploader(run: Run) -> None:
    uploads = st.session_state.get("key uploads", 0)
    widget = f"key-uploader-{uploads}"

    def add() -> None:
        faults = []
        for file in st.session_state[widget]:
            try:
                key = parse_key(file.getvalue(), "The file")
                if run.study.gold:
                    require_overlap(key, run.study.gold)
                elif gold := Scope(run, whole=True).gold:
                    require_overlap(key, gold.key)
                workspace().runs.pin(file.name, run.source.key, None, key)
            except HermitError as error:
                faults.append(f"{file.name} was not added. {error}")
        if faults:
            complain("\n".join(faults))
        # A new uploader starts empty, so that no file is added twice.
        st.session_state["key uploads"] = uploads + 1

    st.file_uploader(
        "Other systems' keys",
        accept_multiple_files=True,
        key=widget,
        on_change=add,
        help="A line an instance: `word id label`. They are kept in your workspace.",
    )
