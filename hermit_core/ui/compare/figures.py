"""A sweep's figures, as Plotly dicts."""

from collections.abc import Mapping, Sequence

import numpy as np

from hermit_core.analysis.comparison import paper
from hermit_core.analysis.comparison.outcome import Outcome, outcome_measures
from hermit_core.analysis.comparison.sweep import (
    frontier,
    mean_over_thresholds,
    setting_text,
    threshold_of,
    threshold_text,
)
from hermit_core.output.palette import GREY, SEQUENTIAL, colour
from hermit_core.output.scatter import Figure
from hermit_core.scoring.metrics.scores import TITLES, Scores, format_score
from hermit_core.scoring.standard import GoldStandard
from hermit_core.senses.method import Grid
from hermit_core.senses.methods import hermit
from hermit_core.senses.params import Params

SweepRows = Mapping[int, Sequence[Outcome]]
"""For each window the outcome of each threshold."""
_MOST_LABELLED_CELLS = 200


def heatmap(
    grid: Grid, rows: SweepRows, name: str, names: Sequence[str], current: Params, baselines: Mapping[str, Scores]
) -> Figure:
    """One measure of several, which the hover text all gives. The current setting is framed."""
    cells: list[Sequence[Outcome | None]] = [rows.get(window, [None] * len(grid.thresholds)) for window in grid.windows]
    values = [[None if cell is None else cell[name] for cell in row] for row in cells]
    trace = {
        "type": "heatmap",
        "z": values,
        "text": [["" if value is None else format_score(name, value) for value in row] for row in values],
        "textfont": {"size": 11},
        "customdata": [[[window, threshold] for threshold in grid.thresholds] for window in grid.windows],
        "hovertext": [[cell and hover(cell, names) for cell in row] for row in cells],
        "hovertemplate": "%{hovertext}<extra></extra>",
        "texttemplate": "%{text}" if len(grid.windows) * len(grid.thresholds) <= _MOST_LABELLED_CELLS else "",
        **{"colorscale": SEQUENTIAL, "showscale": False, "hoverongaps": False, "xgap": 1, "ygap": 1},
    }
    title = {"text": _panel_title(name, baselines), "showarrow": False, "xanchor": "left", "yanchor": "bottom"}
    layout: Figure = {
        "xaxis": _cell_axis([threshold_text(value) for value in grid.thresholds], current.method.threshold.label),
        "yaxis": _cell_axis([f"±{window}" for window in grid.windows], "Window"),
        "annotations": [title | {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "xshift": -40}],
        "margin": {"t": 22, "r": 2},
        "dragmode": False,
    }
    if current.window in grid.windows and threshold_of(current) in grid.thresholds:
        column, row = grid.thresholds.index(threshold_of(current)), grid.windows.index(current.window)
        frame = {"x0": column - 0.5, "x1": column + 0.5, "y0": row - 0.5, "y1": row + 0.5}
        layout["shapes"] = [frame | {"type": "rect", "line": {"color": colour(4), "width": 2.5}}]
    return {"data": [trace], "layout": layout}


def trade_off(cells: Sequence[Outcome], gold: GoldStandard) -> Figure:
    def points(shown: Sequence[Outcome]) -> Figure:
        return {
            "x": [plotted("f_score", cell["f_score"]) for cell in shown],
            "y": [plotted("v_measure", cell["v_measure"]) for cell in shown],
            "customdata": [[cell.params.window, threshold_of(cell.params)] for cell in shown],
            "hovertext": [hover(cell, outcome_measures(gold)) for cell in shown],
            "hoverinfo": "text",
        }

    baselines = gold.baselines
    top = 115 * max([0.05, *(cell["v_measure"] or 0 for cell in cells), *(s.v_measure for s in baselines.values())])
    across = np.linspace(1, 100, 200)
    senses = {"color": [cell.senses for cell in cells], "colorbar": {"title": {"text": "Senses"}, "thickness": 12}}
    data = [
        *(
            {"x": across, "y": mean**2 / across, "mode": "lines", "hoverinfo": "skip", "showlegend": False}
            | {"line": {"color": GREY, "width": 0.6, "dash": "dot"}}
            for mean in range(10, 100, 10)
        ),
        points(frontier(cells))
        | {"name": "Frontier", "mode": "lines+markers", "line": {"color": colour(4)}}
        | {"marker": {"size": 15, "symbol": "circle-open", "line": {"width": 1.5}}},
        points(cells)
        | {"name": "Settings", "mode": "markers"}
        | {"marker": {"size": 9, "colorscale": SEQUENTIAL, "line": {"color": GREY, "width": 1}, **senses}},
        {
            "name": "Baselines",
            "x": [100 * scores.f_score for scores in baselines.values()],
            "y": [100 * scores.v_measure for scores in baselines.values()],
            "text": list(baselines),
            "hovertext": [
                f"<b>{name}</b><br>{_lines(s.to_dict(), outcome_measures(gold))}" for name, s in baselines.items()
            ],
            **{"mode": "markers+text", "textposition": "top right", "hoverinfo": "text", "cliponaxis": False},
            "marker": {"size": 11, "symbol": "diamond", "color": colour(2)},
        },
    ]
    layout = {
        "xaxis": {"title": {"text": "F-Score (%)"}, "range": [-1.5, 101]},
        "yaxis": {"title": {"text": "V-Measure (%)"}, "range": [-top / 40, min(top, 104)]},
        "legend": LEGEND_ABOVE,
    }
    return {"data": data, "layout": layout}


def by_window(rows: SweepRows, gold: GoldStandard | None, published: bool) -> Figure:
    """The paper's Figure 1, with the number of senses beside it."""
    names = ("v_measure", "f_score", "ari", "senses") if gold else ("stability", "senses")
    data: list[Figure] = []
    for slot, name in enumerate(names):
        panel = {"xaxis": "x2", "yaxis": "y2"} if name == "senses" else {}
        curve = {**panel, "mode": "lines+markers", "hovertemplate": "%{y:.1f}"}
        values = [plotted(name, mean_over_thresholds(row, name)) for row in rows.values()]
        data.append({**curve, "name": TITLES[name], "x": list(rows), "y": values, "line": {"color": colour(slot)}})
        if published and name in paper.PUBLISHED:
            data.append(
                {**curve, "name": f"{TITLES[name]}, published", "x": hermit.PAPER_GRID.windows}
                | {"y": [plotted(name, value) for value in paper.PUBLISHED[name]]}
                | {"line": {"color": colour(slot), "dash": "dash"}, "marker": {"symbol": "square-open"}}
            )
    windows = {
        "title": {"text": "Window"},
        "tickvals": hermit.PAPER_GRID.windows,
        "tickprefix": "±",
        "range": [0.5, 10.5],
    }
    layout = {
        "xaxis": {**windows, "domain": [0, 0.6]},
        "xaxis2": {**windows, "domain": [0.68, 1], "anchor": "y2"},
        "yaxis": {"title": {"text": "%"}, "rangemode": "tozero"},
        "yaxis2": {"title": {"text": "Senses a word"}, "rangemode": "tozero", "anchor": "x2"},
        **{"legend": LEGEND_ABOVE, "hovermode": "x unified"},
    }
    if not gold:
        return {"data": data, "layout": layout}
    for name in ("v_measure", "f_score"):
        baseline, value = _best_baseline(name, gold.baselines)
        ends = {"x": [0.5, 10.5], "y": [100 * value] * 2, "hoverinfo": "skip", "showlegend": False}
        data.append(
            {**ends, "mode": "lines+text", "text": ["", f"{baseline}: {TITLES[name]}"], "textposition": "top left"}
            | {"line": {"color": GREY, "dash": "dot", "width": 1}, "textfont": {"color": GREY}}
        )
    return {"data": data, "layout": layout}


LEGEND_ABOVE = {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"}


def axis_number(panel: int) -> str:
    """Plotly calls the axes of its panels x, x2, x3 and so on."""
    return str(panel + 1) if panel else ""


def plotted(name: str, value: float | None) -> float | None:
    """Scores are drawn as percentages."""
    return value if value is None or name == "senses" else 100 * value


def hover(cell: Outcome, names: Sequence[str]) -> str:
    return f"<b>{setting_text(cell.params).capitalize()}</b><br>{_lines({name: cell[name] for name in names}, names)}"


def _lines(values: Mapping[str, float | None], names: Sequence[str]) -> str:
    return "<br>".join(f"{TITLES[name]}: {format_score(name, values.get(name))}" for name in names)


def _cell_axis(ticks: list[str], title: str) -> Figure:
    return {
        **{"tickvals": list(range(len(ticks))), "ticktext": ticks, "range": [-0.5, len(ticks) - 0.5]},
        "title": {"text": title},
        "tickfont": {"size": 11},
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
    }


def _best_baseline(name: str, baselines: Mapping[str, Scores]) -> tuple[str, float]:
    return max(((title, getattr(scores, name)) for title, scores in baselines.items()), key=lambda pair: pair[1])


def _panel_title(name: str, baselines: Mapping[str, Scores]) -> str:
    title = f"<b>{TITLES[name]}</b>"
    if name in ("senses", "stability"):
        return title
    if name == "ari":
        return f"{title}  chance: 0"
    baseline, value = _best_baseline(name, baselines)
    return f"{title}  best baseline: {format_score(name, value)} ({baseline.lower()})"
