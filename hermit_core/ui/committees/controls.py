"""The sidebar of the Committees page: the counts, the word and the thresholds."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from hermit_core.base.errors import HermitError
from hermit_core.corpus.corpus import Corpus
from hermit_core.corpus.text.forms import split_name
from hermit_core.inventory.workspace.attachments import COUNTS, Attachment
from hermit_core.senses.committees.counts import Counts, count_features
from hermit_core.senses.committees.table import read_counts, sample_counts
from hermit_core.senses.methods import SETTINGS, cbc
from hermit_core.senses.params import Params
from hermit_core.ui.cache import CacheKey, cached
from hermit_core.ui.committees.lookup import Lookup, SharedThesaurus
from hermit_core.ui.controls import Widget, control, guarded, one_of, uploader
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.notices import complain
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run
from hermit_core.ui.sidebar import choose_word, corpus_box
from hermit_core.ui.state import current, set_view, viewed
from hermit_core.ui.text import caption
from hermit_core.ui.words import target_of

SAMPLE, OWN, TABLE = "Sample counts", "This corpus", "A table of counts"
_DEFAULTS = Params.of(cbc.PRESET.name)


def committee_controls() -> Lookup:
    asked = current().target.word
    run = corpus_box()
    if not viewed("lookup"):
        _keep_word_class(asked)
    with st.sidebar:
        origin = one_of(
            st.selectbox,
            "counts",
            {origin: origin for origin in (SAMPLE, OWN, TABLE)},
            label="Committees from",
            help="The sample counts are English. A corpus of your own needs 100,000 words or more, and parsing it "
            "takes minutes the first time. A table has the columns word, feature and count.",
        )
        with st.container():
            table = _table_box() if origin == TABLE else None
        word = _word_box(run)
        params = _settings(origin == OWN)
    key, count = _counts(origin, table, run, params)
    thesaurus = SharedThesaurus(cached(key, count), params, key=key)
    if not word:
        raise HermitError("Type a word in the sidebar.")
    looked_up = run if word == run.target.word else replace(run, target=target_of(run, word))
    return Lookup(looked_up, key, origin == OWN, thesaurus, thesaurus.entry(word))


def _word_box(run: Run) -> str:
    """A word that is typed becomes that of every page. One that is reached by a click is this page's alone."""

    def take(typed: str) -> None:
        choose_word(run, typed)
        _keep_word_class(typed.strip())

    word = viewed("lookup", run.target.word)
    hint = "In its dictionary form. Add .n, .v or .a for the noun, verb or adjective, as in plant.v."
    control(st.text_input, "committee word", word, take, label="Word", placeholder="Type a word", help=hint)
    return word


def _keep_word_class(asked: str) -> None:
    """The other pages know `plant.v` as `plant` where the corpus has no classes."""
    set_view("lookup", asked if split_name(asked)[1] and asked != current().target.word else None)


def _table_box() -> Attachment | None:
    attachments = workspace().attachments

    def keep(file: UploadedFile) -> None:
        read_counts(file.name, file.getvalue())
        attachments.add(COUNTS, "", [(file.name, file.getvalue())])

    uploader("counts", keep, label="Counts", type=["csv", "tsv", "parquet"])
    if table := attachments.newest(COUNTS):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            caption(f"In use: {table.names[0]}")
            st.button("Remove", f"remove-{table.id}", type="tertiary", on_click=guarded(attachments.delete, table.id))
    return table


def _counts(origin: str, table: Attachment | None, run: Run, params: Params) -> tuple[CacheKey, Callable[[], Counts]]:
    if origin == SAMPLE:
        return (SAMPLE,), sample_counts
    if origin == OWN:
        corpora = [cast(Corpus, text) for text in (run.study.corpus, run.study.training) if text]
        return (*run.key("corpus"), ("counts", params.features)), lambda: count_features(corpora, params, progress)
    if table is None:
        raise HermitError("Upload a table with the columns word, feature and count.")
    return ((TABLE, table.id),), lambda: read_counts(*table.uploads()[0])


def _settings(counted_here: bool) -> Params:
    values: dict[str, Any] = {}

    def draw(widget: Widget, name: str, **options: Any) -> None:
        setting, field, usual = SETTINGS[name], f"{cbc.METHOD.name}_{name}", getattr(_DEFAULTS, name)

        def change(value: Any) -> None:
            set_view(field, None if value == usual else str(value))

        try:
            value = setting.check(setting.parse(viewed(field))) if viewed(field) else usual
        except HermitError as error:
            complain(f"{error} The link's value was left out.")
            value = usual
            change(usual)
        if widget == st.slider:
            # A link may ask for more than the slider's usual range.
            options |= {"min_value": min(options["min_value"], value), "max_value": max(options["max_value"], value)}
        values[name] = value
        control(widget, field, value, change, label=setting.label, help=setting.help, **options)

    def slider(name: str, low: float, high: float, step: float, form: str | None = None) -> None:
        draw(st.slider, name, min_value=low, max_value=high, step=step, format=form)

    slider("sense_threshold", 0.005, 0.25, 0.005, "%.3f")
    slider("relative_threshold", 0.0, 1.0, 0.05)
    slider("committee_threshold", 0.05, 1.0, 0.05)
    slider("residue_threshold", 0.0, 1.0, 0.05)
    slider("overlap_threshold", 0.05, 1.0, 0.05)
    with st.expander("More settings"):
        for name, high in (("similar_words", 30), ("min_members", 10), ("max_senses", 20)):
            slider(name, int(SETTINGS[name].low), high, 1)
        least = SETTINGS["min_count"]
        draw(st.number_input, least.name, min_value=int(least.low), max_value=int(least.high), placeholder=least.unset)
        if counted_here:
            draw(st.radio, "features", options=SETTINGS["features"].choices, horizontal=True)
    return Params.of(cbc.PRESET.name, **values)
