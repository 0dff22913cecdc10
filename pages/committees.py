"""Committees: which groups of words does this word belong to?"""

import streamlit as st

from hermit_core.ui.committees.controls import committee_controls
from hermit_core.ui.committees.listing import all_committees, downloads
from hermit_core.ui.committees.senses import headline, senses
from hermit_core.ui.committees.steps import phase_three
from hermit_core.ui.committees.versus import against_hermit
from hermit_core.ui.committees.vocabulary import vocabulary_map
from hermit_core.ui.frame import page
from hermit_core.ui.sidebar import sidebar

VIEWS = {
    "Senses": senses,
    "Step by step": phase_three,
    "Map": vocabulary_map,
    "All committees": all_committees,
    "Against HERMIT": against_hermit,
    "Download": downloads,
}

with page("Committees"):
    lookup = committee_controls(sidebar(word=False, settings=False))
    with st.container(gap="xsmall"):
        headline(lookup)
    tabs = st.tabs(list(VIEWS), key="tab", on_change="rerun", bind="query-params")
    for tab, view in zip(tabs, VIEWS.values(), strict=True):
        if tab.open:
            with tab:
                view(lookup)
