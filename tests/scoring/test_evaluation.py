import subprocess
import sys
from dataclasses import dataclass

import pandas as pd
import pytest

from hermit_core.base.errors import HermitError
from hermit_core.corpus.key import Key, Split
from hermit_core.scoring.evaluation import score


def key(**words):
    return Key.from_rows(
        (name.replace("_", "."), str(row), label.strip("-"))
        for name, labels in words.items()
        for row, label in enumerate(labels)
    )


GOLD = key(bank_n="aaabbb", fly_v="aabb")


@dataclass
class Run:
    key: Key
    gold: Key

    def to_key(self):
        return self.key

    def gold_key(self):
        return self.gold


def test_a_key_counts_every_gold_word_and_a_run_its_own():
    system = key(bank_n="xxxyyy")
    official, run = score(system, GOLD), score(Run(system, GOLD))
    assert (official.all.words, official.all.v_measure) == (2, pytest.approx(0.6))
    assert (official.groups["n"].v_measure, official.groups["v"].v_measure) == (1, 0)
    assert official.coverage.missing_words == ("fly.v",)
    assert (run.all.words, run.all.v_measure, list(run.groups)) == (1, 1, ["all", "n"])


def test_unanswered_instances_are_one_more_cluster_and_unknown_ones_none():
    scores = score(key(bank_n="xxx---zw"), GOLD).words["bank.n"]
    assert (scores.senses, scores.f_score) == (2, 1)


def test_the_heaviest_label_counts_and_the_first_on_a_tie():
    system = Key({"fly.v": {"0": {"y": 1, "x": 2}, "1": {"x": 1, "y": 1}, "2": {"y": 1, "x": 1}, "3": {"y": 1}}})
    assert score(system, GOLD).words["fly.v"].ari == 1


def test_given_splits_are_cut_down_to_the_gold():
    split = Split({"bank.n": ["0", "1", "3"], "other.n": ["0"]}, {"bank.n": ["2", "4", "5"], "other.n": ["1"]})
    result = score(key(bank_n="xxxyyx"), GOLD, {"60_40": [split]})
    assert result.all.supervised_recall_60_40 == pytest.approx(2 / 3)
    assert result.all.supervised_recall_80_20 is None
    assert not result.splits_drawn


def test_tables_and_paths_score_like_keys(tmp_path):
    frame = pd.DataFrame(
        {"word": "bank.n", "id": range(7), "sense": [1, 1, 2, 2, None, 2, 2], "gold": [*"aaabbb", None]}
    )
    (tmp_path / "gold.key").write_text(GOLD.only(["bank.n"]).to_text())
    expected = score(key(bank_n="1122-2"), GOLD.only(["bank.n"])).to_dict()
    assert score(frame).to_dict() == score(frame, tmp_path / "gold.key").to_dict() == expected


def test_the_result_as_a_frame_and_in_a_notebook():
    result = score(Key({**GOLD.answers, "<b>": {"<i>": {"x": 1}}}), GOLD)
    assert result.to_frame()[["word", "instances", "ari"]].to_numpy().tolist() == [["bank.n", 6, 1], ["fly.v", 4, 1]]
    page = result._repr_html_()
    assert "<td>Nouns</td><td>1</td><td>100.0</td>" in page
    assert "&lt;i&gt;" in page
    assert "unofficial" in page


def test_graded_gold_turns_the_fuzzy_scores_on():
    gold = Key({"add.v": {"1": {"a": 4}, "2": {"a": 4, "b": 2}, "3": {"b": 5}}, "fly.v": GOLD.answers["fly.v"]})
    found = score(key(add_v="-xxx"), gold).to_dict()["words"]
    assert (found["add.v"]["precision"], found["add.v"]["recall"]) == pytest.approx((1, 0.5))
    assert (found["fly.v"]["fuzzy_nmi"], found["fly.v"]["fuzzy_bcubed"]) == (0, 0)
    assert "fuzzy_nmi" not in score(GOLD, GOLD).to_dict()["all"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((key(bank="aab"), GOLD), "starts with 'bank 0', and the gold with 'bank.n 0'"),
        ((GOLD,), "no gold labels"),
        ((Run(GOLD, Key({})),), "no gold labels"),
        ((pd.DataFrame({"word": ["bank.n"]}), GOLD), "lacks id, sense"),
        (([1, 2], GOLD), "Cannot score a list"),
        ((GOLD, GOLD, {"80_20": [Split({"x": ["1"]}, {"x": ["2"]})]}), "another data set"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(HermitError, match=message):
        score(*arguments)


def test_scoring_imports_nothing_heavy():
    program = (
        "import sys, hermit_core.scoring.evaluation; print({'sklearn', 'scipy', 'pandas', 'numba'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
