from itertools import combinations

import numpy as np
import pytest
from sklearn import metrics

from hermit_core.scoring.metrics import fuzzy
from hermit_core.scoring.metrics.gold import WordGold
from hermit_core.scoring.metrics.labelling import Labelling
from hermit_core.scoring.metrics.partition import partition_scores
from hermit_core.scoring.metrics.scores import average, format_score
from hermit_core.scoring.metrics.supervised import draw_rows, right_answers


def pairs(labels):
    together = {pair for pair in combinations(range(len(labels)), 2) if labels[pair[0]] == labels[pair[1]]}
    return together | {(row,) for row, label in enumerate(labels) if list(labels).count(label) == 1}


@pytest.mark.parametrize(("instances", "classes"), [(1, 1), (2, 2), (7, 1), (9, 9), (60, 4), (4000, 3)])
def test_scores_agree_with_scikit_learn(instances, classes):
    generator = np.random.default_rng(instances)
    gold = generator.integers(classes, size=instances)
    noisy = np.where(generator.random(instances) < 0.3, generator.integers(-1, 6, instances), gold)
    clusterings = np.stack([noisy, gold + 3, np.zeros(instances, int), np.arange(instances) % 500])
    found = partition_scores(gold, clusterings)
    for row, labels in enumerate(clusterings):
        expected = [
            *metrics.homogeneity_completeness_v_measure(gold, labels),
            metrics.adjusted_rand_score(gold, labels),
            metrics.adjusted_mutual_info_score(gold, labels),
            len(set(labels)),
        ]
        names = ["homogeneity", "completeness", "v_measure", "ari", "ami", "senses"]
        assert [found[name][row] for name in names] == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("seed", range(10))
def test_paired_f_score_is_the_overlap_of_the_pairs(seed):
    gold, labels = np.random.default_rng(seed).integers(7, size=(2, 12))
    found = partition_scores(gold, labels[None, :])
    hits = len(pairs(gold) & pairs(labels))
    assert found["precision"][0] == pytest.approx(hits / len(pairs(labels)))
    assert found["recall"][0] == pytest.approx(hits / len(pairs(gold)))


def test_a_row_scores_the_same_alone_as_in_a_batch():
    generator = np.random.default_rng(0)
    gold = WordGold([str(sense) for sense in generator.integers(4, size=80)])
    clusterings = generator.integers(9, size=(20, 80))
    assert gold.score_many(clusterings) == [gold.score(row) for row in clusterings]


def test_contexts_without_gold_are_passed_over():
    gold = WordGold(["a", None, "a", "", "b", "b"])
    scores = gold.score([0, 1, 0, 2, 1, 1])
    assert (scores.instances, scores.senses, scores.v_measure, scores.f_score) == (4, 2, 1, 1)
    assert gold.baselines["Most frequent sense"].f_score == pytest.approx(0.5)
    assert gold.baselines["One per instance"].v_measure == pytest.approx(2 / 3)


def test_baselines_ignore_the_order_of_the_contexts():
    senses = list("aaaaaabbbbccc")
    forwards, backwards = (WordGold(order).baselines["Random"].to_dict() for order in (senses, senses[::-1]))
    assert forwards == pytest.approx(backwards)


def test_words_are_weighted_by_size_but_senses_are_not():
    small, large = WordGold(list("ab")).score([0, 1]), WordGold(list("aaabbb")).score([0] * 6)
    both = average([small, large])
    assert (both.words, both.instances, both.v_measure, both.senses) == (2, 8, 0.25, 1.5)


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ({"x": 1}, 0),  # x is half sense 0 and half sense 1, and the tie goes to the first.
        ({"y": 1}, 1),
        ({"x": 9, "y": 1}, 1),
        ({"z": 3, "y": 2}, 0),
        ({"z": 2, "y": 3}, 1),
        ({"unseen": 1}, 0),
        ({"unseen": 9, "y": 1}, 1),
        ({}, 0),
    ],
)
def test_supervised_recall_of_an_instance_of_sense_1(answer, right):
    system = Labelling.from_answers([{"x": 1}, {"x": 1}, {"y": 1}, {"z": 1}, answer])
    assert right_answers(np.array([0, 1, 1, 0, 1]), system, [(np.arange(4), np.array([4]))]).tolist() == [right]


def test_the_mapping_uses_the_answers_weights():
    system = Labelling.from_answers([{"x": 0.2, "y": 0.8}, {"x": 0.2, "y": 0.8}, {"x": 0.9, "y": 0.1}, {"x": 1}])
    assert right_answers(np.array([0, 0, 1, 1]), system, [(np.arange(3), np.array([3]))]).tolist() == [1]


def test_drawn_splits_follow_the_ids_and_the_seed():
    ids = [f"bank.{number}" for number in range(20)]

    def tested(ids, seed):
        return [{ids[row] for row in test} for _, test in draw_rows("bank", ids, 0.2, seed)]

    assert [len(test) for test in tested(ids, 0)] == [4] * 5
    assert tested(ids, 0) == tested(ids[::-1], 0) != tested(ids, 1)


def test_fuzzy_scores_of_a_small_word():
    gold = Labelling.from_answers([{"a": 4}, {"a": 4, "b": 2}, {"b": 5}])
    lumped = Labelling.from_labels(np.zeros(3, np.int64))
    assert fuzzy.fuzzy_nmi(gold, gold) == pytest.approx(1)
    assert fuzzy.fuzzy_nmi(gold, lumped) == pytest.approx(0)
    assert fuzzy.fuzzy_bcubed(gold, gold) == pytest.approx((1, 1))
    # The gold's three pairs agree by 1, 0 and 0.5.
    assert fuzzy.fuzzy_bcubed(gold, lumped) == pytest.approx((1, 0.5))


def test_fuzzy_bcubed_is_the_same_in_blocks(monkeypatch):
    generator = np.random.default_rng(1)
    gold, system = (
        Labelling.from_answers([{str(s): generator.random() for s in generator.integers(4, size=2)} for _ in range(30)])
        for _ in range(2)
    )
    whole = fuzzy.fuzzy_bcubed(gold, system)
    monkeypatch.setattr(fuzzy, "_PAIRS_AT_ONCE", 200)
    assert fuzzy.fuzzy_bcubed(gold, system) == pytest.approx(whole)


def test_scores_are_shown_as_percentages():
    shown = [format_score(*pair) for pair in [("ari", -1e-9), ("f_score", 0.26706), ("senses", 1.0), ("ami", None)]]
    assert shown == ["0.0", "26.7", "1", "–"]
