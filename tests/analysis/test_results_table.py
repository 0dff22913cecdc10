import csv
import json

import numpy as np
import pytest

from hermit_core.analysis.comparison.difference import averages, change_interval, flows, word_changes
from hermit_core.analysis.comparison.table import ResultsTable, answered_words
from hermit_core.base.counting import adjusted_rand
from hermit_core.corpus.key import Key
from hermit_core.corpus.readers.key import read_key, read_splits
from hermit_core.scoring.evaluation import evaluate
from hermit_core.scoring.metrics.scores import Scores, average


def key(nouns, verbs=""):
    words = {"bank.n": nouns, "fly.v": verbs}
    return Key.from_rows((word, str(row), label) for word, labels in words.items() for row, label in enumerate(labels))


def ranked(systems, gold, splits=None):
    return ResultsTable({name: evaluate(key, gold, splits, False) for name, key in systems.items()})


def word(instances, v_measure, f_score=0.5):
    return Scores(1, instances, v_measure, 0, 0, f_score, 0, 0, 0, 0, 1)


GOLD = key("aaaaabbbbb", "aaabb")
SYSTEMS = {"[50%] a_b & c": key("xxxxxyyyyy"), "right": GOLD, "also right": GOLD}


def test_each_group_has_its_own_share_of_answers():
    table = ranked({"nouns only": key("xxxxxyyyyy")}, GOLD)
    assert [table.answered("nouns only", group) for group in ("all", "n", "v")] == pytest.approx([2 / 3, 1, 0])


def test_ranks_share_places_and_include_the_baselines():
    table = ranked(SYSTEMS, GOLD)
    assert list(table.ranks("all", "ari").items())[:3] == [("right", 1), ("also right", 1), ("[50%] a_b & c", 3)]
    assert table.ranks("n", "ari")["[50%] a_b & c"] == 1
    assert table.ranks("all", "f_score")["One per instance (baseline)"] == 6
    assert answered_words(SYSTEMS.values(), GOLD) == ["bank.n"]


def test_exports_keep_names_as_text_and_mark_drawn_splits():
    table = ranked(SYSTEMS, GOLD)
    latex, columns = table.to_latex(), table.columns()
    assert r"{[}50\%{]} a\_b \& c & 66.7 & 100.0 & 0.0 & 3 & 1.50 & 66.7 \\" in latex
    assert latex.count("unofficial") == 2
    assert latex.isascii()
    assert set(columns["splits"]) == {"drawn (unofficial)"}
    assert (columns["group"][0], columns["words"][0], columns["answered_overall"][0]) == ("all", 2, 10 / 15)


def test_the_table_gives_the_official_figures(shared_data):
    task = shared_data / "semeval-2010"
    official = json.loads((task / "official-scores.json").read_text())
    keys = {name: read_key(task / "systems" / name) for name in official}
    table = ranked(keys, read_key(task / "gold.key"), read_splits(task / "splits"))
    for group in ("all", "n", "v"):
        for system, expected in official.items():
            found = table.systems[system].groups[group].to_dict()
            assert {name: found[name] for name in expected[group]} == pytest.approx(expected[group], abs=5e-4)
    assert not table.unofficial


def test_the_command_ranks_a_setting_against_presets_and_keys(hermit, samples, tmp_path):
    bank, other, table = samples / "bank.csv", tmp_path / "=other.key", tmp_path / "table.csv"
    hermit("induce", bank, "--preset", "hermit-f", "--out", other)
    setting = ["--preset", "hermit", "--window", 2, "--threshold", 0.15]
    status, out, _ = hermit(
        "sweep", bank, *setting, "--against", "hermit-f", "--against", other, "--table", table, "--spread"
    )
    with table.open(newline="") as stream:
        rows = {row.pop("system"): row for row in csv.DictReader(stream)}
    assert status == 0
    assert list(rows)[:3] == ["hermit, window 2", "hermit-f", "'=other.key"]
    assert rows["hermit-f"] == rows["'=other.key"]
    assert "Shuffled corpus" in out


@pytest.mark.parametrize("name", ["v_measure", "geometric_mean", "senses"])
def test_the_bootstrap_takes_the_official_averages(name):
    for words in ([word(10, 0.2), word(30, 0.6, 0.1)], [word(10, 0.9), word(30, 0.5)]):
        expected = [getattr(average(drawn), name) for drawn in (words, [words[0], *words])]
        assert averages(words, name, np.array([[1.0, 1], [2, 1]])) == pytest.approx(expected)


def test_the_bootstrap_is_paired_and_has_the_width_that_theory_gives():
    generator = np.random.default_rng(0)
    hardness, gains = generator.random(400) * 0.8, generator.normal(0.05, 0.02, 400)
    first, second = ({str(n): word(10, v) for n, v in enumerate(side)} for side in (hardness, hardness + gains))
    reach = 1.96 * gains.std() / 20
    expected = gains.mean() - reach, gains.mean() + reach
    assert change_interval(first, second, "v_measure") == pytest.approx(expected, abs=reach / 10)
    assert change_interval({"0": first["0"]}, second, "v_measure") == []


def test_word_changes_and_flows_come_largest_first():
    changes = word_changes({"a": word(1, 0.5), "b": word(1, 0.25)}, {"a": word(1, 0.25), "b": word(1, 1)}, "v_measure")
    assert list(changes.items()) == [("b", 0.75), ("a", -0.25)]
    assert list(flows("abba", "xyyy").items()) == [(("b", "y"), [1, 2]), (("a", "x"), [0]), (("a", "y"), [3])]
    assert adjusted_rand(list("abba"), list("yxxy")) == 1
