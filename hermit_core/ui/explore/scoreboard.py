"""The word, and how well its senses match the gold."""

import streamlit as st

from hermit_core.base.wording import counted
from hermit_core.scoring.metrics.scores import TITLES, Scores, format_score, main_scores
from hermit_core.ui.explore.scene import Scene
from hermit_core.ui.keep.editor import Editor
from hermit_core.ui.text import html_text

_HELP = {
    "senses": "How many senses were found.",
    "fuzzy_nmi": "How much the graded senses tell of the graded gold. It favours many senses.",
    "fuzzy_bcubed": "How well pairs of contexts agree with the graded gold. It favours few senses.",
    "v_measure": "Whether each sense holds one gold sense, and holds all of it. It favours many senses.",
    "f_score": "Whether the pairs of contexts that share a sense share a gold sense too. It favours few senses.",
    "ari": "Agreement with the gold beyond chance: 0 for any do-nothing answer, and 100 for a perfect one.",
}
_NO_GOLD = (
    "With gold senses you would see V-Measure, F-Score and ARI here, and which way each move takes them. "
    "Add a key or a gold column on the Corpus page, or move or confirm contexts in two senses."
)


def scoreboard(scene: Scene, shown: int) -> None:
    values: dict[str, float] = {"senses": scene.senses.count}
    notes, aside = {"senses": ""}, ""
    if scoring := scene.editor.scoring:
        gold = scoring.gold
        scores = scene.run.cached(("scores", *_version(scene)), lambda: gold.score(scoring.labels))
        names = main_scores(gold.graded)
        values |= {name: getattr(scores, name) for name in names}
        if not scene.editor.uses_own_gold:
            notes["senses"] = f"gold has {scene.of_word('gold count', lambda: len(set(scene.gold_names) - {''}))}"
        aside = _baselines(gold.baselines, names[:2] if gold.graded else names)
    else:
        aside = f'<p class="caption">{html_text(_why_no_scores(scene.editor))}</p>'
    before = _values_before(scene, values)
    tiles = "".join(_tile(name, value, before.get(name), notes.get(name, "")) for name, value in values.items())
    total = len(scene.run.whole.contexts)
    count = counted(total, "context") if shown == total else f"{shown:,} of {total:,} contexts"
    word = f'<div class="word"><h1 dir="auto">{html_text(scene.senses.contexts.word)}</h1><small>{count}</small></div>'
    st.html(f'<div class="scoreboard">{word}{tiles}{aside}</div>')


def _why_no_scores(editor: Editor) -> str:
    run = editor.run
    if run.gold and editor.uses_own_gold:
        return "Your corrections are the gold, as chosen under ⋯. To score, move or confirm contexts in two senses."
    if run.gold:
        return (
            "Every context with a gold sense is fixed, and fixed contexts are never scored. Release some, "
            "or choose “Use my corrections as gold” under ⋯."
        )
    if run.study.gold:
        example = f"{run.contexts.word} {run.contexts.ids[0]}"
        return f"The gold key answers none of these contexts. A line for the first would begin “{example}”."
    return _NO_GOLD


def _version(scene: Scene) -> tuple[int, bool]:
    return scene.editor.version, scene.editor.uses_own_gold


def _values_before(scene: Scene, values: dict[str, float]) -> dict[str, float]:
    """The values before the last move. A click on the plot is no move."""
    move = _version(scene)
    subject, last_move, last, before = st.session_state.get("scores", (None, None, {}, {}))
    if subject != scene.run.subject:
        before = {}
    elif move != last_move:
        before = last
    st.session_state.scores = scene.run.subject, move, values, before
    return dict(before)


def _figure(name: str, value: float) -> str:
    return f"{value:.0f}" if name == "senses" else format_score(name, value)


def _tile(name: str, value: float, before: float | None, note: str) -> str:
    change = ""
    if before is not None:
        size = _figure(name, abs(value - before))
        way = "same" if not float(size) else "up" if value > before else "down"
        sign = {"same": "±", "up": "▲ ", "down": "▼ "}[way]
        tone = "same" if name == "senses" else way
        change = f'<span class="change {tone}" title="Since the last move">{sign}{size}</span>'
    return (
        f'<div class="tile" data-score="{name}" title="{_HELP[name]}">'
        f"<small>{TITLES[name]}{note and f' · {note}'}</small><b>{_figure(name, value)}</b>{change}</div>"
    )


def _baselines(baselines: dict[str, Scores], names: tuple[str, ...]) -> str:
    head = "".join(f"<th>{TITLES[name]}</th>" for name in names)
    rows = "".join(
        f"<tr><td>{title}</td>{''.join(f'<td>{_figure(name, getattr(scores, name))}</td>' for name in names)}</tr>"
        for title, scores in baselines.items()
    )
    about = "What answers that never read the text would score."
    return f'<table title="{about}"><tr><th>Baseline</th>{head}</tr>{rows}</table>'
