import numpy as np
import pytest

from hermit_core.analysis.groups import group


@pytest.mark.parametrize("form", ["{}", "{}-03-01", "01/03/{}", "3 March {}", "{}0301", "{}-speech.txt", "{}.0"])
def test_dates_fall_into_decades(form):
    groups = group([form.format(year) for year in range(2019, 1959, -1)])
    assert groups.periods
    assert groups.names == ("1960–1969", "1970–1979", "1980–1989", "1990–1999", "2000–2009", "2010–2019")
    assert groups.labels.tolist() == np.repeat([5, 4, 3, 2, 1, 0], 10).tolist()


def test_a_few_numbers_stand_alone_in_order():
    groups = group(["10", "2", "", "1"])
    assert (groups.names, groups.labels.tolist(), groups.periods) == (("1", "2", "10", "(none)"), [2, 1, 3, 0], False)


def test_fractions_fall_into_ranges():
    groups = group([f"{step / 100}" for step in range(50)])
    assert np.bincount(groups.labels).tolist() == [5] * 10
    assert groups.names[3] == "0.15–0.2"


def test_rare_names_are_pooled():
    groups = group(["b", "a", "a", "a", "doc1999x", "b", "d"], most=3)
    assert (groups.names, groups.labels.tolist()) == (("a", "b", "(others)"), [1, 0, 0, 0, 2, 1, 2])


def test_a_new_sense_is_dated_by_its_first_period():
    groups = group(["1950", "1950", "1990", "1990", "2000", "2000", ""])
    counts = groups.counts(np.array([0, -1, 0, 1, 1, 0, 2]), 3, np.arange(7))
    assert counts.tolist() == [[1, 0, 0], [1, 1, 0], [1, 1, 0], [0, 0, 1]]
    assert groups.late_senses(counts) == {"1990": [1]}


def test_an_empty_column_is_one_group():
    assert group(["", " "]).names == ("(none)",)
