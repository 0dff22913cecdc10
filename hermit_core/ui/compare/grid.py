"""The views of a sweep: heatmaps, the trade-off between the two scores, and the paper's Figure 1."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.analysis.comparison import paper
from hermit_core.analysis.comparison.outcome import Outcome, outcome_measures
from hermit_core.analysis.comparison.sweep import (
    best,
    setting_at,
    setting_text,
    sweep_columns,
    sweep_window,
    threshold_text,
    typed_grid,
)
from hermit_core.base.wording import counted
from hermit_core.output.export import csv_bytes
from hermit_core.scoring.metrics.scores import TITLES, format_score
from hermit_core.senses.method import Grid
from hermit_core.senses.methods import hermit
from hermit_core.senses.params import WINDOW, Params
from hermit_core.ui.address import go, link
from hermit_core.ui.compare import figures
from hermit_core.ui.compare.figures import SweepRows
from hermit_core.ui.controls import download, typed
from hermit_core.ui.notices import tell
from hermit_core.ui.plot import Pick, plot
from hermit_core.ui.progress import progress
from hermit_core.ui.scope import Scope
from hermit_core.ui.text import caption, message

_AROUND_HEATMAP = 66
"""The pixels that a heatmap's title and axis take."""


def heatmaps(scope: Scope) -> None:
    params = scope.run.params
    status, grid = _toolbar(params)

    def draw(rows: SweepRows) -> None:
        names = [name for name in outcome_measures(scope.gold) if name != "ami"]
        with status:
            caption(f"{_progress_text(scope, grid, rows)} {_invitation(scope, 'cell')}")
        height = min(45 * max(len(grid.windows), 2), 230 if len(names) > 2 else 380) + _AROUND_HEATMAP
        with st.container(key="heatmaps", horizontal=True, gap="xsmall"):
            for name in names:
                figure = figures.heatmap(grid, rows, name, names, params, scope.gold.baselines if scope.gold else {})
                plot(figure, f"heatmap-{name}", height, name=f"sweep-{name}", on_pick=partial(_open_setting, scope))
        if not scope.gold:
            caption(
                "Without gold labels, look for a setting that is stable and gives as many senses as you expect. "
                "Stability is how far the senses hold in a rerun, up to 100; a single sense always holds. "
                "Labels would add V-Measure, F-Score and ARI."
            )

    _sweep(scope, params, grid, draw, status)


def trade_off(scope: Scope) -> None:
    params = scope.run.params
    if not (gold := scope.gold):
        needs_gold("V-Measure against F-Score")
        return
    status, grid = _toolbar(params)

    def draw(rows: SweepRows) -> None:
        with status:
            caption(f"{_progress_text(scope, grid, rows)} {_invitation(scope, 'point')}")
        plot(
            figures.trade_off(_cells(rows), gold),
            "trade-off",
            530,
            name="trade-off",
            on_pick=partial(_open_setting, scope),
        )
        caption(
            "V-Measure rewards many senses and F-Score few, so a baseline can win either. No setting beats one on the "
            "frontier in both. Along a dotted curve √(V·F) stays the same."
        )

    _sweep(scope, params, grid, draw, status)


def figure_1(scope: Scope) -> None:
    own = scope.run.params
    params = own if own.method is hermit.METHOD else Params.of(hermit.PRESET.name)
    params = params.changed(merge_threshold=paper.MERGE_THRESHOLD)
    grid = hermit.PAPER_GRID
    status = st.container(horizontal=True, vertical_alignment="center")

    def draw(rows: SweepRows) -> None:
        words = scope.words(params, max(grid.windows))
        published = paper.is_semeval_2010(words)
        with status:
            caption(
                f"HERMIT by window on {scope.title}, as in the paper: each point is the mean of thresholds "
                f"{', '.join(map(threshold_text, grid.thresholds))}, merging at {paper.MERGE_THRESHOLD}."
            )
        plot(figures.by_window(rows, scope.gold, published), "figure-1", 500, name="figure-1")
        if published:
            trained = sum(word.training is not None for word in words.values())
            caption(
                "Published: Jurgens and Stevens (2010), on all 100 words of SemEval-2010 with their training text. "
                f"Words with training text here: {trained}."
            )
        elif not scope.gold:
            caption("Gold labels would add V-Measure and F-Score.")

    _sweep(scope, params, grid, draw, status)


def needs_gold(what: str) -> None:
    message(f"{what} needs gold labels: a gold column or a key. Settings, Two runs and Stability work without them.")
    link("Corpus", "Add gold labels on the Corpus page")


def _sweep(
    scope: Scope, params: Params, grid: Grid, draw: Callable[[SweepRows], None], toolbar: DeltaGenerator
) -> None:
    # The sweep sets these two itself, so their sliders do not start it again.
    base = setting_at(params, grid.windows[0], grid.thresholds[0])
    words = scope.words(base, max(grid.windows))

    def draw_all(rows: SweepRows) -> None:
        draw(rows)
        with toolbar:
            about, unfinished = "A row for each setting, as `hermit sweep` writes it.", len(rows) < len(grid.windows)
            download(
                "CSV", lambda: csv_bytes(sweep_columns(_cells(rows))), "sweep.csv", disabled=unfinished, help=about
            )

    scope.fill_in(
        ("sweep", base, grid.thresholds),
        grid.windows,
        lambda window: sweep_window(words, scope.gold, base, window, grid.thresholds, progress=progress),
        draw_all,
    )


def _toolbar(params: Params) -> tuple[DeltaGenerator, Grid]:
    """A row that starts with the choice of the grid, and that choice."""
    usual = params.method.grid
    row = st.container(horizontal=True, vertical_alignment="center")
    with row.popover("Grid", help="The windows and thresholds to try."):
        windows = _values("windows", map(str, usual.windows)) if WINDOW in params.method.settings else None
        thresholds = _values("thresholds", map(threshold_text, usual.thresholds))
    return row, typed_grid(usual, windows, thresholds)


def _values(name: str, usual: Iterable[str]) -> str:
    return typed(name, label=name.capitalize(), placeholder=", ".join(usual), help="Up to 100, with commas between.")


def _invitation(scope: Scope, mark: str) -> str:
    if len(scope.targets) == 1:
        return f"Click a {mark} to open it in Explore."
    return f"Click a {mark} to open “{scope.run.target.word}” alone at its setting."


def _open_setting(scope: Scope, pick: Pick) -> None:
    if not (pick.data and pick.data[0]):
        return
    window, threshold = pick.data[0]
    if len(scope.targets) > 1:
        tell(f"These are the scores of “{scope.run.target.word}” alone. The sweep showed those of {scope.title}.")
    go("Explore", params=setting_at(scope.run.params, window, threshold))


def _cells(rows: SweepRows) -> Sequence[Outcome]:
    return [cell for row in rows.values() for cell in row]


def _progress_text(scope: Scope, grid: Grid, rows: SweepRows) -> str:
    cells, total = _cells(rows), len(grid.windows) * len(grid.thresholds)
    if len(cells) < total:
        return f"{len(cells):,} of {total:,} settings on {scope.title} so far."
    done = f"{counted(total, 'setting')} on {scope.title}."
    if not scope.gold:
        return done
    name = "geometric_mean"
    winner = best(cells, name)
    return f"{done} Best {TITLES[name]}: {format_score(name, winner[name])} at {setting_text(winner.params)}."
