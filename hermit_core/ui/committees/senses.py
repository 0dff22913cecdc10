"""A word's senses as cards, beside its most similar words."""

import numpy as np
import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.base.wording import counted
from hermit_core.output.palette import colour
from hermit_core.senses.committees.counts import WORD_CLASSES
from hermit_core.senses.committees.examples import fitting_examples
from hermit_core.senses.committees.grouping import CommitteeSense
from hermit_core.senses.committees.space import examples
from hermit_core.ui.committees.lookup import Lookup
from hermit_core.ui.picker import clickable
from hermit_core.ui.progress import progress
from hermit_core.ui.text import caption, chip, heading, html_text, marked, message

_MOST_CONTEXTS = 500
_CANDIDATES, _EXAMPLES, _EXAMPLE_WINDOW = 20, 3, 9
_FEATURES, _SIMILAR = 8, 18


def headline(lookup: Lookup) -> None:
    grouping, count = lookup.grouping, len(lookup.senses)
    heading(f"{lookup.entry.word}: {counted(count, 'sense')}")
    others = [entry.word for entry in lookup.thesaurus.counts.look_up(lookup.lemma) if entry != lookup.entry]
    caption(
        f"{len(grouping.committees):,} committees of {grouping.eligible:,} {WORD_CLASSES[lookup.entry.word_class]}, "
        f"from {lookup.thesaurus.counts.description}." + (f" Also counted: {', '.join(others)}." if others else "")
    )
    if warning := lookup.thesaurus.caution(lookup.entry.word):
        message(warning, "warning")


def senses(lookup: Lookup) -> None:
    cards, similar = st.columns((3, 1), gap="medium")
    with similar:
        _similar_words(lookup)
    with cards:
        if not lookup.senses:
            message("No committee is similar enough to this word. A lower sense threshold may find one.")
            return
        lines, remark = _examples(lookup)
        st.html("".join(_card(number, *pair) for number, pair in enumerate(zip(lookup.senses, lines, strict=True))))
        caption(remark)


def _card(number: int, sense: CommitteeSense, lines: list[str]) -> str:
    name = chip(f"{number + 1}  {', '.join(sense.members)}", colour(number))
    features = "".join(f"<bdi>{html_text(feature)}</bdi>" for feature in sense.features[:_FEATURES])
    return (
        f'<section class="committee"><header><b>{name}</b><span>similarity {sense.similarity:.2f}</span></header>'
        f'<div class="shared">{features}</div>{"".join(f"<p>{line}</p>" for line in lines)}</section>'
    )


def _examples(lookup: Lookup) -> tuple[list[list[str]], str]:
    """Each sense's most typical contexts as HTML, and a line that says where they are from."""
    run = lookup.run
    try:
        contexts = run.cached(("contexts", run.target), lambda: run.study.contexts(run.target), "corpus")
    except HermitError:
        return [[] for _ in lookup.senses], f"“{run.source.title}” has no contexts of this word to show."
    contexts = contexts.take(np.arange(0, len(contexts), len(contexts) // _MOST_CONTEXTS + 1))

    def find() -> list[list[str]]:
        candidates = examples(lookup.context_space.encode(contexts), lookup.centroids, _CANDIDATES)
        fitting = fitting_examples(contexts, candidates, [sense.members for sense in lookup.senses], progress)
        return [[marked(*parts) for parts in contexts.excerpts(rows[:_EXAMPLES], _EXAMPLE_WINDOW)] for rows in fitting]

    # An encoder that cannot be fetched is tried once in a visit.
    failure = f"no encoder for {contexts.language}"
    if failure not in st.session_state:
        try:
            name = "examples", run.target, lookup.key, lookup.entry.word, lookup.thesaurus.params
            remark = f"Each committee has its shared features, and any contexts in “{run.source.title}” that fit it."
            return run.cached(name, find, "corpus"), remark
        except HermitError as error:
            st.session_state[failure] = f"No context is shown, since none can be checked for its sense. {error}"
    return [[] for _ in lookup.senses], st.session_state[failure]


def _similar_words(lookup: Lookup) -> None:
    words = lookup.grouping.space.words
    rows = "".join(
        f'<tr data-pick="{row}"><td><bdi>{html_text(words[row])}</bdi></td><td>{cosine:.2f}</td></tr>'
        for row, cosine in lookup.grouping.similar(lookup.entry.row, _SIMILAR)
    )
    head = "<thead><tr><th>Most similar words</th><th>Cosine</th></tr></thead>"
    html = f'<table class="plain">{head}<tbody>{rows}</tbody></table>'
    clickable(html, "similar", lambda row: lookup.go_to(int(row)), lookup.space_key)
