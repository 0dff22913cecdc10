"""The corpus's words, the worst first."""

from collections.abc import Mapping

import streamlit as st

from hermit_core.analysis.diagnosis.ranking import CLEAR, Measures, word_clarity, word_scores, worst_first
from hermit_core.output.palette import GREY
from hermit_core.scoring.metrics.scores import TITLES, format_score, headline
from hermit_core.ui.controls import guarded, one_of
from hermit_core.ui.errors.case import Case
from hermit_core.ui.picker import clickable, pick
from hermit_core.ui.pictures import bar
from hermit_core.ui.progress import progress
from hermit_core.ui.scope import Scope
from hermit_core.ui.sidebar import choose_word
from hermit_core.ui.state import set_view, viewed
from hermit_core.ui.text import caption, html_text

_HEIGHT = 625
_MOST_WORDS = 500


def word_list(case: Case) -> None:
    run, scope = case.run, Scope(case.run, whole=True)
    head, body = st.container(gap="xxsmall"), st.container(key="errors-ranking", height=_HEIGHT, border=False)
    ranked: Mapping[str, float | None] = dict.fromkeys(sorted(run.words))
    with head:
        if _wanted(case):
            measures = _measures(case, scope)
            ranked = worst_first(measures, _measure_box(next(iter(measures.values()))))
            if run.target.word in ranked:
                caption(f"This word: {list(ranked).index(run.target.word) + 1:,} of {len(ranked):,}")
    numbers = {word: number for number, word in enumerate(run.words)}
    rows = "".join(
        f'<tr {pick(numbers[word], word == run.target.word)}><td title="{html_text(word)}"><bdi>{html_text(word)}</bdi>'
        f"</td><td>{'' if value is None else bar(value, 1, GREY, format_score('', value))}</td></tr>"
        for word, value in list(ranked.items())[:_MOST_WORDS]
    )
    with body:
        html = f'<table class="plain ranked-words"><tbody>{rows}</tbody></table>'
        clickable(html, "errors-words", lambda number: choose_word(run, list(numbers)[int(number)]), run.key("corpus"))
        if len(ranked) < len(run.words) or len(ranked) > _MOST_WORDS:
            caption(f"{min(len(ranked), _MOST_WORDS):,} of {len(run.words):,} words. The sidebar has them all.")


def _wanted(case: Case) -> bool:
    """A method that takes minutes over a corpus waits to be asked."""
    asked = case.run.params.method.name
    if not case.run.params.method.slow or (case.stored and case.marking):
        return True
    if viewed("ranked") != asked:
        st.button(
            f"Rank {len(case.run.words):,} words",
            on_click=guarded(set_view, "ranked", asked),
            help="This preset is slow, and the ranking runs it on every word.",
            width="stretch",
        )
    return viewed("ranked") == asked


def _measures(case: Case, scope: Scope) -> Measures:
    params, stored = case.run.params, case.stored
    if not (gold := scope.gold):
        words = scope.words(params)
        name = "clarity", params, stored and stored.id
        return scope.cached(name, lambda: word_clarity(words, params, stored.key if stored else None, progress))
    return scope.cached(
        ("word scores", stored.id if stored else params),
        lambda: word_scores(stored.key if stored else scope.key(params), gold.key, gold.graded),
    )


def _measure_box(known: Mapping[str, float]) -> str:
    names = [CLEAR]
    if CLEAR not in known:
        names = [name for name in headline("fuzzy_nmi" in known) if name != "senses"]
        names.insert(names.index("v_measure"), "geometric_mean")
    titles = {name: "Least clear" if name == CLEAR else f"By {TITLES[name]}" for name in names}
    hidden = {"label": "Rank the words by", "label_visibility": "collapsed"}
    return one_of(st.selectbox, "worst", titles, filter_mode=None, **hidden)
