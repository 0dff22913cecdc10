"""Adding other systems' keys to the workspace, and removing them and pinned runs."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.key import parse_key
from hermit_core.inventory.workspace.runs import PinnedRun
from hermit_core.scoring.evaluation import require_overlap
from hermit_core.ui.controls import guarded, uploader
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.notices import complain
from hermit_core.ui.run import Run
from hermit_core.ui.scope import Scope
from hermit_core.ui.text import caption

CURRENT = "Current settings"
"""What stands beside them in a list of systems."""


def key_tools(run: Run, added: Callable[[PinnedRun], None] = lambda key: None) -> None:
    """An uploader for keys, and a way to remove each key and pinned run."""
    hint = "A line an instance: `word id label`. They are kept in your workspace."
    uploader("keys", partial(_add_keys, run, added), label="Other systems' keys", accept_multiple_files=True, help=hint)
    for pinned in workspace().runs.all(run.source.key):
        with st.container(horizontal=True, vertical_alignment="center"):
            caption(pinned.name)
            remove = guarded(workspace().runs.delete, pinned.id)
            st.button("Remove", key=f"remove-{pinned.id}", type="tertiary", on_click=remove)


def _add_keys(run: Run, added: Callable[[PinnedRun], None], files: Sequence[UploadedFile]) -> None:
    for file in files:
        try:
            key = parse_key(file.getvalue(), "The file")
            if run.study.gold:
                require_overlap(key, run.study.gold)
            elif gold := Scope(run, whole=True).gold:
                require_overlap(key, gold.key)
            added(workspace().runs.pin(file.name, run.source.key, None, key))
        except HermitError as error:
            complain(f"{file.name} was not added. {error}")
