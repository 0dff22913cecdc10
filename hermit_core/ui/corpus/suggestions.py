"""Words to start from, in running text."""

from functools import partial
from typing import cast

from hermit_core.corpus.corpus import Corpus
from hermit_core.corpus.text.suggestions import suggest_words
from hermit_core.ui.picker import clickable
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run
from hermit_core.ui.sidebar import choose_word
from hermit_core.ui.text import caption, heading, html_text


def suggestions(run: Run) -> None:
    words = run.cached("suggestions", lambda: suggest_words(cast(Corpus, run.study.corpus), progress), "corpus")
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
    clickable(f'<div class="suggestions">{table}</div>', "suggestions", partial(choose_word, run), run.key("corpus"))
