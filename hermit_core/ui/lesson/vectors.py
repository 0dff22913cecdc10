"""From words to vectors: the window, index vectors and their sum, and the cosine."""

from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.analysis.lesson import Lesson
from hermit_core.base.columns import Array
from hermit_core.base.wording import counted
from hermit_core.output.palette import colour
from hermit_core.ui.lesson.parts import chosen_rows, context_html, context_list, cosine_table, prose, rows_picture
from hermit_core.ui.picker import pick
from hermit_core.ui.pictures import bar
from hermit_core.ui.plot import plot
from hermit_core.ui.text import html_text, message, plot_text


def window(lesson: Lesson, text: DeltaGenerator) -> None:
    size, word = lesson.params.window, lesson.contexts.word
    with text:
        prose(
            f"Here are {len(lesson.contexts)} uses of “{word}”. How many senses has it, and which use has which? "
            "HERMIT has no dictionary. It relies on one idea: uses with like neighbours have like meanings.",
            f"A use's neighbours are its window, here {counted(size, 'word')} on each side. Capitals, "
            "punctuation and word order are dropped. Little words such as “the” are kept.",
            "On the right are the gold senses. HERMIT never sees them: they only serve to mark it at the end.",
            attempt="Move the window to ±1. Could you tell the senses apart from those words alone?",
        )
    st.html(f'<div class="boxed">{context_list(lesson, list(map(html_text, lesson.contexts.gold)))}</div>')


def index_vectors(lesson: Lesson, text: DeltaGenerator) -> None:
    params, (row,) = lesson.params, chosen_rows("summed", lesson, [1])
    with text:
        prose(
            f"Each word gets an index vector: {params.dimensions:,} places, all 0 but for {params.non_zeros} that are "
            "+1 or −1. The places are random, yet the same wherever the word occurs.",
            "Among thousands of places, words seldom meet. So the sum of a window's index vectors still shows "
            "which words went into it, and a word that occurs twice stands twice as tall.",
            "The sum, scaled to length 1, is the context's vector. Its size is fixed, however large the vocabulary.",
            attempt="Lower the dimensions to 20. The words now collide, and the sum no longer tells them apart.",
        )
    tabs = "".join(f"<span {pick(at, at == row)}>{at + 1}</span>" for at in range(len(lesson.contexts)))
    quote = f'<p class="boxed quoted">{context_html(lesson, row)}</p>'
    rows_picture(f'<div class="list-tabs">Context {tabs}</div>{quote}', "summed")
    words, vectors = lesson.index_vectors(row)
    if words:
        plot(_ticks(words, vectors), "lesson-ticks", 480, name="index vectors")
    else:
        message("This window is empty, so its vector is all zeros.")


def cosines(lesson: Lesson, text: DeltaGenerator) -> None:
    with text:
        prose(
            "Two contexts are as alike as their vectors: multiply the two place by place, and add up. That is their "
            "cosine. It is 1 for the same words, and close to 0 for windows with no word in common.",
            "Each shared word adds its part. A word that is not shared adds nothing, but for the odd place where two "
            "index vectors happen to collide.",
            "Every word counts the same, so a shared “the” ties two contexts as firmly as a shared “river”. Many of "
            "HERMIT's mistakes begin here. The weighted preset counts rare words for more.",
            attempt="Click some strongly coloured cells. Which are alike for a good reason?",
        )
    matrix = lesson.cosines
    row, other = pair = chosen_rows("pair", lesson, [4, 1])
    shares = sorted(lesson.contributions(row, other).items(), key=lambda share: -share[1])
    parts = "".join(
        f"<tr><td><bdi>{html_text(word)}</bdi></td><td>{bar(share, 1, colour(0))}</td></tr>" for word, share in shares
    )
    total = f'<tr class="sum"><td>Cosine</td><td>{bar(matrix[row, other], 1, colour(0))}</td></tr>'
    quotes = "".join(f'<p class="boxed quoted"><b>{at + 1}</b> {context_html(lesson, at)}</p>' for at in (row, other))
    rows_picture(
        f'<div class="beside">{cosine_table(matrix, range(len(matrix)), pair)}'
        f'<table class="plain"><tr><th>Word of {row + 1}</th><th>Part</th></tr>{parts}{total}</table>'
        f"</div>{quotes}",
        "pair",
    )


def _ticks(words: list[str], vectors: Array) -> dict[str, Any]:
    """A line for each word with a tick up or down at its places, and their sum beneath."""
    slots, total = {word: slot for slot, word in enumerate(dict.fromkeys(words))}, vectors.sum(axis=0)
    level = -len(words) - 0.4 * max(np.abs(total).max(), 1) - 0.3

    def trace(base: float, places: Array, values: Array, shade: str, name: str) -> dict[str, Any]:
        gaps = np.full(len(places), np.nan)
        return {
            "x": np.column_stack((places, places, gaps)).ravel() + 1,
            "y": base + 0.4 * np.column_stack((0 * values, values, gaps)).ravel(),
            "customdata": np.repeat(values, 3),
            "mode": "lines",
            "line": {"color": shade, "width": 2.5},
            "name": plot_text(name),
            "hovertemplate": "place %{x:,}: %{customdata:+d}",
        }

    data = []
    for line, (word, vector) in enumerate(zip(words, vectors, strict=True)):
        places = np.flatnonzero(vector)
        data.append(trace(-line, places, vector[places], colour(slots[word]), word))
    # A place of the sum has its word's colour, or grey where several words meet.
    owners = np.array([slots[word] for word in words])[:, None]
    last, first = np.where(vectors, owners, -1).max(axis=0), np.where(vectors, owners, len(words)).min(axis=0)
    owner = np.where(first == last, first, -1)
    for slot in np.unique(owner[total != 0]).tolist():
        places = np.flatnonzero((owner == slot) & (total != 0))
        data.append(trace(level, places, total[places], colour(slot), "sum"))
    levels, names = [*range(0, -len(words), -1), level], [*map(plot_text, words), "<b>sum</b>"]
    layout = {
        "showlegend": False,
        "hovermode": "closest",
        "margin": {"t": 10},
        "xaxis": {"range": [0, len(total) + 1], "showgrid": False, "zeroline": False, "title": {"text": "Place"}},
        "yaxis": {"tickvals": levels, "ticktext": names, "zeroline": False, "fixedrange": True},
    }
    return {"data": data, "layout": layout}
