"""The splits for supervised recall: those that the visitor has uploaded, or else those that came with the corpus."""

from collections.abc import Hashable, Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from hermit_core.base.wording import abridged
from hermit_core.corpus.key import Splits
from hermit_core.corpus.readers.inputs import Upload
from hermit_core.corpus.readers.key import read_splits
from hermit_core.inventory.workspace.attachments import SPLITS
from hermit_core.scoring.evaluation import evaluate
from hermit_core.ui.controls import guarded, uploader
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.scope import Scope
from hermit_core.ui.text import caption


def splits_button(scope: Scope) -> tuple[Hashable, Splits | None]:
    """The splits in use, after a name to cache results under."""
    source, attachments = scope.run.source, workspace().attachments

    def keep(files: Sequence[UploadedFile]) -> None:
        uploads = [(file.name, file.getvalue()) for file in files]
        splits = _read(uploads)
        # Scoring refuses the splits of another data set, which are then not kept.
        if gold := Scope(scope.run, whole=True).gold:
            evaluate(gold.key, gold.key, splits, graded=False)
        attachments.add(SPLITS, source.key, uploads)

    kept = attachments.newest(SPLITS, source.key)
    with st.popover("Splits"):
        hint = "An archive of the task's folder of splits, or the `mapping.N.key` and `test.N.key` of one ratio."
        uploader("splits", keep, label="Official splits for supervised recall", accept_multiple_files=True, help=hint)
        if kept:
            caption(f"In use, from your workspace: {abridged(kept.names, 4)}")
            st.button("Forget the uploaded splits", on_click=guarded(attachments.delete, kept.id))
    if kept:
        return kept.id, scope.cached(kept.id, lambda: _read(kept.uploads()))
    if path := source.splits:
        return path, scope.cached(path, lambda: read_splits(path))
    return None, None


def _read(uploads: Sequence[tuple[str, bytes]]) -> Splits:
    return read_splits([Upload(name, data) for name, data in uploads])
