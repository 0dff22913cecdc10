"""How a word was found: its forms, its parts of speech, and the instances that lack it."""

from collections import Counter
from dataclasses import replace

import numpy as np
import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.base.wording import abridged, counted
from hermit_core.corpus.contexts import Contexts, Target
from hermit_core.corpus.text.lemmas import WORD_CLASSES
from hermit_core.corpus.text.occurrences import form_key
from hermit_core.corpus.text.parser import installed_model
from hermit_core.corpus.text.targets import form_counts
from hermit_core.inventory.workspace.corpora import StoredCorpus
from hermit_core.ui.address import go
from hermit_core.ui.concordance import concordance
from hermit_core.ui.controls import control, guarded, open_tab
from hermit_core.ui.corpus.corrections import without_options
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.run import Run
from hermit_core.ui.state import choose
from hermit_core.ui.text import caption, heading, message
from hermit_core.ui.words import remember_forms


def word_check(run: Run, stored: StoredCorpus | None) -> None:
    def change(target: Target) -> None:
        if stored:
            workspace().corpora.change(stored, targets={**stored.targets, target.word: target})
        remember_forms(run.source, target)
        choose(target=target)

    target = run.target
    contexts, complaint = _contexts(run, target)
    with st.container(horizontal=True, vertical_alignment="center"):
        heading(f"{counted(len(contexts), 'context')} of {target.word}" if contexts else target.word)
        if contexts:
            st.button("See its senses", type="primary", on_click=guarded(go, "Explore"))
    # Dropped forms and other parts of speech are counted too, so that they can be taken back.
    widest, _ = _contexts(run, Target(target.word, target.add_forms))
    forms = run.cached(("forms", target.word, target.add_forms), lambda: _forms(widest), "corpus")
    tags = run.cached(("tags", target.word, target.add_forms), lambda: _tags(widest), "corpus")
    added, dropped = (list(map(form_key, given)) for given in (target.add_forms, target.drop_forms))
    offered = list(dict.fromkeys([*(form for form, _ in forms.most_common()), *added]))
    similar = Counter(widest.similar_forms if widest else {})
    titles = {form: f"{form} ({forms[form] or similar[form]:,})" for form in (*offered, *similar)}
    untaken = [form for form, _ in similar.most_common() if form not in offered]

    def take_forms(kept: list[str]) -> None:
        kept = list(filter(None, map(form_key, kept)))
        add = tuple(form for form in kept if form in added or form not in offered)
        drop = tuple(form for form in offered if form not in kept and form not in added)
        change(replace(target, add_forms=add, drop_forms=drop))

    with st.container(horizontal=True):
        control(
            st.multiselect,
            "forms",
            [form for form in offered if form not in dropped],
            take_forms,
            label="Forms that matched",
            options=offered + untaken,
            format_func=lambda form: titles.get(form, form),
            accept_new_options=True,
            placeholder="Type a form",
            help="Remove a form that is not this word, or choose or type one that is missing.",
        )
        if tags or (widest and installed_model(widest.language)):
            control(
                st.selectbox,
                "pos",
                target.pos or "",
                lambda pos: change(replace(target, pos=pos or None)),
                label="Part of speech",
                options=list(
                    dict.fromkeys(["", *([tag for tag, _ in tags.most_common()] or WORD_CLASSES), target.pos or ""])
                ),
                format_func=lambda tag: f"{tag} ({tags[tag]:,})" if tags[tag] else tag or "Any",
                help="Keep only the uses that the corpus, or else spaCy, tags this way.",
                width=170,
            )
    if untaken:
        caption(f"Similar forms that were not taken: {abridged([titles[form] for form in untaken])}.")
    if contexts:
        _lines(contexts)
    else:
        message(complaint, "warning")


def _contexts(run: Run, target: Target) -> tuple[Contexts | None, str]:
    def find() -> tuple[Contexts | None, str]:
        try:
            with replace(run, target=target).explaining_absence():
                return run.study.contexts(target), ""
        except HermitError as error:
            return None, without_options(str(error))

    return run.cached(("contexts", target), find, "corpus")


def _forms(contexts: Contexts | None) -> Counter[str]:
    return form_counts(contexts) if contexts else Counter()


def _tags(contexts: Contexts | None) -> Counter[str]:
    if not contexts:
        return Counter()
    if "pos" in contexts.passages.tags:
        return Counter(filter(None, contexts.passages.tags["pos"][contexts.target_tokens[contexts.found, 0]]))
    return Counter(filter(None, next((tags for name, tags in contexts.metadata.items() if name.lower() == "pos"), ())))


def _lines(contexts: Contexts) -> None:
    columns = {"Id": contexts.ids}
    if contexts.has_gold:
        columns["Gold"] = np.array([gold if isinstance(gold, str) else " ".join(gold) for gold in contexts.gold])
    varied = ((name, column) for name, column in contexts.metadata.items() if (column != column[0]).any())
    columns |= dict(list(varied)[:2])
    if not contexts.instance.any():
        concordance(contexts, np.arange(len(contexts)), "corpus-lines", columns, height=200)
        return
    missing = np.flatnonzero(~contexts.found)
    tab, place = open_tab("found", {"yes": "Contexts", "no": f"Target not found: {len(missing):,}"})
    with place:
        if tab == "yes":
            concordance(contexts, np.flatnonzero(contexts.found), "corpus-lines", columns, height=230)
        elif len(missing):
            caption("These still get a sense, from their whole sentence. If you see the word in one, add its form.")
            concordance(contexts, missing, "corpus-missing", columns, height=200)
        else:
            caption("The target was found in every context.")
