"""The scatterplot of a word's contexts, as a Plotly figure in plain dicts."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from hermit_core.columns import Array, strings
from hermit_core.contexts import Contexts
from hermit_core.markup import plot_text, right_to_left
from hermit_core.palette import colour, symbol

Figure = dict[str, Any]

_HOVER_WORDS = 14
_LINE_END = re.compile(r"(.{52}\S*) ")
_MOST_IN_SVG = 2500
"""SVG saves as true vectors and needs no graphics card, but past this many points WebGL is quicker."""
_LABEL_LETTERS, _LETTER_WIDTH, _LABEL_HEIGHT = 26, 0.0115, 0.065


def hover_texts(contexts: Contexts, rows: Array) -> Array:
    """Each row's sentence in short lines, with its target marked."""

    def hover(left: str, target: str, right: str) -> str:
        text = " ".join(f"{plot_text(left)}<b><u>{plot_text(target)}</u></b>{plot_text(right)}".split())
        line = "\u2067{}\u2069" if right_to_left(left + target + right) else "{}"
        return "<br>".join(map(line.format, _LINE_END.sub("\\1\n", text).split("\n")))

    return strings(hover(*parts) for parts in contexts.excerpts(rows, _HOVER_WORDS))


def scatter(
    points: Array,
    rows: Array,
    hovers: Array,
    labels: Array,
    names: Sequence[str],
    slots: Sequence[int] | None = None,
    selected: Array | None = None,
    legend: bool = False,
) -> Figure:
    """A point in the unit square for each of `rows`, with its hover and label. Label -1 is noise.

    Groups take their colours from `slots`, and are named where they lie or else in a `legend`. `selected` is a mask.
    """
    slots = [*(range(len(names)) if slots is None else slots), -1]
    groups = [(label, members) for label in (*range(len(names)), -1) if len(members := np.flatnonzero(labels == label))]
    size = float(np.clip(130 / np.sqrt(max(len(rows), 1)), 3, 9).round(1))
    traces = [
        {
            "type": "scatter" if len(rows) <= _MOST_IN_SVG else "scattergl",
            "mode": "markers",
            "name": plot_text(_shorten("noise" if label < 0 else names[label])),
            "x": points[members, 0].astype(float).round(4).tolist(),
            "y": points[members, 1].astype(float).round(4).tolist(),
            "customdata": rows[members].tolist(),
            "hovertext": hovers[members].tolist(),
            "hoverinfo": "text+name",
            "hoverlabel": {"namelength": -1, "bordercolor": colour(slots[label])},
            "marker": {"color": colour(slots[label]), "symbol": symbol(slots[label]), "size": size, "opacity": 0.85},
            "selectedpoints": None if selected is None else np.flatnonzero(selected[members]).tolist(),
            "unselected": {"marker": {"opacity": 0.18}},
        }
        for label, members in groups
    ]
    named = [(names[label], slots[label], points[members]) for label, members in groups if label >= 0]
    layout = {
        "xaxis": {"visible": False, "range": [-0.04, 1.04]},
        "yaxis": {"visible": False, "range": [-0.05, 1.09]},
        "margin": {"l": 2, "r": 2, "t": 24, "b": 2},
        "dragmode": "lasso",
        "hovermode": "closest",
        "showlegend": legend,
        "legend": {"itemsizing": "constant", "orientation": "h", "y": 0, "yanchor": "top"},
        "annotations": [] if legend else _name_tags(named),
    }
    return {"data": traces, "layout": layout}


def _shorten(name: str) -> str:
    return name if len(name) <= _LABEL_LETTERS else name[: _LABEL_LETTERS - 1] + "…"


def _name_tags(groups: list[tuple[str, int, Array]]) -> list[dict[str, Any]]:
    """Each name over the thick of its points. Where it would cover another, its first word (the number) stands alone."""
    tags, taken = [], np.empty((0, 3))
    for name, slot, points in groups:
        places = _thickest_first(points) + np.array([0, _LABEL_HEIGHT * 0.7])
        for text, tried in ((_shorten(name), places[: len(places) // 2 + 1]), (name.partition(" ")[0], places)):
            half = (len(text) + 2) * _LETTER_WIDTH / 2
            x, y = np.clip(tried[:, :1], half, 1 - half), tried[:, 1:]
            covers = (abs(x - taken[:, 0]) < half + taken[:, 2]) & (abs(y - taken[:, 1]) < _LABEL_HEIGHT)
            best = int(covers.any(axis=1).argmin())
            if not covers[best].any():
                break
        taken = np.vstack((taken, [x[best, 0], y[best, 0], half]))
        style = {"showarrow": False, "bordercolor": colour(slot), "borderpad": 1, "opacity": 0.9, "font": {"size": 12}}
        tags.append({"x": float(x[best, 0]), "y": float(y[best, 0]), "text": plot_text(text), **style})
    return tags


def _thickest_first(points: Array) -> Array:
    some = points[:: len(points) // 100 + 1]
    closeness = np.exp(-np.square(some[:, None] - some).sum(axis=2) / 0.02).sum(axis=1)
    return np.asarray(some[np.argsort(-closeness, kind="stable")])
