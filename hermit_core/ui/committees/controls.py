"""The sidebar of the Committees page: the counts, the word and the thresholds."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, cast

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.corpus.corpus import Corpus
from hermit_core.senses.committees.counts import Counts, count_features
from hermit_core.senses.committees.table import read_counts, sample_counts
from hermit_core.senses.methods import SETTINGS, cbc
from hermit_core.senses.params import Params
from hermit_core.ui.cache import CacheKey, cached
from hermit_core.ui.choice import choose
from hermit_core.ui.committees.lookup import Lookup, SharedThesaurus
from hermit_core.ui.controls import control
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run

SAMPLE, OWN, TABLE = "Sample counts", "This corpus", "A table of counts"
_KEPT: dict[str, Any] = {"bind": "query-params", "persist_state": "session"}
_DEFAULTS = Params.of(cbc.PRESET.name)


def committee_controls(run: Run) -> Lookup:
    with st.sidebar:
        origin = st.selectbox(
            "Committees from",
            (SAMPLE, OWN, TABLE),
            key="counts",
            help="The sample counts are English. A corpus of your own needs 100,000 words or more, and parsing it "
            "takes minutes the first time. A table has the columns word, feature and count.",
            **_KEPT,
        )
        upload = st.file_uploader("Counts", ["csv", "tsv", "parquet"]) if origin == TABLE else None
        control(
            st.text_input,
            "committee word",
            run.target.word,
            lambda word: choose(target=run.source.target(word.strip())),
            label="Word",
            placeholder="Type a word",
            help="In its dictionary form. Add .n, .v or .a for the noun, verb or adjective, as in plant.v.",
        )
        params = _settings(origin == OWN)
    key, count = _counts(origin, upload, run, params)
    thesaurus = SharedThesaurus(cached(key, count), params, key=key)
    if not run.target.word:
        raise HermitError("Type a word in the sidebar.")
    return Lookup(run, key, origin == OWN, thesaurus, thesaurus.entry(run.target.word))


def _counts(origin: str, upload: Any, run: Run, params: Params) -> tuple[CacheKey, Callable[[], Counts]]:
    if origin == SAMPLE:
        return (SAMPLE,), sample_counts
    if origin == OWN:
        corpora = [cast(Corpus, text) for text in (run.study.corpus, run.study.training) if text]
        return (*run.key("corpus"), ("counts", params.features)), lambda: count_features(corpora, params, progress)
    if upload is None:
        raise HermitError("Upload a table with the columns word, feature and count.")
    content = upload.getvalue()
    return ((TABLE, upload.name, sha256(content).digest()),), lambda: read_counts(upload.name, content)


def _settings(counted_here: bool) -> Params:
    values: dict[str, Any] = {}

    def draw(widget: Callable[..., Any], name: str, **options: Any) -> None:
        setting = SETTINGS[name]
        values[name] = widget(setting.label, key=f"{cbc.METHOD.name}_{name}", help=setting.help, **options, **_KEPT)

    def slider(name: str, low: float, high: float, step: float, form: str | None = None) -> None:
        draw(st.slider, name, min_value=low, max_value=high, value=getattr(_DEFAULTS, name), step=step, format=form)

    slider("sense_threshold", 0.005, 0.25, 0.005, "%.3f")
    slider("relative_threshold", 0.0, 1.0, 0.05)
    slider("committee_threshold", 0.05, 1.0, 0.05)
    slider("residue_threshold", 0.0, 1.0, 0.05)
    slider("overlap_threshold", 0.05, 1.0, 0.05)
    with st.expander("More settings"):
        for name, high in (("similar_words", 30), ("min_members", 10), ("max_senses", 20)):
            slider(name, int(SETTINGS[name].low), high, 1)
        least = SETTINGS["min_count"]
        draw(
            st.number_input,
            least.name,
            min_value=int(least.low),
            max_value=int(least.high),
            value=None,
            placeholder=least.unset,
        )
        if counted_here:
            draw(st.radio, "features", options=SETTINGS["features"].choices, horizontal=True)
    return Params.of(cbc.PRESET.name, **values)
