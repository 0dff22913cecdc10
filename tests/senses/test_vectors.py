"""Dense, sparse and joined vectors all behave as the plain array that they stand for."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from hermit_core.senses.vectors.matrix import Vectors, unit_length
from hermit_core.senses.vectors.members import Members

RANDOM = np.random.default_rng(0)
PLAIN = unit_length(RANDOM.random((5000, 6)) * (RANDOM.random((5000, 6)) < 0.4))
GROUPS = RANDOM.integers(-1, 3, len(PLAIN))


@pytest.fixture(params=[0, 2, 6], ids=["sparse", "joined", "dense"])
def vectors(request):
    return Vectors(PLAIN[:, : request.param], csr_array(PLAIN[:, request.param :]))


def test_rows_and_conversions(vectors):
    assert (len(vectors), vectors.width) == PLAIN.shape
    assert np.array_equal(vectors.to_dense(), PLAIN) and np.array_equal(vectors.to_sparse().toarray(), PLAIN)
    assert np.array_equal(vectors.row(7), PLAIN[7])
    assert np.array_equal(vectors.blank, ~PLAIN.any(axis=1))


@pytest.mark.parametrize("count", [3, 50])
def test_products(vectors, count):
    np.testing.assert_allclose(vectors.dot(PLAIN[:count]), PLAIN @ PLAIN[:count].T)
    np.testing.assert_allclose(vectors.products(vectors[:count]), PLAIN @ PLAIN[:count].T)


def test_group_sums_leave_out_negative_groups_and_keep_empty_ones(vectors):
    weights = np.arange(len(PLAIN)) % 5.0
    expected = [weights[members] @ PLAIN[members] for members in np.equal.outer(range(4), GROUPS)]
    np.testing.assert_allclose(vectors.group_sums(GROUPS, 4, weights).to_dense(), expected)


def test_a_context_is_left_out_of_its_own_group(vectors):
    weights, rows = 1 + np.arange(len(PLAIN)) % 5.0, np.arange(20)
    members = Members(vectors, GROUPS, 3, weights)
    for row, found in zip(rows, members.similarity(rows), strict=True):
        centroids = vectors.group_sums(np.where(np.arange(len(PLAIN)) == row, -1, GROUPS), 3, weights).to_dense()
        np.testing.assert_allclose(found, unit_length(centroids) @ PLAIN[row])
        np.testing.assert_allclose(members.centroid(1, row), unit_length(centroids)[1])
