"""Words to start from, in running text."""

from typing import cast

import streamlit as st

from hermit_core.corpus.corpus import Corpus
from hermit_core.corpus.text.suggestions import suggest_words
from hermit_core.ui.choice import choose
from hermit_core.ui.picker import picked, picker
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run
from hermit_core.ui.text import caption, heading, html_text

_KEY = "suggestions"


def suggestions(run: Run) -> None:
    words = run.cached("suggestions", lambda: suggest_words(cast(Corpus, run.study.corpus), progress), "corpus")
    revision = str(hash(run.subject))
    if chosen := [word.word for word in words if word.word in picked(_KEY, revision) and word.word != run.target.word]:
        choose(target=run.source.target(chosen[0]))
        st.session_state.pop(_KEY)
        st.rerun()
    heading("Words to start from")
    if not words:
        caption("No content word is frequent enough to suggest. Type a word in the sidebar.")
        return
    caption("Frequent words, those whose contexts fall most clearly into two groups first. Click one.")
    clearest = words[0].clarity or 1
    rows = "".join(
        f'<tr data-pick="{html_text(word.word)}"><th><bdi>{html_text(word.word)}</bdi></th>'
        f'<td><span class="clarity" style="width:{word.clarity / clearest:.0%}"></span></td>'
        + "".join(f'<td dir="auto">{html_text(", ".join(side))}</td>' for side in word.sides)
        + "</tr>"
        for word in words
    )
    head = "".join(f"<th>{title}</th>" for title in ("Word", "Clarity", "One group", "The other"))
    table = f'<table class="plain"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'
    picker(f'<div class="suggestions">{table}</div>', _KEY, revision)
