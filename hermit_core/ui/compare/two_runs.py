"""Two systems side by side, from the difference in their scores down to the contexts that moved."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import streamlit as st

from hermit_core.analysis.comparison.difference import difference_table, flows, word_changes
from hermit_core.analysis.diagnosis.placement import NO_ANSWER
from hermit_core.base.counting import adjusted_rand
from hermit_core.corpus.key import heaviest
from hermit_core.output.palette import colour
from hermit_core.output.scatter import Figure
from hermit_core.scoring.metrics.labelling import Labelling
from hermit_core.scoring.metrics.scores import TITLES, format_score
from hermit_core.senses.describe import describe_labels
from hermit_core.senses.gold import gold_names
from hermit_core.senses.methods import DEFAULT_PRESET, REFERENCE_PRESET
from hermit_core.ui.compare.ranking import evaluated
from hermit_core.ui.compare.systems import System, linked_system, system_tools, systems
from hermit_core.ui.concordance import concordance
from hermit_core.ui.controls import control
from hermit_core.ui.notices import complain
from hermit_core.ui.pins import CURRENT
from hermit_core.ui.plot import Pick, plot
from hermit_core.ui.scope import Scope
from hermit_core.ui.sidebar import choose_word
from hermit_core.ui.state import set_view, set_view_list, viewed, viewed_list
from hermit_core.ui.text import caption, heading, plot_text, table

_WORDS_AT_EACH_END = 5
_MOST_FLOWS = 60
_RANKED_BY = "ari"

Flows = Mapping[tuple[str, str], list[int]]


def two_runs(scope: Scope) -> None:
    offered = systems(scope)
    likely = [*(name for name in reversed(offered) if offered[name].pinned), REFERENCE_PRESET, DEFAULT_PRESET]
    other = next(name for name in likely if offered[name].params != scope.run.params)
    with st.container(key="compare-pair", horizontal=True, vertical_alignment="center"):
        first = _system_box("from", offered, other)
        st.html("→", width="content")
        second = _system_box("to", offered, CURRENT)
        system_tools(scope, offered)
    if scope.run.sampled:
        caption(f"Compared on {scope.title}.")
    _scores(scope, first, second)
    _contexts(Scope(scope.run, whole=False), first, second)


def _system_box(side: str, offered: Mapping[str, System], default: str) -> System:
    """Once it has been shown, the choice stays until the visitor changes it."""
    name = viewed(side, default)
    if name not in offered:
        if linked := linked_system(name):
            offered = {**offered, name: linked}
        else:
            complain("A key of this pair is not here: it is private to its owner, or it has been removed.")
            name = default
    set_view(side, name)

    def take(chosen: str) -> None:
        if (params := offered[chosen].params) and params.method.require:
            params.method.require()
        set_view(side, chosen)

    titles = {key: CURRENT if key == CURRENT else system.title for key, system in offered.items()}
    hidden = {"label": side.capitalize(), "label_visibility": "collapsed"}
    control(st.selectbox, side, name, take, options=list(titles), format_func=titles.get, **hidden)
    return offered[name]


def _scores(scope: Scope, first: System, second: System) -> None:
    if not scope.gold:
        caption("Gold labels would add the difference in each score, and the words that gained and lost most.")
        return
    gold = scope.gold.key
    before, after = (evaluated(scope, system, gold) for system in (first, second))
    several = len(gold.words) > 1
    left, right = st.columns([5, 4]) if several else (st.container(), None)
    with left:
        header, *rows = difference_table((first.title, second.title), before, after)
        table(header, rows)
        caption(
            "The interval is from a paired bootstrap over words. One that spans 0 leaves the order open."
            if several
            else "An interval needs several words."
        )
    if right:
        with right:
            changes = word_changes(before.words, after.words, _RANKED_BY)
            follow = partial(_follow_word, scope)
            plot(_changes_figure(changes), "word-changes", 235, name="word-changes", on_pick=follow)


def _follow_word(scope: Scope, pick: Pick) -> None:
    if pick.data:
        choose_word(scope.run, pick.data[0])


def _contexts(scope: Scope, first: System, second: System) -> None:
    contexts = scope.run.contexts
    before, after = (_named_senses(scope, system) for system in (first, second))
    moved = flows(before, after)
    shown = dict(list(moved.items())[:_MOST_FLOWS])
    agreement = adjusted_rand(np.array(before), np.array(after))
    title = st.container(horizontal=True, vertical_alignment="bottom")
    with title.container(width="content"):
        heading(f"Where the contexts of “{contexts.word}” go")
    with title:
        caption(
            f"The two agree with an ARI of {format_score('ari', agreement)}. Click a band to read it."
            + (f" The largest {len(shown)} of {len(moved):,} bands are drawn." if len(shown) < len(moved) else "")
        )
    left, right = st.columns([4, 5])
    height = max(310, 26 * max(len(set(side)) for side in zip(*shown, strict=True)))
    with left:
        plot(_flows_figure(shown), "flows", height, name="flows", on_pick=_choose_band)
    source, target = next((band for band in moved if list(band) == viewed_list("band")), next(iter(moved)))
    with right:
        caption(f"{len(moved[source, target]):,} of {len(contexts):,} contexts go from “{source}” to “{target}”.")
        gold = gold_names(contexts)
        concordance(
            contexts, moved[source, target], "flow-lines", {"Gold": gold} if any(gold) else None, height=height - 60
        )


def _choose_band(pick: Pick) -> None:
    if pick.data and pick.data[0]:
        set_view_list("band", pick.data[0])


def _named_senses(scope: Scope, system: System) -> list[str]:
    """For each context its sense under the system, as a number or label with the words that set it apart."""
    run = scope.run

    def name() -> list[str]:
        contexts = run.contexts
        given = system.key(scope).answers.get(contexts.word, {})
        answers = [given.get(instance, {}) for instance in contexts.ids]
        labels = Labelling.from_answers(answers).best
        words = {found.sense: found.name for found in describe_labels(contexts, run.fit.vectors, labels, 0)}
        return [
            f"{heaviest(answer).removeprefix(f'{contexts.word}.')}: {words[label]}" if answer else NO_ANSWER
            for answer, label in zip(answers, labels.tolist(), strict=True)
        ]

    return scope.cached(("named senses", system.identity, run.params.fit_key), name)


def _changes_figure(changes: Mapping[str, float]) -> Figure:
    words = list(changes)
    words = list(dict.fromkeys(words[:_WORDS_AT_EACH_END] + words[-_WORDS_AT_EACH_END:]))
    values = 100 * np.array([changes[word] for word in words])
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "customdata": words,
        "hovertemplate": "%{x:+.1f}<extra></extra>",
    }
    bars["marker"] = {"color": [colour(0 if value >= 0 else 4) for value in values]}
    layout = {
        "xaxis": {"title": {"text": f"Largest gains and losses in {TITLES[_RANKED_BY]}. Click a word."}},
        "yaxis": {"tickvals": list(range(len(words))), "ticktext": [*map(plot_text, words)], "autorange": "reversed"},
        **{"margin": {"t": 4}, "dragmode": False, "hovermode": "y"},
    }
    return {"data": [bars], "layout": layout}


def _flows_figure(moved: Flows) -> Figure:
    nodes = list(dict.fromkeys((side, pair[side]) for side in (0, 1) for pair in moved))
    sources, targets = ([nodes.index((side, pair[side])) for pair in moved] for side in (0, 1))
    sankey = {
        "type": "sankey",
        "arrangement": "fixed",
        "valueformat": ",d",
        "textfont": {"size": 12, "shadow": "none"},
        "node": {
            "label": [plot_text(name) for _, name in nodes],
            "color": [colour(-1 if side else slot) for slot, (side, _) in enumerate(nodes)],
            **{"pad": 12, "thickness": 10, "line": {"width": 0}},
        },
        "link": {
            **{"source": sources, "target": targets, "value": [len(rows) for rows in moved.values()]},
            **{"customdata": list(moved), "color": [f"{colour(source)}55" for source in sources]},
        },
    }
    return {"data": [sankey], "layout": {"margin": {"t": 8}}}
