import numpy as np
import pytest

from hermit_core.analysis.diagnosis.marking import Marking
from hermit_core.analysis.diagnosis.placement import Placement
from hermit_core.analysis.diagnosis.ranking import CLEAR, word_clarity, word_scores, worst_first
from hermit_core.analysis.diagnosis.reason import pieces, reason_for
from hermit_core.analysis.diagnosis.wording import caveats, fault_text, reason_text
from hermit_core.corpus.key import Key
from hermit_core.corpus.readers import read_corpus
from hermit_core.corpus.readers.key import read_key
from hermit_core.corpus.text.targets import contexts_of
from hermit_core.senses.fit import Evidence
from hermit_core.senses.gold import gold_key
from hermit_core.senses.induction import fit_word
from hermit_core.senses.params import Params
from hermit_core.senses.study import Study

# With so many dimensions no two of these words share a place, so the cosines are those of bags of words.
PARAMS = Params.of("hermit", threshold=0.4, dimensions=100_000)
TEXTS = ["cash bank loan", "cash bank loan", "cash bank fee", "mud bank reed", "mud bank reed", "cash bank mud", "bank"]


@pytest.fixture(scope="module")
def fit():
    return fit_word(Evidence(contexts_of(TEXTS, "bank", "en")), PARAMS)


@pytest.fixture
def run(fit):
    return Placement.of_run(fit.senses(PARAMS))


def key_of(placement, answers, **more):
    rows = [*zip(placement.contexts.ids, answers, strict=True), *more.items()]
    return Key.from_rows(("bank", *row) for row in rows)


def test_a_reason_has_the_cosines_of_the_words(run):
    # Sense 1 is 4 cash + 2 loan + fee + mud, and sense 2 is mud + reed.
    assert run.labels.tolist() == [0, 0, 0, 1, 1, 0, 0]
    reason = reason_for(run, 5)
    assert reason.similarity == pytest.approx([5 / 44**0.5, 0.5])
    assert [part.feature for part in reason.contributions] == ["cash", "mud"]
    assert [part[1:] for part in reason.contributions] == [
        pytest.approx((4 / 44**0.5, 0)),
        pytest.approx((1 / 44**0.5, 0.5)),
    ]
    assert reason.neighbours == [(row, pytest.approx(0.5)) for row in range(5)]
    assert reason_text(run, 5, reason) == "Sense 1 leads sense 2 by 0.254, above all through “cash”."
    assert caveats(run, 5) == [f"Leaving itself out, its cosine with the rest of sense 1 is {3 / 28**0.5:.3f}."]


def test_an_empty_window_is_listed_and_is_no_close_call(run):
    assert np.flatnonzero(run.calls.blank).tolist() == [6]
    assert run.closest_calls().tolist() == []
    assert reason_text(run, 6, reason_for(run, 6)).endswith("nothing to go on, so it takes the largest sense.")


def test_a_small_lead_is_a_close_call():
    contexts = contexts_of(["cash bank loan", "mud bank reed"], "bank", "en")
    mixed = Evidence(contexts_of(["cash bank loan", "cash bank mud", "mud bank reed"], "bank", "en"), contexts)
    run = Placement.of_run(fit_word(mixed, PARAMS).senses(PARAMS))
    assert run.closest_calls().tolist() == [1]
    assert [(first, second, rows.tolist()) for first, second, rows in run.rivalries] == [(0, 1, [1])]
    assert reason_text(run, 1, reason_for(run, 1)).endswith("A tie goes to the larger sense.")


@pytest.mark.parametrize(
    ("preset", "own", "trained", "warned"),
    [
        ("weighted", 40, False, True),
        ("weighted", 40, True, True),  # Training text shapes the tree, but the centroids are the word's own contexts'.
        ("weighted", 5, True, False),  # So few take their senses from the training text.
        ("hermit", 40, False, True),
        ("hermit", 40, True, False),
    ],
)
def test_the_caveat_stands_wherever_a_context_is_part_of_its_centroid(bank_file, preset, own, trained, warned):
    params, contexts = Params.of(preset, window=10), Study(read_corpus(bank_file)).contexts("bank")
    evidence = Evidence(contexts.take(np.arange(own)), contexts.take(np.arange(own, 150)) if trained else None)
    notes = caveats(Placement.of_run(fit_word(evidence, params).senses(params)), 0)
    assert any("itself out" in note or "only context" in note for note in notes) == warned


def test_the_surest_disagreement_is_the_slip_in_the_gold(run):
    marking = Marking(run, key_of(run, ["money", "money", "river", "river", "river", "river", "money"]), False)
    assert marking.disagreements.tolist() == [2, 5]
    assert (marking.home_of(2), marking.home_of(0)) == (1, None)
    assert {fault_text(marking, fault) for fault in marking.confusion.faults} == {
        "river is split: 2 in sense 1 and 2 in sense 2.",
        "Sense 1 merges money (3) and river (2).",
    }


def test_a_lesser_gold_label_is_no_disagreement(run):
    gold = key_of(run, ["money", "money", "money", "river", "river", {"money": 2, "river": 5}, ""])
    marking = Marking(run, gold, True)
    assert marking.disagreements.tolist() == []
    assert marking.gold_texts[5] == "river (5), money (2)"
    assert marking.confusion.gold.tolist() == [0, 0, 0, 1, 1, 1, -1]


def test_a_key_is_measured_without_the_context_itself(fit, run):
    key = key_of(run, ["bank.a", "bank.a", "", "bank.b", "bank.b", "bank.b", "bank.c"], elsewhere="bank.a")
    placement = Placement.of_key(key, fit, PARAMS)
    assert (placement.names, placement.labels.tolist()) == (["a", "b", "c"], [0, 0, -1, 1, 1, 1, 2])
    reason = reason_for(placement, 5)
    assert reason.similarity == pytest.approx([0.5, 0.5, 0])
    assert sum(part.own for part in reason.contributions) == pytest.approx(0.5)
    assert placement.closest_calls().tolist() == [5]

    marking = Marking(placement, key_of(run, "mmmrrrr", elsewhere="m", nowhere="r"), False)
    assert marking.confusion.sense_sizes.tolist() == [3, 3, 1, 2]
    assert marking.absent == 2
    lost = sum(fault.f_score for fault in marking.confusion.faults)
    assert lost == pytest.approx(1 - marking.evaluation.all.f_score)


@pytest.mark.parametrize(
    ("window", "reach", "expected"),
    [
        (1, 2, "outside:… | outside:deux | word:Été| between: | target:banks| between:, | word:four| outside: five …"),
        (1, 9, "outside:«Un deux | word:Été| between: | target:banks| between:, | word:four| outside: five six.»"),
    ],
)
def test_pieces_keep_the_text_as_written(window, reach, expected):
    contexts = contexts_of(["«Un deux Été banks, four five six.»"], "bank", "en")
    assert "| ".join(f"{piece.kind}:{piece.text}" for piece in pieces(contexts, 0, window, reach)) == expected


def test_without_gold_words_are_ranked_by_how_clear_they_are(fit):
    other = Evidence(contexts_of(["cash mint loan", "mud mint reed"], "mint", "en"))
    clarity = word_clarity({"mint": other, "bank": fit.evidence}, PARAMS, None)
    assert list(worst_first(clarity, CLEAR).items()) == [("bank", pytest.approx(6 / 7)), ("mint", 1)]


@pytest.mark.parametrize(
    "preset", ["hermit", "hermit-s", "hermit-f", "weighted", pytest.param("cbc", marks=pytest.mark.slow)]
)
def test_contributions_add_up_to_the_cosine_with_each_preset(samples, preset):
    params = Params.of(preset, **({"features": "neighbours"} if preset == "cbc" else {}))
    fit = fit_word(Study(read_corpus(samples)).evidence("bank", params), params)
    gold = gold_key([fit.evidence.contexts])
    for placement in (Placement.of_run(fit.senses(params)), Placement.of_key(gold, fit, params)):
        for row in range(0, 150, 30):
            reason = reason_for(placement, row, rival=len(placement.names) - 1)
            sums = [sum(part[side] for part in reason.folded(3)) for side in (1, 2)]
            assert sums == pytest.approx(reason.similarity[[reason.sense, reason.rival]], abs=1e-6)


@pytest.mark.slow
def test_the_published_key_loses_what_its_official_scores_lack(shared_data):
    folder = shared_data / "semeval-2010"
    gold, key, params = read_key(folder / "gold.key"), read_key(folder / "systems" / "hermit.key"), Params.of("hermit")
    lost, scores = np.zeros(2), word_scores(key, gold, False)
    for word, evidence in Study(read_corpus(folder / "test_data")).gather(None, params).items():
        faults = Marking(Placement.of_key(key, fit_word(evidence, params), params), gold, False).confusion.faults
        costs = np.array([(fault.v_measure, fault.f_score) for fault in faults]).sum(axis=0)
        assert costs[0] == pytest.approx(1 - scores[word]["v_measure"])
        lost += costs * len(gold.answers[word]) / len(gold)
    assert (100 - 100 * lost).round(1).tolist() == [16.2, 26.7]
