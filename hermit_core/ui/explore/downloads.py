"""The labelled contexts as files, and the lines that give them again."""

from functools import partial

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.output.export import check_sheet, table, to_bytes
from hermit_core.ui.controls import download
from hermit_core.ui.explore.scene import Scene
from hermit_core.ui.keep.applying import download_buttons, reproducing
from hermit_core.ui.layouts import Layout
from hermit_core.ui.text import caption, message

_FILES = (
    ("CSV", ".csv", False, "A row for each context, with its sense and metadata."),
    ("Excel", ".xlsx", False, "The same table as a workbook."),
    ("JSON", ".json", False, "The table, with the settings and each sense's description."),
    ("Key", ".key", False, "SemEval's format, for `hermit score`."),
    ("Weighted key", ".key", True, "A key with each context's share in each sense."),
)


def downloads(scene: Scene, layout: Layout) -> None:
    def content(suffix: str, weights: bool) -> bytes:
        return to_bytes([scene.editor.exported()], suffix, weights)

    if scene.run.sampled:
        message("The files hold every context, and will be here as soon as all are labelled.")
        return
    if scene.editor.preview:
        message("These senses are a preview, and are not saved. Adopt or discard it, and then download.")
        return
    refusal = scene.of_word("too large for Excel", lambda: _sheet_refusal(scene))
    with st.container(horizontal=True, gap="xsmall"):
        for title, suffix, weights, about in _FILES:
            data, name = partial(content, suffix, weights), scene.senses.contexts.word + suffix
            download(title, data, name, help=about, disabled=suffix == ".xlsx" and bool(refusal))
        download_buttons(scene.editor, layout.rows, layout.points, layout.name.partition(",")[0], scene.slots)
    if refusal:
        message(f"These contexts do not fit in an Excel file. {refusal}")
    caption("To reproduce this, on the command line or in Python:")
    command, python = reproducing(scene.editor)
    left, right = st.columns(2)
    left.code(command, "bash", wrap_lines=True)
    right.code(python, "python", wrap_lines=True)


def _sheet_refusal(scene: Scene) -> str:
    try:
        check_sheet(table([scene.senses]))
    except HermitError as error:
        return str(error)
    return ""
