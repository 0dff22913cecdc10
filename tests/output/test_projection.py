from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from hermit_core.output.projection.layout import MOST_POINTS, nearest_neighbours, pca_layout, plotted_rows
from hermit_core.output.projection.worker import Job, Worker


def three_topics(size=90, seed=0):
    topics = np.repeat([0, 1, 2], [size // 2, size // 3, size // 6])
    words = np.random.default_rng(seed).random((size, 60)) < 0.02 + 0.5 * (np.arange(60) // 20 == topics[:, None])
    return sparse.csr_array(normalize(words.astype(np.float32))), topics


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
def test_no_context_vanishes(rows):
    assert_all_visible(pca_layout(sparse.csr_array(rows)), len(rows))


def test_pca_agrees_with_scikit_learn():
    vectors, _ = three_topics()
    ours, theirs = pca_layout(vectors), PCA(2).fit_transform(vectors.toarray())
    assert [abs(np.corrcoef(ours[:, axis], theirs[:, axis])[0, 1]) for axis in (0, 1)] == pytest.approx(
        [1, 1], abs=0.01
    )


def test_neighbours_are_exact():
    vectors, _ = three_topics()
    vectors = sparse.csr_array(normalize(sparse.hstack([vectors, sparse.csr_array(np.eye(30)[np.arange(90) % 30])])))
    neighbours, distances = nearest_neighbours(vectors.astype(np.float32), 10)
    true = cdist(vectors.toarray(), vectors.toarray(), "cosine")
    assert neighbours[:, 0].tolist() == list(range(90))
    assert distances == pytest.approx(np.sort(true)[:, :10], abs=1e-5)
    assert distances == pytest.approx(np.take_along_axis(true, neighbours, 1), abs=1e-5)


def test_a_large_word_is_sampled_the_same_way_each_time():
    rows = plotted_rows(100_000)
    assert len(set(rows)) == MOST_POINTS
    assert (rows == plotted_rows(100_000)).all()
    assert len(plotted_rows(MOST_POINTS)) == MOST_POINTS


@pytest.mark.slow
def test_simultaneous_fits_survive_the_workqueue_layer(monkeypatch):
    monkeypatch.setenv("NUMBA_THREADING_LAYER", "workqueue")
    worker, (vectors, topics) = Worker(), three_topics()
    matrices = [vectors, vectors, *map(sparse.csr_array, AWKWARD.values())]

    def lay_out(matrix):
        job = Job(matrix)
        assert any(worker.ask(job) or job.done.wait(1) for _ in range(600))
        return job.points

    with ThreadPoolExecutor(len(matrices)) as pool:
        layouts = list(pool.map(lay_out, matrices))
    for points, matrix in zip(layouts, matrices, strict=True):
        assert_all_visible(points, matrix.shape[0])
    assert (layouts[0] == layouts[1]).all()
    nearest = np.argsort(cdist(layouts[0], layouts[0]))[:, 1]
    assert (topics[nearest] == topics).mean() > 0.95
