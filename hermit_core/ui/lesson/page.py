"""How it works: a step at a time, its text beside its picture."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.analysis.lesson import Lesson
from hermit_core.ui.address import link
from hermit_core.ui.controls import control, guarded
from hermit_core.ui.frame import plain_errors
from hermit_core.ui.lesson import clusters, encoder, scores, vectors
from hermit_core.ui.lesson.setup import sidebar
from hermit_core.ui.state import set_view, viewed_number


class Step(NamedTuple):
    name: str
    title: str
    draw: Callable[[Lesson, DeltaGenerator], None]


STEPS = (
    Step("Window", "A word is known by its neighbours", vectors.window),
    Step("Vectors", "A window becomes a vector", vectors.index_vectors),
    Step("Cosine", "Like windows have like vectors", vectors.cosines),
    Step("k-means", "Each context joins a cluster, or starts one", clusters.k_means),
    Step("Merging", "Like clusters merge into senses", clusters.merging),
    Step("Labelling", "A sentence takes the nearest sense", clusters.labelling),
    Step("V-Measure", "How well do the senses line up?", scores.v_measure),
    Step("F-Score", "Are the right contexts together?", scores.f_score),
    Step("Baselines", "Doing nothing wins each score", scores.baselines),
    Step("Encoder", "An encoder sees what counts cannot", encoder.encoder),
)


def how_it_works() -> None:
    lesson, numbers = sidebar(), range(1, len(STEPS) + 1)
    number = viewed_number("step", numbers) or 1
    control(
        st.segmented_control,
        "lesson step",
        number,
        _open,
        label="Step",
        options=list(numbers),
        format_func=lambda number: f"{number} · {STEPS[number - 1].name}",
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )
    with st.container(key="lesson"):
        left, right = st.columns([5, 11], gap="medium")
    with left:
        st.html(f"<h2>{STEPS[number - 1].title}</h2>")
        text = st.container()
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Back", "lesson-back", on_click=guarded(_open, number - 1), disabled=number == 1)
            if number < len(STEPS):
                st.button(f"Next: {STEPS[number].name}", on_click=guarded(_open, number + 1), type="primary")
            else:
                link("Explore", "Now explore real words")
    with right, st.container(key=f"lesson-step-{number}", gap="xsmall"), plain_errors():
        STEPS[number - 1].draw(lesson, text)


def _open(number: int) -> None:
    set_view("step", number)
