"""Where the points lie: as UMAP has it once that is ready, and until then as PCA does."""

from dataclasses import dataclass

import streamlit as st

from hermit_core.columns import Array
from hermit_core.method import Vectors
from hermit_core.projection.layout import pca_layout, plotted_rows
from hermit_core.projection.stored import stored_layout
from hermit_core.projection.worker import WORKER, Job
from hermit_core.ui.run import Run

_PATIENCE = 1.0
_WORTH_WAITING_FOR = 4000


@dataclass(frozen=True, eq=False)
class Layout:
    rows: Array
    points: Array
    name: str
    pending: Job | None = None


def start_layout(run: Run) -> Job:
    """Set UMAP to work, so that it runs while the page does other things."""
    job = run.cached("umap", lambda: _job(_plotted_vectors(run)), "fit")
    WORKER.ask(job)
    return job


def layout_of(run: Run) -> Layout:
    rows, job = plotted_rows(len(run.contexts)), start_layout(run)
    first_sight = st.session_state.get("awaited") != id(job)
    st.session_state.awaited = id(job)
    over = WORKER.ask(job, _PATIENCE if first_sight and len(rows) <= _WORTH_WAITING_FOR else 0)
    if over and job.points is not None:
        return Layout(rows, job.points, "UMAP")
    points = run.cached("pca", lambda: pca_layout(_plotted_vectors(run)), "fit")
    if over:
        return Layout(rows, points, "PCA, because UMAP failed")
    return Layout(rows, points, "PCA, while UMAP gets ready", job)


@st.fragment(run_every=1)
def redraw_when_done(job: Job) -> None:
    if WORKER.ask(job):
        st.rerun()


def _job(vectors: Vectors) -> Job:
    job = Job(vectors)
    if (points := stored_layout(vectors)) is not None:
        job.finish(points)
    return job


def _plotted_vectors(run: Run) -> Vectors:
    return run.prepared.fit.vectors[plotted_rows(len(run.contexts))]
