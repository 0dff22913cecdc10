"""Taking the senses further: a box that labels new text, and the model and the report to download."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st

from hermit_core.base.columns import Array, strings
from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers import read_corpus
from hermit_core.inventory.model import SUFFIX, Model
from hermit_core.output import export
from hermit_core.output.palette import colour
from hermit_core.output.report import Chapter, report_html
from hermit_core.output.reproduce import reproduce, reproduce_labels
from hermit_core.senses.senses import NOISE_NAME, Senses
from hermit_core.ui.concordance import concordance
from hermit_core.ui.controls import download
from hermit_core.ui.keep.editor import Editor
from hermit_core.ui.progress import progress
from hermit_core.ui.text import caption, message

_MOST_CHARACTERS = 200_000
_HEIGHT = 168


def label_box(editor: Editor, slots: Sequence[int]) -> None:
    """`slots` are the senses' places in the palette."""
    left, right = st.columns([2, 3])
    with left, st.form("keep.label", border=False):
        hint = f"Paste sentences with “{editor.run.contexts.word}”, one to a line"
        text = st.text_area(
            "New text",
            height=110,
            key="keep.text",
            placeholder=hint,
            label_visibility="collapsed",
            persist_state="session",
        )
        buttons = st.container(horizontal=True, vertical_alignment="center")
        buttons.form_submit_button("Label", type="primary")
    with right:
        if not text.strip():
            caption("Each use of the word gets one of the senses above. For whole files, download the model.")
            return
        try:
            words = _label(editor, text)
        except HermitError as error:
            message(str(error), "warning")
            return
        contexts, labels = words[0].contexts, words[0].labels
        rows = np.arange(len(labels))
        columns = {
            "Sense": strings([*editor.senses.titles, NOISE_NAME])[labels],
            "Confidence": words[0].confidence,
        }
        colours = strings(map(colour, [*slots, -1]))[labels]
        concordance(contexts, rows, "keep.labelled", columns, colours, height=_HEIGHT - 40)
        content = partial(export.to_bytes, words, ".csv")
        download("CSV", content, "labelled.csv", key="keep.csv", type="tertiary")


def download_buttons(editor: Editor, rows: Array, points: Array, layout: str, slots: Sequence[int]) -> None:
    """The report and the model, for a row of buttons. `rows` are the plotted contexts."""
    word, corrected = editor.run.contexts.word, editor.corrected
    remarks = [*editor.run.senses.fit.notes]
    if corrected:
        remarks.append(f"Corrected in Hermit. Contexts whose sense was fixed by hand: {corrected.fixed.sum():,}.")
    chapter = Chapter(editor.senses, rows, points, layout, editor.own_scoring, reproducing(editor), remarks, slots)
    files = [
        ("Report", f"{word}.html", lambda: report_html([chapter]), "One web page with the plot, senses and scores."),
        ("Model", word + SUFFIX, lambda: Model((editor.tagger(),)).to_bytes(), "These senses, for `hermit label`."),
    ]
    if corrected:
        about = "The contexts that you have fixed, as a key for `--gold`."
        files.append(("My gold", f"{word}.gold.key", lambda: corrected.corrections().to_text().encode(), about))
    for title, name, content, about in files:
        download(title, content, name, help=about)


def reproducing(editor: Editor) -> tuple[str, str]:
    """The command and the Python lines for what is shown. Corrected senses come from the downloaded model."""
    run, source = editor.run, editor.run.source
    if not editor.corrected:
        return reproduce(source.inputs, run.target, run.params, source.train, source.gold, source.options)
    return reproduce_labels(run.contexts.word + SUFFIX, source.inputs, source.options)


def _label(editor: Editor, text: str) -> list[Senses]:
    if len(text) > _MOST_CHARACTERS:
        raise HermitError(f"The box takes {_MOST_CHARACTERS:,} characters. For more, download the model.")
    tagger = editor.tagger()
    corpus = read_corpus(
        ("The text", text.encode(errors="replace")), format="text", encoding="utf-8", language=tagger.language
    )
    return Model((tagger,)).label_all(corpus, 1, progress)
