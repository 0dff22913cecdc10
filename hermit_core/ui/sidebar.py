"""The controls that the pages share."""

from contextlib import suppress

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.ui.choice import choose, complain, current
from hermit_core.ui.controls import control
from hermit_core.ui.run import Run
from hermit_core.ui.settings import settings_controls
from hermit_core.ui.source import Source
from hermit_core.ui.sources import sources


def sidebar(word: bool = True, settings: bool = True) -> Run:
    offered = _settle_corpus()
    with st.sidebar:
        control(
            st.selectbox,
            "corpus",
            current().corpus,
            lambda key: choose(corpus=key),
            label="Corpus",
            options=list(offered),
            format_func=_titles(offered).get,
            help="The text to look in. Add your own on the Corpus page.",
        )
        word_place, settings_place = st.container(), st.container()
    run = _settle_word(offered[current().corpus])
    if word:
        with word_place:
            _word_box(run)
    if settings:
        with settings_place:
            settings_controls(run, one_word=word)
    return run


def current_run() -> Run:
    """The visitor's choice, without the controls."""
    return _settle_word(_settle_corpus()[current().corpus])


def _settle_corpus() -> dict[str, Source]:
    wanted = current().corpus
    offered = sources(wanted)
    if wanted not in offered:
        if wanted:
            complain("That corpus is not here: it is private to its owner, or it has been deleted.")
        choose(corpus=next(iter(offered)), target=None if wanted else current().target)
    return offered


def _settle_word(source: Source) -> Run:
    choice = current()
    run = Run(source, choice.target, choice.params)
    if not choice.target.word:
        # A corpus that cannot be read is reported by whatever needs it.
        with suppress(HermitError):
            choose(target=source.target(source.first_word or next(iter(run.words), "")))
    return Run(source, current().target, choice.params)


def _titles(offered: dict[str, Source]) -> dict[str, str]:
    """Streamlit tells options apart by their titles."""
    titles: dict[str, str] = {}
    for number, (key, source) in enumerate(offered.items(), 1):
        titles[key] = f"{source.title} ({number})" if source.title in titles.values() else source.title
    return titles


def _word_box(run: Run) -> None:
    def take(word: str | None) -> None:
        choose(target=run.source.target((word or "").strip()))

    word, named = run.target.word, run.cached("sorted words", lambda: sorted(run.words), "corpus")
    if not named:
        hint = "The word or phrase to study. Its inflected forms are found too."
        control(st.text_input, "typed word", word, take, label="Word", placeholder="Type a word", help=hint)
        return
    control(
        st.selectbox,
        "word",
        word,
        take,
        label="Word",
        options=named if word in run.words else [word, *named],
        accept_new_options=True,
        help="Pick one of the corpus's own words, or type any word or phrase that occurs in it.",
    )
