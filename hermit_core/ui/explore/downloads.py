"""The labelled contexts as files, and the lines that give them again."""

from functools import partial

import streamlit as st

from hermit_core.export import to_bytes
from hermit_core.reproduce import reproduce
from hermit_core.ui.explore.view import View

_FILES = (
    ("CSV", ".csv", False, "A row for each context, with its sense and metadata."),
    ("Excel", ".xlsx", False, "The same table as a workbook."),
    ("JSON", ".json", False, "The table, with the settings and each sense's description."),
    ("Key", ".key", False, "SemEval's format, for `hermit score`."),
    ("Weighted key", ".key", True, "A key with each context's share in each sense."),
)


def downloads(view: View) -> None:
    run, source = view.run, view.run.source
    with st.container(horizontal=True, gap="xsmall"):
        for title, suffix, weights, about in _FILES:
            content = partial(to_bytes, [view.senses], suffix, weights)
            name = view.contexts.word + suffix
            st.download_button(title, content, name, help=about, on_click="ignore", icon=":material/download:")
    command, python = reproduce(source.inputs, run.target, run.params, source.train, source.gold, source.options)
    left, right = st.columns(2)
    left.code(command, "bash", wrap_lines=True)
    right.code(python, "python", wrap_lines=True)
