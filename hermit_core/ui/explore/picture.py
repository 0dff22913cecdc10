"""The scatterplot, and the choice of what its colours stand for."""

import numpy as np
import streamlit as st

from hermit_core.analysis.groups import MISSING, OTHERS, Groups, group_by_name
from hermit_core.base.columns import Array
from hermit_core.output.scatter import hover_texts, scatter
from hermit_core.ui.controls import one_of
from hermit_core.ui.explore.scene import Scene
from hermit_core.ui.layouts import Layout
from hermit_core.ui.plot import Pick, plot
from hermit_core.ui.selection import select
from hermit_core.ui.state import viewed

_SENSE, _GOLD, _CONFIDENCE, _METADATA = "sense", "gold", "confidence", "by:"
_TITLES = {_SENSE: "Colour by induced sense", _GOLD: "Colour by gold sense", _CONFIDENCE: "Colour by confidence"}
_CONFIDENCE_STEPS = (0.5, 0.7, 0.9)
_CONFIDENCE_NAMES = ("under 50%", "50–70%", "70–90%", "over 90%")
_WARM_TO_COLD = [4, 1, 5, 0]
"""Places in the palette."""
_MOST_GOLD_COLOURS = 24


def colouring_box(scene: Scene) -> str:
    titles = {name: title for name, title in _TITLES.items() if name != _GOLD or scene.run.gold}
    titles |= {_METADATA + column: f"Colour by “{column}”" for column in scene.columns}
    hidden = {"label": "Colour", "label_visibility": "collapsed"}
    return one_of(st.selectbox, "colour", titles, filter_mode=None, width=205, **hidden)


def coloured_column() -> str | None:
    """The metadata that colours the plot, if any does."""
    colouring = viewed("colour")
    return colouring.removeprefix(_METADATA) if colouring.startswith(_METADATA) else None


def picture(scene: Scene, layout: Layout, colouring: str, shown: Array, selected: Array | None) -> None:
    """`shown` is a mask over the contexts, and `selected` some of their rows."""
    hovers = scene.of_word("hovers", lambda: hover_texts(scene.senses.contexts, layout.rows))
    groups, slots = _colour_groups(scene, colouring)
    kept = shown[layout.rows]
    rows = layout.rows[kept]
    mask = None if selected is None else np.isin(rows, selected)
    legend = colouring != _SENSE
    figure = scatter(layout.points[kept], rows, hovers[kept], groups.labels[rows], groups.names, slots, mask, legend)
    figure["layout"]["meta"] = layout.name
    revision = str(hash((scene.run.key("fit"), layout.name)))

    def take(pick: Pick) -> None:
        select(scene.run, np.intersect1d(pick.data, rows).astype(np.int64))

    plot(figure, "scatter", revision=revision, name=f"{scene.senses.contexts.word}-senses", tools=True, on_pick=take)


def _colour_groups(scene: Scene, colouring: str) -> tuple[Groups, list[int]]:
    if colouring == _SENSE:
        return Groups(scene.senses.labels, tuple(scene.senses.titles)), scene.slots
    if colouring == _CONFIDENCE:
        return Groups(np.digitize(scene.senses.confidence, _CONFIDENCE_STEPS), _CONFIDENCE_NAMES), _WARM_TO_COLD
    if colouring == _GOLD:
        groups = scene.of_word("gold groups", lambda: group_by_name(scene.gold_names.tolist(), _MOST_GOLD_COLOURS))
    else:
        groups = scene.groups(colouring.removeprefix(_METADATA))
    return groups, [-1 if name in (MISSING, OTHERS) else slot for slot, name in enumerate(groups.names)]
