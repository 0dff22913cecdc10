"""The settings in the state are always ones that can run, so that controls and address show what gave the result."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from hermit_core.base.errors import HermitError, UnavailableError
from hermit_core.senses.fallback import runnable
from hermit_core.senses.params import Params
from hermit_core.ui.notices import complain
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run
from hermit_core.ui.state import choose, current

_ready: set[tuple[str, str]] = set()
"""The methods and languages that are known to run here."""


def choose_preset(preset: str) -> None:
    """If its model then cannot be fetched, the settings go back to what they were."""
    before = current().params
    choose(params=Params.of(preset))
    st.session_state["settings before"] = before


def settle_method(run: Run) -> Run:
    before: Params | None = st.session_state.get("settings before")
    # A corpus that cannot be read is reported by whatever needs it.
    with suppress(HermitError):
        if (pair := (run.params.method.name, run.study.corpus.language)) not in _ready:
            try:
                params, notes = runnable(run.params, pair[1], before is not None, progress)
            except UnavailableError as error:
                params, notes = before or run.params, [str(error)]
            for note in notes:
                complain(note)
            if notes:
                choose(params=params)
            else:
                _ready.add(pair)
    st.session_state.pop("settings before", None)
    return replace(run, params=current().params)
