"""The controls that the pages share."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.corpus.contexts import Target
from hermit_core.ui.background import at_once
from hermit_core.ui.controls import control
from hermit_core.ui.fallback import settle_method
from hermit_core.ui.notices import complain, tell
from hermit_core.ui.run import Run
from hermit_core.ui.settings import settings_controls
from hermit_core.ui.source import Source
from hermit_core.ui.sources import sources
from hermit_core.ui.state import choose, current, spell_out
from hermit_core.ui.words import known_name, remember_forms, target_of


def sidebar(settings: bool = True) -> Run:
    run = corpus_box()
    with st.sidebar:
        _word_box(run)
    if not settings:
        return run
    run = at_once(settle_method(run))
    with st.sidebar:
        settings_controls(run)
    return run


def corpus_box() -> Run:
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
    return _settle_word(offered[current().corpus])


def current_run() -> Run:
    """The visitor's choice, without the controls."""
    return _settle_word(_settle_corpus()[current().corpus])


def choose_word(run: Run, typed: str | None) -> None:
    choose(target=target_of(run, typed or ""))


def _word_box(run: Run) -> None:
    def take(typed: str | None) -> None:
        choose_word(run, typed)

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


def _settle_corpus() -> dict[str, Source]:
    wanted = current().corpus
    offered = sources(wanted)
    if not wanted:
        spell_out(replace(current(), corpus=next(iter(offered))))
    elif wanted not in offered:
        complain("That corpus is not here: it is private to its owner, or it has been deleted.")
        choose(corpus=next(iter(offered)))
    return offered


def _settle_word(source: Source) -> Run:
    """The word gets its known name. In the visitor's own corpus it gets its saved forms, whatever the address says."""
    asked = current().target
    run = Run(source, asked, current().params)
    # A corpus that cannot be read is reported by whatever needs it.
    with suppress(HermitError):
        if not asked.word:
            target = target_of(run, source.first_word or next(iter(run.words), ""))
        else:
            target = replace(asked, word=known_name(run, asked.word))
        spell_out(replace(current(), target=target))
        if source.owned and source.targets.get(target.word, target) != target:
            if target != Target(target.word):
                tell(f"This address has older forms of “{target.word}”. The ones that you saved are used.")
            spell_out(replace(current(), target=source.targets[target.word]))
        elif target != Target(target.word):
            remember_forms(source, target)
    return replace(run, target=current().target)


def _titles(offered: dict[str, Source]) -> dict[str, str]:
    """Streamlit tells options apart by their titles."""
    titles: dict[str, str] = {}
    for number, (key, source) in enumerate(offered.items(), 1):
        titles[key] = f"{source.title} ({number})" if source.title in titles.values() else source.title
    return titles
