"""Committees: which groups of words does this word belong to?"""

import streamlit as st

from hermit_core.ui.committees.controls import committee_controls
from hermit_core.ui.committees.listing import all_committees, downloads
from hermit_core.ui.committees.senses import headline, senses
from hermit_core.ui.committees.steps import phase_three
from hermit_core.ui.committees.versus import against_hermit
from hermit_core.ui.committees.vocabulary import vocabulary_map
from hermit_core.ui.controls import open_tab
from hermit_core.ui.frame import page

VIEWS = {
    "Senses": senses,
    "Step by step": phase_three,
    "Map": vocabulary_map,
    "All committees": all_committees,
    "Against HERMIT": against_hermit,
    "Download": downloads,
}

with page("Committees"):
    lookup = committee_controls()
    with st.container(gap="xsmall"):
        headline(lookup)
    view, place = open_tab("tab", {title: title for title in VIEWS})
    with place:
        VIEWS[view](lookup)
