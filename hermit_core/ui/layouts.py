"""Where the points lie: as UMAP has it once that is ready, and until then as PCA does."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.output.projection.layout import pca_layout, plotted_rows
from hermit_core.output.projection.stored import stored_layout
from hermit_core.output.projection.worker import WORKER, Job
from hermit_core.senses.vectors.matrix import Vectors
from hermit_core.ui.cache import CacheKey, cached
from hermit_core.ui.run import Run


@dataclass(frozen=True, eq=False)
class Layout:
    rows: Array
    points: Array
    name: str
    pending: Job | None = None


def start_layout(run: Run) -> None:
    """Set UMAP to work, so that it runs while the page does other things."""
    WORKER.ask(_job_at(run.key("fit"), lambda: _plotted_vectors(run)))


def layout_of(run: Run) -> Layout:
    return layout_at(run.key("fit"), lambda: _plotted_vectors(run), plotted_rows(len(run.contexts)))


def layout_at(key: CacheKey, vectors: Callable[[], Vectors], rows: Array) -> Layout:
    """The layout of the `vectors` of these rows, cached under `key`."""
    job = _job_at(key, vectors)
    first_sight = st.session_state.get("awaited") != key
    st.session_state.awaited = key
    over = WORKER.ask(job, wait=first_sight)
    if over and job.points is not None:
        return Layout(rows, job.points, "UMAP")
    points = cached((*key, "pca"), lambda: pca_layout(vectors()))
    if over:
        return Layout(rows, points, "PCA, because UMAP failed")
    return Layout(rows, points, "PCA, while UMAP gets ready", job)


@st.fragment(run_every=1)
def redraw_when_done(job: Job) -> None:
    if WORKER.ask(job):
        st.rerun()


def _job_at(key: CacheKey, vectors: Callable[[], Vectors]) -> Job:
    def make() -> Job:
        job = Job(matrix := vectors())
        if (points := stored_layout(matrix)) is not None:
            job.finish(points)
        return job

    return cached((*key, "umap"), make)


def _plotted_vectors(run: Run) -> Vectors:
    return run.fit.vectors[plotted_rows(len(run.contexts))]
