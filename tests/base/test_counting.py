import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from hermit_core.base.counting import adjusted_rand, entropy_terms


@given(st.lists(st.tuples(st.integers(-1, 3), st.sampled_from("abc")), min_size=1, max_size=12))
def test_the_adjusted_rand_index_is_scikit_learns(rows):
    first, second = map(np.array, zip(*rows, strict=True))
    assert adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))


def test_a_fair_coin_has_one_bit():
    assert entropy_terms(np.array([0.5, 0.5, 0])).sum() == pytest.approx(np.log(2))
