"""The page's committees against HERMIT's senses, on the same contexts."""

from dataclasses import replace

import numpy as np
import streamlit as st

from hermit_core.inventory.inventory import overlap_of
from hermit_core.senses.clustering import closest
from hermit_core.senses.methods.hermit import PRESET as HERMIT_PRESET
from hermit_core.senses.params import Params
from hermit_core.ui.address import go
from hermit_core.ui.committees.lookup import Lookup
from hermit_core.ui.controls import guarded
from hermit_core.ui.frame import plain_errors
from hermit_core.ui.progress import progress
from hermit_core.ui.text import caption, message, table

_NAMED_MEMBERS = 3


def against_hermit(lookup: Lookup) -> None:
    if not lookup.senses:
        message("No committee is similar enough to this word, so there is nothing to compare.")
        return
    with plain_errors():
        run = replace(lookup.run, params=Params.of(HERMIT_PRESET.name))
        hermit, count = run.senses, len(lookup.senses)
        vectors = run.cached(
            ("features", lookup.space_key), lambda: lookup.context_space.encode(run.contexts, progress), "word"
        )
        similarity = vectors.dot(lookup.centroids)
        committees = np.where(similarity.max(axis=1) > 0, closest(similarity), count)
        together = overlap_of(hermit.labels, committees, hermit.count, count + 1)
        caption(
            f"The {len(run.contexts):,} contexts of “{run.contexts.word}” in “{run.source.title}”, by HERMIT's sense "
            f"and by the closest committee of {lookup.entry.word}, from {lookup.thesaurus.counts.description}."
        )
        names = (", ".join(sense.members[:_NAMED_MEMBERS]) for sense in lookup.senses)
        header = ["HERMIT's sense", *(f"CBC {number}: {name}" for number, name in enumerate(names, 1)), "Like none"]
        table(header, ([title, *row] for title, row in zip(hermit.titles, together.tolist(), strict=True)))
        with st.container(horizontal=True):
            st.button("Open HERMIT's senses in Explore", on_click=guarded(go, "Explore", run.target, run.params))
            st.button(
                "Try the cbc preset in Explore",
                on_click=guarded(go, "Explore", run.target, lookup.thesaurus.params),
                help="With these thresholds. It counts the corpus itself, and takes the word's commonest class.",
            )
