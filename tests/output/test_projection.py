from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from hermit_core.output.projection import stored
from hermit_core.output.projection.layout import MOST_POINTS, nearest_neighbours, pca_layout, plotted_rows
from hermit_core.output.projection.worker import Job, Worker
from hermit_core.senses.vectors.matrix import Vectors


def three_topics(size=90, seed=0):
    topics = np.repeat([0, 1, 2], [size // 2, size // 3, size // 6])
    words = np.random.default_rng(seed).random((size, 60)) < 0.02 + 0.5 * (np.arange(60) // 20 == topics[:, None])
    return normalize(words.astype(np.float32)), topics


def as_sparse(rows):
    return Vectors.of_sparse(sparse.csr_array(rows))


def as_both(rows):
    half = rows.shape[1] // 2
    return Vectors(rows[:, :half], sparse.csr_array(rows[:, half:]))


in_every_form = pytest.mark.parametrize("form", [as_sparse, Vectors.of_dense, as_both])


AWKWARD = {
    "one": np.ones((1, 1)),
    "two": np.eye(2),
    "all alike": np.ones((300, 1)),
    "all empty": np.zeros((20, 3)),
    "one dimension": np.arange(1.0, 9)[:, None],
    "nothing shared": np.eye(40),
    "many copies": np.vstack([np.eye(6)] * 30 + [np.zeros((5, 6))]),
}


def assert_all_visible(points, count):
    assert points.shape == (count, 2)
    assert ((points > -1e-6) & (points < 1 + 1e-6)).all()
    assert count == 1 or pdist(points).min() > 1e-5


@pytest.mark.parametrize("rows", AWKWARD.values(), ids=AWKWARD)
@in_every_form
def test_no_context_vanishes(rows, form):
    assert_all_visible(pca_layout(form(rows)), len(rows))


@in_every_form
def test_pca_agrees_with_scikit_learn(form):
    rows, _ = three_topics()
    ours, theirs = pca_layout(form(rows)), PCA(2).fit_transform(rows)
    assert [abs(np.corrcoef(ours[:, axis], theirs[:, axis])[0, 1]) for axis in (0, 1)] == pytest.approx(
        [1, 1], abs=0.01
    )


@in_every_form
def test_neighbours_are_exact(form):
    rows = normalize(np.hstack([three_topics()[0], np.eye(30)[np.arange(90) % 30]]))
    neighbours, distances = nearest_neighbours(form(rows.astype(np.float32)), 10)
    true = cdist(rows, rows, "cosine")
    assert neighbours[:, 0].tolist() == list(range(90))
    assert distances == pytest.approx(np.sort(true)[:, :10], abs=1e-5)
    assert distances == pytest.approx(np.take_along_axis(true, neighbours, 1), abs=1e-5)


@in_every_form
def test_a_stored_layout_serves_only_the_same_rows_in_the_same_order(form, monkeypatch):
    rows, points = three_topics()[0], np.zeros((90, 2))
    monkeypatch.setattr(stored, "_tables", [np.column_stack((points, stored._marks(form(rows))))].copy)
    assert np.array_equal(stored.stored_layout(form(rows * 1.0001)), points)
    assert stored.stored_layout(form(rows[::-1])) is None


def test_a_large_word_is_sampled_the_same_way_each_time():
    rows = plotted_rows(100_000)
    assert len(set(rows)) == MOST_POINTS
    assert (rows == plotted_rows(100_000)).all()
    assert len(plotted_rows(MOST_POINTS)) == MOST_POINTS


@pytest.mark.slow
def test_simultaneous_fits_survive_the_workqueue_layer(monkeypatch):
    monkeypatch.setenv("NUMBA_THREADING_LAYER", "workqueue")
    worker, (rows, topics) = Worker(), three_topics()
    matrices = [as_sparse(rows), as_sparse(rows), *map(as_sparse, AWKWARD.values()), Vectors.of_dense(rows)]

    def lay_out(matrix):
        job = Job(matrix)
        assert any(worker.ask(job) or job.done.wait(1) for _ in range(600))
        return job.points

    with ThreadPoolExecutor(len(matrices)) as pool:
        layouts = list(pool.map(lay_out, matrices))
    for points, matrix in zip(layouts, matrices, strict=True):
        assert_all_visible(points, len(matrix))
    assert (layouts[0] == layouts[1]).all()
    for points in (layouts[0], layouts[-1]):
        nearest = np.argsort(cdist(points, points))[:, 1]
        assert (topics[nearest] == topics).mean() > 0.95
