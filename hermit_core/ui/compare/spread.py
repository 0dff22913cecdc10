"""How far the current setting's results move with the seed, the order of the corpus and its sample of contexts."""

from collections.abc import Mapping, Sequence

from hermit_core.analysis.comparison.outcome import Outcome, outcomes
from hermit_core.analysis.comparison.stability import (
    REPEATS,
    VARIATIONS,
    own_labels,
    repeat,
    spread_measures,
    spread_table,
)
from hermit_core.analysis.comparison.sweep import run_name
from hermit_core.output.palette import GREY, colour
from hermit_core.output.scatter import Figure
from hermit_core.scoring.metrics.scores import TITLES
from hermit_core.ui.compare.figures import LEGEND_ABOVE, axis_number, plotted
from hermit_core.ui.plot import plot
from hermit_core.ui.progress import progress
from hermit_core.ui.scope import Scope
from hermit_core.ui.text import caption, table


def spread(scope: Scope) -> None:
    params = scope.run.params
    words, gold = scope.words(params), scope.gold
    labels = scope.cached(("labels", params), lambda: own_labels(words, params, progress=progress))
    own = Outcome.mean([outcomes(word, gold, [params], row[None, :])[0] for word, row in labels.items()])
    names = spread_measures(gold)

    def draw(done: dict[int, dict[str, Outcome]]) -> None:
        repeats = list(done.values())
        caption(
            f"{run_name(params)} on {scope.title}, run again with other seeds, shuffled, and learning from only four "
            "fifths of the contexts. The dotted line is the run itself, and stability is a rerun's ARI with it."
        )
        plot(_figure(repeats, own, names), "spread", 380, name="spread")
        if repeats:
            header, *rows = spread_table(repeats, names)
            table(header, rows)
            caption("Mean ± standard deviation. A difference between two settings that is within this spread is noise.")
        if len(repeats) == REPEATS and all(runs[kind].stability == 1 for runs in repeats for kind in ("seed", "order")):
            caption("Neither the seed nor the order changes these senses.")

    scope.fill_in(
        ("spread", params),
        range(1, REPEATS + 1),
        lambda number: repeat(words, gold, params, labels, number, progress=progress),
        draw,
    )


def _figure(repeats: Sequence[Mapping[str, Outcome]], own: Outcome, names: Sequence[str]) -> Figure:
    data: list[Figure] = []
    layout: Figure = {"legend": LEGEND_ABOVE, "shapes": [], "dragmode": False}
    for panel, name in enumerate(names):
        number = axis_number(panel)
        x, y = f"x{number}", f"y{number}"
        data += [
            {"type": "box", "name": title, "y": [plotted(name, runs[kind][name]) for runs in repeats]}
            | {"xaxis": x, "yaxis": y, "boxpoints": "all", "pointpos": 0, "jitter": 0.6, "hoveron": "points"}
            | {"marker": {"color": colour(slot), "symbol": slot}, "line": {"width": 1}, "yhoverformat": ".1f"}
            | {"legendgroup": kind, "showlegend": not panel}
            for slot, (kind, title) in enumerate(VARIATIONS.items())
        ]
        domain = [panel / len(names) + 0.035, (panel + 1) / len(names) - 0.005]
        layout[f"xaxis{number}"] = {"domain": domain, "anchor": y, "showticklabels": False}
        layout[f"xaxis{number}"]["title"] = {"text": TITLES[name]}
        layout[f"yaxis{number}"] = {"anchor": x, "zeroline": False}
        if (level := plotted(name, own[name])) is not None:
            layout["shapes"].append(
                {"type": "line", "xref": f"{x} domain", "yref": y, "x0": 0, "x1": 1, "y0": level, "y1": level}
                | {"line": {"color": GREY, "dash": "dot", "width": 1.5}}
            )
    return {"data": data, "layout": layout}
