"""The scatterplot of a word's contexts, as a Plotly figure in plain dicts."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from hermit_core.base.columns import Array, strings
from hermit_core.base.markup import plot_text, right_to_left
from hermit_core.corpus.contexts import Contexts
from hermit_core.output.palette import colour, symbol
from hermit_core.senses.senses import NOISE_NAME

Figure = dict[str, Any]

_HOVER_WORDS = 14
_LINE_END = re.compile(r"(.{52}\S*) ")
_MOST_IN_SVG = 600
"""Past this many points WebGL is quicker, even without a graphics card, provided that they are circles."""
_LABEL_LETTERS, _LETTER_WIDTH, _LABEL_HEIGHT = 26, 0.0105, 0.068
_TAG_OFFSETS = np.array([[0, 0.05], [0, -0.05], [0, 0.09], [0, -0.09], [0.14, 0], [-0.14, 0]])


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
    size = float(np.clip(200 / np.sqrt(max(len(rows), 1)), 3, 9).round(1))
    many = len(rows) > _MOST_IN_SVG
    traces = [
        {
            "type": "scattergl" if many else "scatter",
            "mode": "markers",
            "name": plot_text(_shorten(NOISE_NAME if label < 0 else names[label])),
            "x": points[members, 0].astype(float).round(4).tolist(),
            "y": points[members, 1].astype(float).round(4).tolist(),
            "customdata": rows[members].tolist(),
            "hovertext": hovers[members].tolist(),
            "hoverinfo": "text+name",
            "hoverlabel": {"namelength": -1, "bordercolor": colour(slots[label])},
            "marker": {"color": colour(slots[label]), "size": size, "opacity": 0.85}
            | ({} if many else {"symbol": symbol(slots[label])}),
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
        "annotations": [] if legend else _name_tags(named, _some(points, 300)),
    }
    return {"data": traces, "layout": layout}


def _shorten(name: str) -> str:
    return name if len(name) <= _LABEL_LETTERS else name[: _LABEL_LETTERS - 1] + "…"


def _name_tags(groups: list[tuple[str, int, Array]], everything: Array) -> list[dict[str, Any]]:
    """Each name by the thick of its points, where it hides few. Short of room, its first word stands alone."""
    tags, taken = [], np.empty((0, 3))
    for name, slot, points in groups:
        own = _some(points, 60)
        places = (own[:, None] + _TAG_OFFSETS).reshape(-1, 2)
        thickness = np.exp(-np.square(places[:, None] - own).sum(axis=2) / 0.03).sum(axis=1)
        for text in (_shorten(name), name.partition(" ")[0]):
            half = (len(text) + 1) * _LETTER_WIDTH / 2
            x, y = np.clip(places[:, :1], half, 1 - half), np.clip(places[:, 1:], 0, 1.04)
            hidden = (abs(x - everything[:, 0]) < half) & (abs(y - everything[:, 1]) < 0.6 * _LABEL_HEIGHT)
            clashes = ((abs(x - taken[:, 0]) < half + taken[:, 2]) & (abs(y - taken[:, 1]) < _LABEL_HEIGHT)).any(axis=1)
            best = np.argmax(thickness / thickness.max() - 20 * hidden.mean(axis=1) - 100 * clashes)
            if not clashes[best]:
                break
        taken = np.vstack((taken, [x[best, 0], y[best, 0], half]))
        style = {"showarrow": False, "bordercolor": colour(slot), "borderpad": 1, "opacity": 0.9, "font": {"size": 12}}
        tags.append({"x": float(x[best, 0]), "y": float(y[best, 0]), "text": plot_text(text), **style})
    return tags


def _some(points: Array, most: int) -> Array:
    return points[:: len(points) // most + 1]
