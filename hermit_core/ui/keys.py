"""Uploading other systems' keys, which the visitor's workspace keeps beside the pinned runs."""

import streamlit as st

from hermit_core.errors import HermitError
from hermit_core.evaluation import require_overlap
from hermit_core.readers.key import parse_key
from hermit_core.ui.choice import complain
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.run import Run
from hermit_core.ui.testbed import corpus_testbed


def key_uploader(run: Run) -> None:
    uploads = st.session_state.get("key uploads", 0)
    widget = f"key-uploader-{uploads}"

    def add() -> None:
        faults = []
        for file in st.session_state[widget]:
            try:
                key = parse_key(file.getvalue(), "The file")
                if gold := run.study.gold or corpus_testbed(run).gold:
                    require_overlap(key, gold)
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
