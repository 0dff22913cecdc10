"""What the visitor should know about how these senses came about."""

import streamlit as st

from hermit_core.base.wording import listed
from hermit_core.senses.methods import DEFAULT_PRESET
from hermit_core.senses.params import Params
from hermit_core.ui.controls import guarded
from hermit_core.ui.fallback import choose_preset
from hermit_core.ui.keep.editor import Editor
from hermit_core.ui.run import Run
from hermit_core.ui.text import caption, message

UNSTABLE = 0.7
"""On the tuning sets, senses less stable than this seldom resembled the gold."""


def remarks(editor: Editor) -> None:
    if editor.losses:
        message(f"Adopting these settings would lose {listed(editor.losses)}.", "warning")
    if editor.scoring and editor.scoring.about:
        caption(f"Scores: {editor.scoring.about}")
    if editor.preview or not editor.saved:
        _on_the_run(editor.run)


def _on_the_run(run: Run) -> None:
    senses = run.senses
    if senses.clustering.capped:
        message(f"“Most senses” ({run.params.max_senses}) decides the count here, not the threshold.")
    for note in senses.fit.notes:
        message(note)
    score = run.cached("stability", lambda: senses.fit.clusterer.stability(run.params))
    if score is not None and score < UNSTABLE:
        with st.container(key="unstable", horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            message(
                f"These senses are unstable: leave out a few contexts and they change (stability {score:.0%}).",
                "warning",
            )
            if run.params.method is not Params.of(DEFAULT_PRESET).method:
                st.button(
                    f"Try {DEFAULT_PRESET}",
                    on_click=guarded(choose_preset, DEFAULT_PRESET),
                    help="A language model knows more about a short context than its words can show.",
                )
