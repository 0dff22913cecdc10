import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermit_core.analysis.diagnosis.confusion import Confusion
from hermit_core.scoring.metrics.gold import WordGold


def confusion(gold, senses):
    return Confusion(np.array(gold), np.array(senses))


def test_a_split_costs_what_the_formulas_give():
    # H(gold) = 1 bit, H(induced) = 1.5 and H(induced | gold) = 0.5. Of 12 + 8 pairs, 4 are parted.
    (fault,) = confusion([0, 0, 0, 0, 1, 1, 1, 1], [1, 1, 2, 2, 0, 0, 0, 0]).faults
    assert (fault.kind, fault.subject, fault.parts) == ("split", 0, ((1, 2), (2, 2)))
    assert (fault.v_measure, fault.f_score) == pytest.approx((0.5 / 2.5, 4 / 20))


def test_one_sense_for_everything_is_one_merge():
    table = confusion([0, 0, 0, 1, 1, -1], [0] * 6)
    (fault,) = table.faults
    assert (fault.kind, fault.parts) == ("merge", ((0, 3), (1, 2)))
    assert (fault.v_measure, fault.f_score) == pytest.approx((1, 6 / 14))
    assert table.rows_of(fault).tolist() == [3, 4]


def test_a_context_split_off_alone_is_no_merge():
    table = confusion([0, 0, 0], [0, 0, 1])
    assert table.f_losses.splits.tolist() == pytest.approx([3 / 5])
    assert table.f_losses.merges.tolist() == [0, 0]


def test_the_gold_itself_has_no_fault():
    table = confusion([0, 0, 1, 2], [2, 2, 0, 1])
    assert table.faults == []
    assert table.main_gold.tolist() == [1, 2, 0]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 6)), min_size=1, max_size=25))
def test_the_faults_add_up_to_the_lost_official_scores(pairs):
    gold, senses = zip(*pairs, strict=True)
    scores, faults = WordGold(list(map(str, gold))).score(senses), confusion(gold, senses).faults
    assert sum(fault.v_measure for fault in faults) == pytest.approx(1 - scores.v_measure, abs=1e-9)
    assert sum(fault.f_score for fault in faults) == pytest.approx(1 - scores.f_score, abs=1e-9)
