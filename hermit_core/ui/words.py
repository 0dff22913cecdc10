"""One name for each word. Corrections, gold senses and forms all hang on the name, however the word was typed."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.text.forms import lemma_of, split_name
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.run import Run
from hermit_core.ui.source import Source


def known_name(run: Run, typed: str) -> str:
    """The word as the corpus, its gold key or the visitor's saved work has it: `mouse` for `Mouse` and `mice`."""
    typed, language = typed.strip(), run.study.corpus.language
    if not typed or typed in run.words:
        return typed
    given = [*run.words, *(run.study.gold.words if run.study.gold else ())]
    names = run.cached("names", lambda: _by_lemma(given, language), "corpus").get(lemma(typed, language), [])
    word_class = split_name(typed)[1]
    if fitting := [name for name in names if not word_class or split_name(name)[1] in ("", word_class)]:
        # Between `bank.n` and `bank.v` the visitor must choose.
        return fitting[0] if len(fitting) == 1 else typed
    saved = _saved_words(run.source)
    alike = (name for name in saved if same_word(name, typed, language))
    return typed if typed in saved else next(alike, typed)


def same_word(first: str, second: str, language: str) -> bool:
    return lemma(first, language) == lemma(second, language) and split_name(first)[1] == split_name(second)[1]


def lemma(word: str, language: str) -> str:
    return " ".join(lemma_of(part, language) for part in split_name(word)[0].split())


def target_of(run: Run, typed: str) -> Target:
    """A word under its known name, with the forms that were last given to it."""
    word = known_name(run, typed)
    return last_forms(run.source, word) or Target(word)


def last_forms(source: Source, word: str) -> Target | None:
    """The owner's are in the workspace. Another visitor's last for the visit."""
    own: Target | None = None if source.owned else st.session_state.get("forms", {}).get((source.key, word))
    saved = source.targets.get(word)
    return own or (saved and replace(saved, word=word))


def remember_forms(source: Source, target: Target) -> None:
    st.session_state["forms"] = {**st.session_state.get("forms", {}), (source.key, target.word): target}


def _by_lemma(names: Iterable[str], language: str) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        grouped.setdefault(lemma(name, language), []).append(name)
    return grouped


def _saved_words(source: Source) -> list[str]:
    words: list[str] = []
    # The sidebar reports a workspace that cannot be opened.
    with suppress(HermitError):
        words = [saved.word for saved in workspace().inventories.all() if saved.corpus == source.key and saved.open]
    return [*words, *source.targets]
