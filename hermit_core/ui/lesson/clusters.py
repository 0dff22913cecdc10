"""From vectors to senses: online k-means, average link, and labelling."""

from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.analysis.diagnosis.reason import pieces
from hermit_core.analysis.lesson import MOST_CHARACTERS, TO_LABEL, WORD, Lesson, Merge, Turn
from hermit_core.base.columns import Array
from hermit_core.output.palette import GREY, colour
from hermit_core.senses.vectors.matrix import TOLERANCE
from hermit_core.ui.address import LESSON_PREFIX
from hermit_core.ui.controls import guarded, typed
from hermit_core.ui.lesson.parts import (
    choose_rows,
    chosen_rows,
    context_list,
    letter,
    numbers,
    prose,
    rows_picture,
    sense_chip,
)
from hermit_core.ui.pictures import bar, sentence
from hermit_core.ui.plot import plot
from hermit_core.ui.text import caption, chip, html_text, message

_TURN = "turn"


def k_means(lesson: Lesson, text: DeltaGenerator) -> None:
    with text:
        prose(
            "HERMIT reads the contexts once, in order. It compares each with the centroid of every cluster so far: "
            "the sum of that cluster's vectors, scaled to length 1.",
            f"If the best cosine reaches the threshold, {lesson.params.threshold:g}, the context joins that cluster. "
            f"If not, it starts a new one, unless there are already {lesson.params.max_senses}.",
            "No choice is ever looked at again. That makes it fast, and makes the result depend on the order.",
            attempt="Step through the contexts. Then lower the threshold, and watch one cluster swallow the rest.",
        )
    (row,) = chosen_rows(_TURN, lesson, [0])
    labels, turn = lesson.clusters(row + 1).labels, lesson.turn(row)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        for title, to in (("Previous context", row - 1), ("Next context", row + 1)):
            st.button(
                title,
                on_click=guarded(choose_rows, _TURN, str(to)),
                disabled=not 0 <= to < len(lesson.contexts),
                type="primary" if to > row else "secondary",
            )
        caption("Or click a context to see its turn.")
    notes = [chip(letter(cluster), colour(cluster)) if cluster >= 0 else "–" for cluster in labels.tolist()]
    notes += [""] * (len(lesson.contexts) - len(notes))
    bars = "".join(
        f"<tr><td>{chip(letter(cluster), colour(cluster))} <small>{numbers(np.flatnonzero(labels[:row] == cluster))}"
        f"</small></td><td>{bar(cosine, 1, colour(cluster))}</td></tr>"
        for cluster, cosine in enumerate(turn.cosines.tolist())
    )
    head = f'<tr><th>Cluster</th><th class="threshold"><span>{lesson.params.threshold:g}</span></th></tr>'
    gauge = f'<table class="plain gauge" style="--threshold:{lesson.params.threshold:.0%}">{head}{bars}</table>'
    verdict = f'<div class="message">{_turn_text(lesson, row, turn)}</div>'
    side = f"<div>{verdict}{gauge if bars else ''}</div>"
    rows_picture(f'<div class="beside turns">{context_list(lesson, notes, row)}{side}</div>', _TURN)


def merging(lesson: Lesson, text: DeltaGenerator) -> None:
    (merges, senses), threshold = lesson.merges(), lesson.params.merge_threshold or 0.0
    made = sum(merge.made for merge in merges)
    with text:
        prose(
            "One pass leaves too many clusters, since contexts that came early had little to be compared with. "
            "Average link repairs that. It merges the two most alike, then the next two, and so on.",
            "Two groups are as alike as the mean cosine between their clusters' centroids. The tree shows every "
            "merge, from left to right, at the similarity where it would happen.",
            f"Merging stops at the line, the merge threshold. Here {made} of {len(merges)} merges come before it. "
            f"The groups that are left are the senses: {len(senses) - made}.",
            attempt="Move the merge threshold to the far end each way. Nobody tells HERMIT the number of senses.",
        )
    figure = _dendrogram(merges, senses, lesson.clusters().labels, threshold)
    plot(figure, "lesson-tree", 520, name="dendrogram")


def labelling(lesson: Lesson, text: DeltaGenerator) -> None:
    senses = lesson.senses
    with text:
        prose(
            "Each sense now has a centroid, and nothing else need be kept. Any context, old or new, takes the sense "
            "whose centroid has the highest cosine with it. Senses are numbered by falling size.",
            "So one of the first contexts may end up outside the cluster that it helped to make.",
            "The words' parts add up to the cosine exactly. The Errors page gives the same account of any context "
            "in your own corpus.",
            attempt="Write a sentence that a person reads one way and HERMIT the other.",
        )
    word = lesson.contexts.word
    example = TO_LABEL if word == WORD else ""
    new = typed(f"{LESSON_PREFIX}new", example, label="A new sentence", max_chars=MOST_CHARACTERS)
    if not new.strip():
        message(f"Type a sentence that has “{word}” in it.")
        return
    context, best, cosines, contributions = lesson.label(new)
    longest = max([max(shares.values(), default=0) for shares in contributions])
    head = "".join(
        f"<th>{sense_chip(sense)}<small>{numbers(np.flatnonzero(senses.labels == sense)) or 'none'}</small></th>"
        for sense in range(len(cosines))
    )
    lines = [
        f"<tr><td><bdi>{html_text(feature)}</bdi></td>"
        + "".join(f"<td>{bar(parts[feature], longest, colour(at))}</td>" for at, parts in enumerate(contributions))
        + "</tr>"
        for feature in contributions[0]
    ]
    totals = "".join(f"<td>{bar(cosine, cosines.max(), colour(at))}</td>" for at, cosine in enumerate(cosines))
    outcome = sense_chip(best) + ("" if cosines.any() else ", the largest, for want of any evidence")
    st.html(
        f'<p class="boxed quoted">{sentence(pieces(context, 0, lesson.params.window, 30))} → <b>{outcome}</b></p>'
        f'<div class="table-room"><table class="plain shares"><tr><th>Word<small>Contexts</small></th>{head}</tr>'
        f'{"".join(lines)}<tr class="sum"><td>Cosine</td>{totals}</tr></table></div>'
    )


def _turn_text(lesson: Lesson, row: int, turn: Turn) -> str:
    if turn.cluster < 0:
        return f"Context {row + 1} has an empty window, and is passed over."
    if not len(turn.cosines):
        return f"There is no cluster yet, so context {row + 1} starts cluster A."
    best, name = turn.cosines.max(), letter(turn.cluster)
    if turn.cluster == len(turn.cosines):
        return f"Context {row + 1}'s best cosine, {best:z.3f}, is below the threshold. It starts cluster {name}."
    if best < (lesson.params.threshold or 0) - TOLERANCE:
        return f"Context {row + 1}'s best cosine, {best:z.3f}, is too low, but there is no room: it joins {name}."
    return f"Context {row + 1}'s best cosine, {best:z.3f}, reaches the threshold. It joins cluster {name}."


def _dendrogram(merges: list[Merge], senses: Array, labels: Array, threshold: float) -> dict[str, Any]:
    groups = {cluster: [cluster] for cluster in range(len(senses))}
    for merge in merges:
        groups[merge.stays] += groups.pop(merge.joins)
    (leaves,) = groups.values()
    start = min(max([threshold, *(merge.similarity for merge in merges)]) + 0.1, 1.05)
    tips = {cluster: (start, float(place)) for place, cluster in enumerate(leaves)}
    data: list[dict[str, Any]] = []
    notes: list[dict[str, Any]] = []

    def line(x: list[float], y: list[float], shade: str, dash: str = "solid") -> None:
        data.append({"x": x, "y": y, "mode": "lines", "line": {"color": shade, "dash": dash}, "hoverinfo": "skip"})

    def branch(cluster: int, to: float) -> None:
        """It has its sense's colour up to the threshold."""
        x, y = tips[cluster]
        if x >= threshold - TOLERANCE:
            line([x, max(to, threshold)], [y, y], colour(senses[cluster]))
            if to < threshold - TOLERANCE:
                name = {"text": f"<b>sense {senses[cluster] + 1}</b>", "xanchor": "left", "yanchor": "bottom"}
                notes.append({"x": threshold, "y": y, "xshift": 4, "showarrow": False} | name)
        if to < threshold - TOLERANCE:
            line([min(x, threshold), to], [y, y], GREY, "dot")

    for stays, joins, similarity, made in merges:
        branch(stays, similarity)
        branch(joins, similarity)
        ends = [tips[stays][1], tips[joins][1]]
        line([similarity] * 2, ends, colour(senses[stays]) if made else GREY, "solid" if made else "dot")
        tips[stays] = similarity, sum(ends) / 2
        figure = {"text": f"{similarity:z.3f}", "xanchor": "left", "yanchor": "top", "font": {"size": 12}}
        notes.append({"x": similarity, "y": sum(ends) / 2, "xshift": 2, "showarrow": False} | figure)
    end = min(threshold, tips[leaves[0]][0]) - 0.06
    branch(leaves[0], end)

    names = [f"<b>{letter(cluster)}</b>: {numbers(np.flatnonzero(labels == cluster))} " for cluster in leaves]
    cut = {"type": "line", "x0": threshold, "x1": threshold, "yref": "paper", "y0": 0, "y1": 1}
    notes.append({"x": threshold, "yref": "paper", "y": 1, "yanchor": "bottom", "showarrow": False})
    notes[-1]["text"] = f"merge threshold {threshold:g}"
    fixed = {"fixedrange": True, "zeroline": False, "showgrid": False}
    layout = {
        "showlegend": False,
        "annotations": notes,
        "shapes": [cut | {"line": {"color": GREY, "dash": "dash"}}],
        "xaxis": fixed | {"range": [start, end], "showline": True, "title": {"text": "Similarity"}},
        "yaxis": fixed | {"range": [len(leaves) - 0.5, -0.5], "tickvals": list(range(len(leaves))), "ticktext": names},
    }
    return {"data": data, "layout": layout}
