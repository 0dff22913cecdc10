"""The vocabulary as a map, with the word tied to each of its committees."""

from typing import Any

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.output.palette import GREY, colour
from hermit_core.senses.committees.grouping import Grouping
from hermit_core.senses.vectors.matrix import Vectors
from hermit_core.ui.cache import cached
from hermit_core.ui.committees.lookup import Lookup
from hermit_core.ui.layouts import layout_at, redraw_when_done
from hermit_core.ui.plot import Pick, plot
from hermit_core.ui.text import caption, message, plot_text

_MOST_WORDS = 5000
_NAMED_MEMBERS = 3


def vocabulary_map(lookup: Lookup) -> None:
    grouping = lookup.grouping
    rows = np.arange(min(grouping.eligible, _MOST_WORDS))
    if not len(rows):
        message("No word of this class is frequent enough for a map.")
        return
    key = (*lookup.space_key, ("map", len(rows)))
    layout = layout_at(key, lambda: Vectors.of_sparse(grouping.space.vectors[rows]), rows)
    seats, hovers = cached((*lookup.grouping_key, "seats"), lambda: _seats(grouping, len(rows)))
    words = {
        "type": "scattergl",
        "mode": "markers",
        "x": layout.points[:, 0].round(4),
        "y": layout.points[:, 1].round(4),
        "customdata": rows,
        "hovertext": hovers,
        "hoverinfo": "text",
        "marker": {"color": list(map(colour, seats.tolist())), "size": 5, "opacity": 0.4},
    }
    ties, names = _ties(lookup, layout.points)
    axes = {axis: {"visible": False, "range": [-0.04, 1.06]} for axis in ("xaxis", "yaxis")}
    margin = {"l": 2, "r": 2, "t": 24, "b": 2}
    figure = {"data": [words, *ties], "layout": axes | {"margin": margin, "showlegend": False, "annotations": names}}

    def take(pick: Pick) -> None:
        if len(pick.data) == 1 and pick.data[0] is not None:
            lookup.go_to(int(pick.data[0]))

    plot(figure, "vocabulary", 490, f"{lookup.entry.word_class} {layout.name}", "committees", True, take)
    caption(
        f"{len(rows):,} frequent words, each in the colour of the first committee that it sits on, or grey. "
        f"Click one to look it up. Layout: {layout.name}."
    )
    if layout.pending:
        redraw_when_done(layout.pending)


def _seats(grouping: Grouping, count: int) -> tuple[Array, list[str]]:
    """Each word's first committee, or -1, and what to show when it is pointed at."""
    seats = np.full(grouping.eligible, -1)
    for committee in reversed(range(len(grouping.committees))):
        seats[grouping.committees.members[committee]] = committee
    seats = seats[:count]
    fellows = (", ".join(grouping.members(seat, row)) if seat >= 0 else "" for row, seat in enumerate(seats.tolist()))
    pairs = zip(grouping.space.words, fellows, strict=False)
    return seats, [f"<b>{plot_text(word)}</b><br>{plot_text(others)}" for word, others in pairs]


def _ties(lookup: Lookup, points: Array) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    grouping, word = lookup.grouping, lookup.entry.row
    # A word that is too rare for the map stands with the most similar one that is on it.
    stand_ins = [word] if word < len(points) else [row for row, _ in grouping.similar(word, 50) if row < len(points)]
    if not stand_ins:
        return [], []
    here = points[stand_ins[0]]
    traces, names = [], [_name(here, f"<b>{plot_text(lookup.lemma)}</b>", GREY, -1)]
    for number, sense in enumerate(lookup.senses):
        members = grouping.committees.others(sense.committee, word)
        if len(places := points[members[members < len(points)]]):
            middle = places[np.linalg.norm(places[:, None] - places, axis=2).sum(axis=1).argmin()]
            style = {"type": "scattergl", "hoverinfo": "skip", "line": {"color": colour(number), "width": 2}}
            traces.append(style | {"mode": "lines", "x": [here[0], middle[0]], "y": [here[1], middle[1]]})
            marker = {"color": colour(number), "size": 11}
            traces.append(style | {"mode": "markers", "x": places[:, 0], "y": places[:, 1], "marker": marker})
            text = f"{number + 1} {plot_text(', '.join(sense.members[:_NAMED_MEMBERS]))}"
            names.append(_name(middle, text, colour(number), number + 1))
    return traces, names


def _name(point: Array, text: str, shade: str, tier: int) -> dict[str, Any]:
    """Each tier has a height of its own, so that names do not cover each other where the points are close."""
    x, y = point.tolist()
    offset = 26 * tier * (1 if y > 0.5 else -1)
    return {
        "x": x,
        "y": y,
        "text": text,
        "bordercolor": shade,
        "arrowcolor": shade,
        "arrowwidth": 1,
        "ax": 0,
        "ay": offset,
    }
