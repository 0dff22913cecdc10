"""The lesson's sentences and settings. They stand in the address bar, so that a link shows a class the same picture."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from hermit_core.analysis.lesson import PARAMS, SENTENCES, WORD, Lesson, borrowed_sentences, read_sentences
from hermit_core.base.errors import HermitError
from hermit_core.senses.methods import SETTINGS
from hermit_core.senses.params import Params
from hermit_core.ui.address import LESSON_PREFIX
from hermit_core.ui.controls import control, guarded
from hermit_core.ui.frame import plain_errors
from hermit_core.ui.notices import complain
from hermit_core.ui.sidebar import current_run
from hermit_core.ui.state import set_view, viewed
from hermit_core.ui.text import caption

_TWENTIETHS = tuple(step / 20 for step in range(21))
_STOPS: dict[str, tuple[float, ...]] = {
    "window": tuple(range(1, 9)),
    "threshold": _TWENTIETHS,
    "merge_threshold": _TWENTIETHS,
    "max_senses": tuple(range(1, 16)),
    "dimensions": (20, 50, 100, 200, 500, 1000, 5000),
}


@dataclass(frozen=True)
class Setup:
    word: str = WORD
    sentences: str = SENTENCES
    params: Params = PARAMS

    def lesson(self) -> Lesson:
        return Lesson(read_sentences(self.sentences, self.word), self.params)

    def query(self) -> dict[str, str]:
        settings = {name: str(getattr(self.params, name)) for name in _STOPS}
        return {"word": self.word, "sentences": self.sentences, **settings}


def sidebar() -> Lesson:
    setup = _setup()
    try:
        lesson = setup.lesson()
    except HermitError as error:
        complain(f"{error} The link's sentences were left out.")
        setup = Setup(params=setup.params)
        lesson = setup.lesson()
    _keep(setup)
    with st.sidebar:
        caption("This is the real engine. Change anything, and every step follows.")
        if st.button("Edit the sentences", icon=":material/edit:", width="stretch"):
            _editor()
        for name, stops in _STOPS.items():
            about = {"label": SETTINGS[name].label, "help": SETTINGS[name].help, "options": stops}
            form = "±{}" if name == "window" else "{:,g}"
            value = getattr(setup.params, name)
            control(st.select_slider, f"lesson {name}", value, _setter(name), format_func=form.format, **about)
        st.button("Start afresh", on_click=guarded(_keep, Setup()), disabled=setup == Setup(), width="stretch")
    return lesson


def _keep(setup: Setup) -> None:
    if setup.word != _setup().word:
        set_view(f"{LESSON_PREFIX}new", None)
    usual = Setup().query()
    for name, text in setup.query().items():
        set_view(LESSON_PREFIX + name, None if text == usual[name] else text)


def _setter(name: str) -> Callable[[Any], None]:
    return lambda value: _keep(replace(_setup(), params=_setup().params.changed(**{name: value})))


def _setup() -> Setup:
    asked = {name: viewed(LESSON_PREFIX + name, usual) for name, usual in Setup().query().items()}
    settings: dict[str, Any] = {}
    for name, stops in _STOPS.items():
        with suppress(ValueError):
            settings[name] = stops[stops.index(float(asked[name]))]
    return Setup(asked["word"], asked["sentences"], PARAMS.changed(**settings))


@st.dialog("The lesson's sentences", width="medium")
def _editor() -> None:
    setup = _setup()
    with st.form("lesson-editor", border=False):
        word = st.text_input("Word", setup.word)
        hint = "One sentence a line. A gold sense and a bar before it are optional: only the scores use them."
        sentences = st.text_area(hint, setup.sentences, height=330)
        with st.container(horizontal=True):
            typed = st.form_submit_button("Use these", type="primary")
            borrowed = st.form_submit_button(
                "Take a dozen from my corpus", help="Of the word that the other pages are on. They go into the link."
            )
    with plain_errors():
        if borrowed:
            word, sentences = borrowed_sentences(current_run().contexts)
        if typed or borrowed:
            changed = replace(setup, word=word.strip(), sentences=sentences)
            changed.lesson()
            _keep(changed)
            st.rerun()
