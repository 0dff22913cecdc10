"""CBC against HERMIT on the same contexts."""

from dataclasses import replace

import numpy as np
import streamlit as st

from hermit_core.senses.methods.hermit import PRESET as HERMIT_PRESET
from hermit_core.senses.params import Params
from hermit_core.ui.committees.lookup import Lookup
from hermit_core.ui.frame import go, plain_errors
from hermit_core.ui.text import caption, table


def against_hermit(lookup: Lookup) -> None:
    with plain_errors():
        both = lookup.thesaurus.params, Params.of(HERMIT_PRESET.name)
        cbc, hermit = (replace(lookup.run, params=params) for params in both)
        together = np.zeros((hermit.senses.count, cbc.senses.count), int)
        np.add.at(together, (hermit.senses.labels, cbc.senses.labels), 1)
        with st.container(horizontal=True):
            for name, run in (("CBC", cbc), ("HERMIT", hermit)):
                if st.button(f"Open {name}'s senses in Explore"):
                    go("Explore", params=run.params)
        caption(
            f"The {len(cbc.contexts):,} contexts in “{cbc.source.title}”, by HERMIT's sense and by CBC's. "
            + " ".join(cbc.fit.notes)
        )
        header = ["HERMIT's sense", *(f"CBC {sense.sense + 1}: {sense.name}" for sense in cbc.senses.descriptions)]
        columns = [sense.sense for sense in cbc.senses.descriptions]
        table(header, ([f"{s.sense + 1} {s.name}", *together[s.sense, columns]] for s in hermit.senses.descriptions))
