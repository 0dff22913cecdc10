"""The table of results."""

from collections.abc import Hashable, Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.analysis.comparison.table import ResultsTable, answered_words
from hermit_core.base.errors import HermitError
from hermit_core.base.wording import counted
from hermit_core.corpus.key import Key, Splits
from hermit_core.output.export import csv_bytes
from hermit_core.scoring.evaluation import Evaluation, evaluate
from hermit_core.scoring.metrics.scores import SUPERVISED_SCORES, TITLES, format_score, group_title
from hermit_core.senses.methods import PRESETS
from hermit_core.ui.compare.grid import needs_gold
from hermit_core.ui.compare.splits import splits_button
from hermit_core.ui.compare.systems import System, system_tools, systems
from hermit_core.ui.compare.views import switch
from hermit_core.ui.controls import control, download, one_of, some_of
from hermit_core.ui.pins import CURRENT
from hermit_core.ui.progress import progress
from hermit_core.ui.scope import Scope
from hermit_core.ui.state import set_view, viewed
from hermit_core.ui.text import caption, message, table


def ranking(scope: Scope) -> None:
    if not scope.gold:
        needs_gold("A table of results")
        return
    gold, offered = scope.gold.key, systems(scope)
    quick = tuple(name for name, params in PRESETS.items() if not params.method.slow)
    with st.container(horizontal=True, vertical_alignment="center"):
        presets = some_of(
            "presets", list(PRESETS), quick, label="Presets", placeholder="Presets", label_visibility="collapsed"
        )
        system_tools(scope, offered)
        splits_name, splits = splits_button(scope)
    chosen = {system.title: system for name, system in offered.items() if system.pinned or name in (CURRENT, *presets)}
    keys = _keys(scope, chosen)
    if not keys:
        return
    tools = st.container(horizontal=True, vertical_alignment="center")
    shared = answered_words(keys.values(), gold)
    if 0 < len(shared) < len(gold.words) and _only_shared(len(shared)):
        gold = gold.only(shared)
    results = ResultsTable({name: evaluated(scope, chosen[name], gold, splits_name, splits) for name in keys})
    _show(results, tools)


def evaluated(
    scope: Scope, system: System, gold: Key, splits_name: Hashable = None, splits: Splits | None = None
) -> Evaluation:
    key, graded, seed = system.key(scope), bool(scope.gold and scope.gold.graded), scope.run.params.seed
    name = ("evaluation", system.identity, gold.words, splits_name, seed)
    return scope.cached(name, lambda: evaluate(key, gold, splits, graded, seed))


def _keys(scope: Scope, chosen: Mapping[str, System]) -> dict[str, Key]:
    """A system that cannot run here leaves the others their table."""
    keys = {}
    for done, (name, system) in enumerate(chosen.items()):
        progress("Running the systems", done, len(chosen))
        try:
            keys[name] = system.key(scope)
        except HermitError as error:
            message(f"{name} is left out. {error}", "warning")
    return keys


def _only_shared(count: int) -> bool:
    ticked = viewed("answered") == "by-all"
    control(
        st.checkbox,
        "answered",
        ticked,
        lambda on: set_view("answered", "by-all" if on else None),
        label=f"Only the {count:,} words that every key answers",
        help="The official rule scores a key on every gold word, and takes a word with no answers as one cluster.",
    )
    return ticked


def _show(results: ResultsTable, tools: DeltaGenerator) -> None:
    names = results.ranked_scores
    with tools:
        group = "all"
        if len(results.groups) > 2:
            group = switch("class", {group: group_title(group) for group in results.groups})
        titles = {name: f"Rank by {TITLES[name]}" for name in names}
        order = one_of(
            st.selectbox, "rank", titles, "geometric_mean", label="Rank by", label_visibility="collapsed", width=210
        )
        st.space("stretch")
        download("CSV", lambda: csv_bytes(results.columns()), "results.csv")
        download("LaTeX", results.to_latex, "results.tex")

    scores = results.scores(group)
    columns, starred = [*names, "senses"], SUPERVISED_SCORES if results.unofficial else ()
    table(
        [
            "Rank",
            "System",
            *(f"{TITLES[name]}*" if name in starred else TITLES[name] for name in columns),
            "Answered",
        ],
        (
            [
                rank,
                system,
                *(format_score(name, getattr(scores[system], name)) for name in columns),
                f"{results.answered(system, group):.1%}",
            ]
            for system, rank in results.ranks(group, order).items()
        ),
    )
    size = next(iter(scores.values()))
    caption(
        f"Scores in %, on {counted(size.words, 'word')} with {size.instances:,} gold instances. "
        "SR is supervised recall"
        + (". * Unofficial: its splits were drawn at random." if results.unofficial else ", on the loaded splits.")
    )
