import random

import numpy as np
import pytest

from hermit_core import HermitError, induce
from hermit_core.corpus.text.targets import contexts_of
from hermit_core.senses.cluster.smoothing import smoothed
from hermit_core.senses.sampling import limited, sample_rows

TOPICS = [[f"{topic}{letter}{other}" for letter in "abcde" for other in "abcde"] for topic in ("cash", "river", "seat")]


def texts(count):
    chance = random.Random(0)
    return [" ".join([*chance.sample(words, 4), "bank", *chance.sample(words, 4)]) for words in TOPICS * (count // 3)]


def sampled(lines, size):
    return [lines[row] for row in sample_rows(contexts_of(lines, "bank", "en"), size)]


def test_order_and_copies_do_not_change_the_sample():
    lines = texts(90)
    assert len(set(sampled(lines, 30))) == 30
    assert sampled(lines[::-1], 30) == sampled(lines + lines[:5] * 20, 30) == sampled(lines, 30)


def test_removing_a_context_changes_at_most_one_member():
    lines = texts(90)
    first = set(sampled(lines, 30))
    for gone in range(0, 90, 7):
        assert first - set(sampled(lines[:gone] + lines[gone + 1 :], 30)) <= {lines[gone]}


def test_a_context_without_words_is_not_sampled():
    assert sampled(["bank", "the bank"], 5) == ["the bank"]
    assert len(limited(contexts_of(["bank"] * 4, "bank", "en"), 2)) == 2


def test_weighted_senses_of_a_frequent_word_hold_still():
    lines = texts(1800)

    def labels(some, **settings):
        return induce(some, "bank", preset="weighted", language="en", **settings)["bank"].labels[:1799].tolist()

    def groups(found):
        return [found.index(label) for label in found]

    assert groups(labels(lines)) == [0, 1, 2] * 599 + [0, 1]
    for changed in (labels(lines[:-1]), labels(lines + lines[2:3] * 200), labels(lines, seed=7)):
        assert groups(changed) == groups(labels(lines))


def test_the_automatic_choice_stops_only_at_most_senses():
    lines = [
        f"topic{topic}a topic{topic}b bank topic{topic}c x{topic}{use}" for topic in "abcdefghijkl" for use in "abcdef"
    ]
    assert induce(lines, "bank", preset="weighted", language="en")["bank"].count == 12
    assert induce(lines, "bank", preset="weighted", language="en", max_senses=10)["bank"].clustering.capped


def test_sample_limits_a_run_alike_in_python_and_the_command(hermit, samples, tmp_path):
    arguments = samples / "bank.csv", "--preset", "weighted", "--sample", 40, "--out", tmp_path / "command.csv"
    assert hermit("induce", *arguments)[0] == 0
    result = induce(samples / "bank.csv", preset="weighted", sample=40)
    result.write(tmp_path / "python.csv")
    assert len(result["bank"].labels) == 40
    assert (tmp_path / "command.csv").read_bytes() == (tmp_path / "python.csv").read_bytes()
    with pytest.raises(HermitError, match="sample must be a whole number"):
        induce(samples / "bank.csv", preset="weighted", sample=0)


def test_smoothing_takes_three_tenths_from_the_neighbours_by_their_lead_over_the_next():
    cosines = np.array([[1, 0.8, 0.4, 0.2], [0.8, 1, 0, 0], [0.4, 0, 1, 0], [0.2, 0, 0, 1]])
    moved = np.array([0.7, 0.3 * 0.75, 0.3 * 0.25, 0])
    assert smoothed(np.eye(4), cosines, breadth=1, rounds=1)[0] == pytest.approx(moved / np.linalg.norm(moved))
