from itertools import combinations
from math import log

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_array, random_array

from hermit_core import find_committees
from hermit_core.senses.committees.assign import Committees
from hermit_core.senses.committees.discover import discover, most_similar, sums_of
from hermit_core.senses.committees.kernels import best_subclusters
from hermit_core.senses.committees.vectors import mutual_information, unit_rows
from hermit_core.senses.params import Params


def vectors_of(rows):
    return unit_rows(csr_array(np.array(rows, np.float32)))


def random_vectors(count, seed=0):
    return unit_rows(random_array((count, 60), density=0.15, format="csr", dtype=np.float32, random_state=seed))


def test_mutual_information_of_a_small_table():
    #        sip  red  drive   total
    # wine    3    1     0       4
    # car     0    2     4       6
    # total   3    3     4      10
    found = mutual_information(csr_array(np.array([[3.0, 1, 0], [0, 2, 4]])))
    wine_sip = log(3 * 10 / (4 * 3)) * 3 / 4 * 3 / 4
    car_red = log(2 * 10 / (6 * 3)) * 2 / 3 * 3 / 4
    car_drive = log(4 * 10 / (6 * 4)) * 4 / 5 * 4 / 5
    # wine and red: log(10 / 12) is negative, and is dropped.
    assert found.toarray() == pytest.approx(np.array([[wine_sip, 0, 0], [0, car_red, car_drive]]))
    assert found.nnz == 3


def test_similar_words_are_those_of_the_full_matrix_across_blocks():
    vectors = random_vectors(600)
    cosines = (vectors @ vectors.T).toarray()
    np.fill_diagonal(cosines, 0)
    found = most_similar(vectors, 10)
    assert np.take_along_axis(cosines, found, 1) == pytest.approx(-np.sort(-cosines)[:, :10], abs=1e-6)


def test_words_that_share_nothing_are_not_similar():
    assert most_similar(vectors_of([[1, 0], [1, 0], [0, 1]]), 2).tolist() == [[1, -1], [0, -1], [-1, -1]]


@pytest.mark.parametrize("seed", range(10))
def test_the_best_subcluster_agrees_with_scipys_average_link(seed):
    points = np.random.default_rng(seed).random((9, 6)) ** 6
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    cosines = points @ points.T - np.eye(9)
    groups = [[row] for row in range(9)]
    for a, b, *_ in linkage(points, "average", "cosine").astype(int):
        groups.append(groups[a] + groups[b])
    scores = {
        tuple(sorted(g)): len(g) * np.mean([cosines[p] for p in combinations(g, 2)]) for g in groups if len(g) >= 3
    }
    (chosen,), (score,) = best_subclusters(cosines[None], 3)
    assert tuple(np.flatnonzero(chosen)) == max(scores, key=scores.get)
    assert score == pytest.approx(max(scores.values()))


@pytest.mark.parametrize("threshold", [0.35, 0.6, 0.8])
def test_no_two_committees_of_any_round_reach_the_committee_threshold(threshold):
    vectors, params = random_vectors(400), Params.of("cbc", committee_threshold=threshold, residue_threshold=0.7)
    committees = discover(vectors, most_similar(vectors, 5), params)
    centroids = unit_rows(sums_of(vectors, committees)).toarray()
    assert len(committees) > 3
    assert min(map(len, committees)) >= 3
    assert np.triu(centroids @ centroids.T, 1).max() < threshold


def test_the_residue_yields_a_committee_that_the_first_round_hid():
    # Each of the last three words is closer to the first four than to the other two, but not close to them.
    loose = [[1, 0.3, *(2.5 * np.eye(3)[word])] for word in range(3)]
    vectors = vectors_of([[1, 0, 0, 0, 0]] * 4 + loose)

    def found(residue_threshold):
        params = Params.of("cbc", similar_words=3, residue_threshold=residue_threshold)
        return [members.tolist() for members in discover(vectors, most_similar(vectors, 3), params)]

    assert found(0.25) == [[0, 1, 2, 3]]
    assert found(0.5) == [[0, 1, 2, 3], [4, 5, 6]]


def test_planted_classes_are_recovered_with_their_ambiguous_word_in_both(planted, classes):
    thesaurus = find_committees(planted)
    assert [set(sense.members) for sense in thesaurus["plant"]] == [set(classes["making"]), set(classes["growing"])]
    for members in classes.values():
        for word in members:
            assert [set(sense.members) for sense in thesaurus[word]] == [set(members) - {word}]


def test_a_rare_sense_is_found_only_when_the_shared_features_are_removed():
    # Features: what factories and firms share, factories' own, firms' own, and shrubs'.
    factories, firms, shrubs, plant = [1, 1, 0, 0], [1, 0, 5, 0], [0, 0, 0, 1], [8, 4, 0, 1]
    vectors = vectors_of([factories] * 3 + [firms] * 3 + [shrubs] * 3 + [plant])
    committees = Committees(vectors, list(np.arange(9).reshape(3, 3)))
    first, second, last = committees.steps(9, Params.of("cbc", relative_threshold=0))
    assert first.similarities == pytest.approx([12 / 9 / 2**0.5, 8 / 9 / 26**0.5, 1 / 9])
    assert (vectors[[0]] @ vectors[[3]].T).sum() < 0.2, "the firms rank second, and would not be skipped as a repeat"
    assert second.left.tolist() == [False, False, True]
    assert second.similarities == pytest.approx([0, 0, 1 / 9])
    assert [first.committee, second.committee, last.committee] == [0, 2, None]


def test_a_word_is_left_out_of_its_own_committee():
    vectors = vectors_of([[4, 3], [1, 0], [1, 0], [0, 1], [0, 1], [0, 1]])
    steps = list(Committees(vectors, [np.arange(3), np.arange(3, 6)]).steps(0, Params.of("cbc")))
    assert [step.committee for step in steps] == [0, 1, None]
    assert [step.similarities.max() for step in steps] == pytest.approx([0.8, 0.6, 0], abs=1e-6)
    assert steps[0].shares == pytest.approx([0.8, 0])


@pytest.mark.parametrize(
    ("settings", "taken"),
    [
        ({"overlap_threshold": 1}, [0, 1]),
        ({"overlap_threshold": 0.51}, [0, 1]),
        ({"overlap_threshold": 0.49}, [0]),
        ({"overlap_threshold": 1, "max_senses": 1}, [0]),
        ({"overlap_threshold": 1, "sense_threshold": 0.43}, [0]),
        ({"overlap_threshold": 1, "sense_threshold": 0.6}, []),
        ({"overlap_threshold": 1, "relative_threshold": 0.74}, [0, 1]),
        ({"overlap_threshold": 1, "relative_threshold": 0.76}, [0]),
    ],
)
def test_each_threshold_stops_phase_three(settings, taken):
    # The committees' cosine is 0.5, and the word's with them 0.566 and 0.424.
    vectors = vectors_of([[1, 1, 0], [1, 1, 0], [0, 1, 1], [0, 1, 1], [4, 0, 3]])
    steps = Committees(vectors, [np.arange(2), np.arange(2, 4)]).steps(4, Params.of("cbc", **settings))
    assert [step.committee for step in steps] == [*taken, None]


def test_the_order_of_the_rows_changes_nothing(planted):
    assert find_committees(planted.sample(frac=1, random_state=0)).to_json() == find_committees(planted).to_json()


def test_nouns_and_verbs_are_clustered_apart(planted, classes):
    nouns = planted.assign(word=planted["word"] + ".n")
    verbs = planted.assign(word=[word + ".v" if word == "plant" else f"to{word}.v" for word in planted["word"]])
    thesaurus = find_committees(pd.concat([nouns, nouns, verbs]))
    assert set(thesaurus["plant"][0].members) == set(classes["making"])
    assert set(thesaurus["plant.v"][0].members) == {f"to{word}" for word in classes["making"]}
