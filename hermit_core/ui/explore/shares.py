"""The share of each sense in each group or period."""

import numpy as np
import streamlit as st

from hermit_core.analysis.groups import Groups
from hermit_core.base.columns import Array
from hermit_core.base.wording import plural
from hermit_core.output.scatter import Figure
from hermit_core.ui.controls import one_of
from hermit_core.ui.explore.scene import Scene
from hermit_core.ui.plot import Pick, plot
from hermit_core.ui.selection import select
from hermit_core.ui.text import caption, plot_text


def shares(scene: Scene, shown: Array) -> None:
    if not scene.columns:
        caption("With a date, a genre or several files in the corpus, this shows how the senses differ among them.")
        return
    side, chart = st.columns([1, 3])
    with side:
        about = "Dates fall into periods, and numbers into ranges. Click a bar to select its contexts."
        column = one_of(st.selectbox, "by", {name: name for name in scene.columns}, label="Group by", help=about)
        groups = scene.groups(column)
        counts = groups.counts(scene.senses.labels, scene.senses.count, np.flatnonzero(shown))
        if groups.periods:
            caption(_news(groups.late_senses(counts)))

    def take(pick: Pick) -> None:
        if pick.data:
            place, sense, _ = pick.data[0]
            select(scene.run, np.flatnonzero((groups.labels == place) & (scene.senses.labels == sense)))

    with chart:
        name = f"{scene.senses.contexts.word}-by-{column}"
        plot(_bars(scene, groups, counts), "shares", revision=column, name=name, on_pick=take)


def _news(late: dict[str, list[int]]) -> str:
    news = [
        f"New in {period}: {plural('sense', len(senses))} {', '.join(str(sense + 1) for sense in senses)}."
        for period, senses in late.items()
    ]
    return " ".join(news) or "No sense is clearly new in any period."


def _bars(scene: Scene, groups: Groups, counts: Array) -> Figure:
    totals = counts.sum(axis=1)
    places = np.flatnonzero(totals).tolist()
    traces = [
        {
            "type": "bar",
            "name": plot_text(name),
            "x": list(range(len(places))),
            "y": counts[places, sense] / totals[places],
            "customdata": [[place, sense, counts[place, sense]] for place in places],
            "marker": {"color": scene.colours[sense]},
            "text": str(sense + 1),
            "textposition": "inside",
            "textangle": 0,
            "insidetextanchor": "middle",
            "hovertemplate": "%{fullData.name}<br>%{y:.0%} (%{customdata[2]:,})<extra></extra>",
        }
        for sense, name in enumerate(scene.senses.titles)
    ]
    ticks = [f"{plot_text(groups.names[place][:18])}<br>{totals[place]:,}" for place in places]
    layout = {
        "barmode": "stack",
        "xaxis": {"tickvals": list(range(len(places))), "ticktext": ticks, "fixedrange": True},
        "yaxis": {"tickformat": ".0%", "range": [0, 1], "fixedrange": True},
        "uniformtext": {"minsize": 10, "mode": "hide"},
        "showlegend": False,
        "margin": {"t": 14, "b": 0},
    }
    return {"data": traces, "layout": layout}
