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


def test_senses_are_counted_by_period_without_noise():
    groups = group(["1950", "1950", "1990", "1990", "2000", "2000", ""])
    counts = groups.counts(np.array([0, -1, 0, 1, 1, 0, 2]), 3, np.arange(7))
    assert counts.tolist() == [[1, 0, 0], [1, 1, 0], [1, 1, 0], [0, 0, 1]]


@pytest.mark.parametrize(
    ("sense", "others", "period"),
    [
        ([0, 40, 60], [100, 100, 100], "1900"),
        ([0, 2, 60], [100, 100, 100], "2000"),  # Strays do not date it.
        ([0, 2, 1], [100, 100, 100], None),  # Nor do they make it new.
        ([0, 40, 60], [2, 100, 100], None),  # Two earlier contexts cannot show that it was absent.
        ([10, 40, 60], [100, 100, 100], None),
    ],
)
def test_a_sense_is_new_only_on_enough_evidence(sense, others, period):
    late = group(["1800", "1900", "2000"]).late_senses(np.column_stack((others, sense)))
    assert late == ({period: [1]} if period else {})


def test_an_empty_column_is_one_group():
    assert group(["", " "]).names == ("(none)",)
