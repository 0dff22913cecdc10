import numpy as np
import pytest

from hermit_core.analysis.lesson import (
    PARAMS,
    SENTENCES,
    TO_LABEL,
    WORD,
    Lesson,
    borrowed_sentences,
    read_sentences,
    working,
)
from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers import read_corpus
from hermit_core.senses.study import Study


@pytest.fixture(scope="module")
def lesson():
    return Lesson(read_sentences(SENTENCES, WORD), PARAMS)


def test_the_index_vectors_sum_to_the_context(lesson):
    words, vectors = lesson.index_vectors(1)
    assert words == ["fished", "from", "the", "muddy", "of", "the", "river"]
    total = vectors.sum(axis=0)
    assert total / np.linalg.norm(total) == pytest.approx(lesson.senses.vectors.row(1))
    assert sum(lesson.contributions(4, 1).values()) == pytest.approx(lesson.cosines[4, 1])


@pytest.mark.parametrize("changes", [{}, {"max_senses": 2}, {"dimensions": 20}, {"window": 1, "threshold": 0.5}])
def test_each_turn_s_cosines_explain_what_the_engine_did(lesson, changes):
    lesson = Lesson(lesson.contexts, PARAMS.changed(**changes))
    for row, cluster in enumerate(lesson.clusters().labels):
        cosines = lesson.turn(row).cosines.round(9)
        starts = cosines.max(initial=-1) < lesson.params.threshold and len(cosines) < lesson.params.max_senses
        assert lesson.turn(row).cluster == cluster == (len(cosines) if starts else cosines.argmax())


def test_the_tree_is_cut_at_the_threshold(lesson):
    assert lesson.clusters().labels.tolist() == [0, 1, 2, 0, 1, 3, 2, 4, 1, 5, 1, 1]
    merges, senses = lesson.merges()
    assert [(merge.stays, merge.joins) for merge in merges] == [(1, 4), (3, 5), (0, 2), (0, 1), (0, 3)]
    assert [merge.made for merge in merges] == [merge.similarity >= 0.25 for merge in merges] == [1, 1, 1, 0, 0]
    assert senses[lesson.clusters().labels].tolist() == lesson.senses.labels.tolist()


def test_a_typed_sentence_takes_the_nearest_sense(lesson):
    labelled = lesson.label(TO_LABEL)
    assert labelled.sense == lesson.senses.labels[1] == labelled.cosines.argmax()
    assert [sum(parts.values()) for parts in labelled.contributions] == pytest.approx(labelled.cosines)
    assert lesson.label("Their savings went into banks to earn interest").sense == lesson.senses.labels[0]
    with pytest.raises(HermitError, match="has “bank” in it"):
        lesson.label("No such word.")


def test_the_scores_are_worked_out_from_the_table(lesson):
    # Money lies 4, 2 and 2 in the three senses, and all 4 of river lie with one of those pairs.
    assert working(lesson.marking) == pytest.approx((0.9183, 0.4591, 1.4591, 1, 34, 22, 14), abs=1e-4)


def test_a_baseline_wins_each_score_on_the_sentences(lesson):
    own, baselines = lesson.marking.evaluation.all, lesson.marking.evaluation.baselines
    assert baselines["One per instance"]["all"].v_measure > own.v_measure
    assert baselines["Most frequent sense"]["all"].f_score == pytest.approx(0.68)
    assert own.f_score == pytest.approx(0.5)


def test_gold_is_optional_and_each_use_is_a_context():
    contexts = read_sentences("\r\n a | the bank and its banks \r\n\r\n| my bank | too\n", " bank")
    assert contexts.gold.tolist() == ["a", "a", ""]
    assert Lesson(read_sentences("the bank\nmy bank", "bank"), PARAMS).marking is None


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "2 to 24 uses of “bank”, not 0"),
        ("my bank\n" * 25, "not 25"),
        ("my bank\na bank\nthe shore", "not in this sentence: the shore"),
        ("bank\nbank!", "some words beside"),
        ("bank " * 700, "up to 3,000 characters"),
    ],
)
def test_unusable_sentences_are_refused_with_the_cause(text, complaint):
    with pytest.raises(HermitError, match=complaint):
        read_sentences(text, "bank")


def test_a_dozen_can_be_borrowed_from_a_corpus(samples):
    contexts = Study(read_corpus(samples / "mouse.csv")).contexts("mouse")
    word, sentences = borrowed_sentences(contexts)
    borrowed = read_sentences(sentences, word)
    assert (word, len(borrowed)) == ("mouse", 12)
    assert borrowed.gold[[0, -1]].tolist() == contexts.gold[[0, -1]].tolist()


def test_the_encoder_sees_a_likeness_that_counts_cannot():
    sentences = "Her bank charges fees.\nA bank lent money.\nReeds line that bank."
    lesson = Lesson(read_sentences(sentences, "bank"), PARAMS)
    assert lesson.cosines[0, 1:] == pytest.approx(0, abs=0.05)
    assert lesson.encoder_cosines()[0, 1] > lesson.encoder_cosines()[0, 2] + 0.1
