import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_rand_score

from hermit_core.senses.cluster.tree import SenseTree
from hermit_core.senses.cluster.tree_choice import count_by_modularity
from hermit_core.senses.cluster.tree_splits import OUTSIDE, average_link
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.matrix import Vectors


def tree_of(rows):
    rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return SenseTree(Vectors.of_dense(rows), np.minimum(rows @ rows.T, 1), count_by_modularity)


def topics(sizes, seed=0):
    """Rows that draw on 20 columns of their topic's own, and more faintly on 20 that all share."""
    random, gold = np.random.default_rng(seed), np.repeat(np.arange(len(sizes)), sizes)
    owner = np.repeat(np.arange(-1, len(sizes)), 20)
    strength = (owner == gold[:, None]) + 0.3 * (owner == -1)
    return strength * random.random(strength.shape) ** 3, gold


def labels_at(tree, **settings):
    clustering = tree.cut(Params.of("weighted", **settings))
    return clustering.label(tree.vectors)


def blocks(sizes, between):
    groups = np.repeat(np.arange(len(sizes)), sizes)
    return np.array(between)[np.ix_(groups, groups)]


def test_a_straggler_makes_no_split():
    between = [[0.9, 0.4, 0.2, 0.0], [0.4, 0.9, 0.1, 0.0], [0.2, 0.1, 0.9, 0.0], [0.0, 0.0, 0.0, 1.0]]
    splits = average_link(blocks([3, 2, 2, 1], between), least_size=2)
    assert splits.heights == pytest.approx([(3 * 0.2 + 2 * 0.1) / 5, 0.4])
    assert splits.groups(1).tolist() == [0] * 8
    assert splits.groups(2)[-1] == OUTSIDE
    assert adjusted_rand_score(splits.groups(3), [0, 0, 0, 1, 1, 2, 2, 3]) == 1


def test_among_groups_that_share_nothing_the_largest_parts_first():
    splits = average_link(blocks([2, 2, 3, 9, 2, 3], np.eye(6)), least_size=2)
    assert [7, 8, 9, 10, 11, 12, 13, 14, 15] in [sorted(side.tolist()) for side in splits.sides(0)]


@pytest.mark.parametrize("count", [2, 5, 11])
def test_without_a_least_size_the_cuts_are_scipys(count):
    affinity = tree_of(np.random.default_rng(count).random((30, 6))).affinity
    expected = fcluster(linkage(squareform(1 - affinity, checks=False), "average"), count, "maxclust")
    assert adjusted_rand_score(average_link(affinity, least_size=1).groups(count), expected) == 1


@pytest.mark.parametrize("sizes", [(40,), (10, 10), (70, 20, 10), (20,) * 5, (300, 20)])
def test_the_automatic_choice_finds_clear_senses(sizes):
    rows, gold = topics(sizes)
    tree = tree_of(rows)
    assert adjusted_rand_score(labels_at(tree), gold) == 1
    assert labels_at(tree, threshold=tree.automatic_threshold).tolist() == labels_at(tree).tolist()
    assert tree.stability(Params.of("weighted")) == 1


def test_senses_cut_from_noise_are_unstable():
    assert tree_of(topics((100,))[0]).stability(Params.of("weighted", threshold=1, max_senses=4)) < 0.7


def test_the_threshold_runs_from_one_sense_to_the_most():
    tree = tree_of(topics((30, 20, 10))[0])
    counts = [labels_at(tree, threshold=at, max_senses=6).max() + 1 for at in np.linspace(0, 1, 21)]
    assert counts == sorted(counts)
    assert (counts[0], counts[4], counts[-1]) == (1, 3, 6)
    assert [tree.cut(Params.of("weighted", max_senses=most)).capped for most in (2, 3)] == [True, False]


@given(st.integers(2, 40), st.integers(1, 6), st.integers(0, 999), st.none() | st.floats(0, 1))
def test_no_sense_has_a_single_context(size, columns, seed, threshold):
    rows = np.random.default_rng(seed).integers(0, 2, (size, columns)).astype(float)
    rows[:, 0] += ~rows.any(axis=1)
    sizes = np.bincount(labels_at(tree_of(rows), threshold=threshold))
    assert sizes.min() >= 2
