import csv
import json
from unittest.mock import Mock

import numpy as np
import pytest

from hermit_core.analysis.comparison.outcome import Outcome
from hermit_core.analysis.comparison.stability import own_labels, repeat, rerun
from hermit_core.analysis.comparison.sweep import frontier, run_name, sweep_window, typed_grid
from hermit_core.api.library import induce
from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import silent
from hermit_core.corpus.key import Key
from hermit_core.corpus.readers import ReadOptions
from hermit_core.scoring.evaluation import score
from hermit_core.scoring.metrics.scores import Scores
from hermit_core.scoring.standard import GoldStandard
from hermit_core.senses.induction import fit_word
from hermit_core.senses.method import Grid
from hermit_core.senses.params import Params
from hermit_core.senses.study import open_study

HERMIT = Params.of("hermit", window=2)


def words_and_gold(inputs, params=HERMIT, gold=None):
    study = open_study(inputs, None, gold, ReadOptions())
    words = study.gather(None, params)
    return words, GoldStandard.of([word.contexts for word in words.values()], study.gold)


def rows_of(path):
    with path.open(newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.fixture
def two_words(samples):
    return [samples / "bank.csv", samples / "draw.csv"]


@pytest.fixture
def unlabelled(samples, tmp_path):
    path = tmp_path / "bank.txt"
    path.write_text("\n".join(row["text"] for row in rows_of(samples / "bank.csv")))
    return path


@pytest.mark.parametrize(("preset", "thresholds"), [("hermit", "0.05,0.3"), ("weighted", "auto,0.08")])
def test_each_cell_is_what_induce_and_score_give(hermit, two_words, tmp_path, preset, thresholds):
    gold, system, cells = (tmp_path / name for name in ("gold.key", "system.key", "cells.csv"))
    # One gold instance is not in the corpus, and one context has no gold.
    gold.write_text(induce(two_words, preset="hermit").gold_key().to_text().split("\n", 1)[1] + "bank absent money\n")
    common = [*two_words, "--gold", gold, "--preset", preset, "--seed", 3]
    assert hermit("sweep", *common, "--windows", "1,4", "--thresholds", thresholds, "--out", cells)[0] == 0
    assert [(row["window"], row["threshold"]) for row in rows_of(cells)] == [
        (window, threshold) for window in "14" for threshold in thresholds.split(",")
    ]
    for row in rows_of(cells):
        hermit("induce", *common, "--window", row["window"], "--threshold", row["threshold"], "--out", system)
        expected = json.loads(hermit("score", system, gold, "--json")[1])["all"]
        for name in ("v_measure", "f_score", "senses", "ari", "ami"):
            assert float(row[name]) == pytest.approx(expected[name], abs=1e-12), (row, name)


@pytest.mark.slow
def test_cbc_is_swept_on_its_sense_threshold(hermit, samples, tmp_path):
    hermit("sweep", samples / "bank.csv", "--preset", "cbc", "--thresholds", "0.01,0.9", "--out", tmp_path / "cbc.csv")
    many, one = rows_of(tmp_path / "cbc.csv")
    expected = score(induce(samples / "bank.csv", preset="cbc", sense_threshold=0.01)).all
    assert float(many["v_measure"]) == pytest.approx(expected.v_measure)
    assert float(many["senses"]) > float(one["senses"]) == 1


def test_graded_gold_gives_the_fuzzy_scores_of_the_run(samples):
    run = induce(samples / "bank.csv", preset="hermit", window=2)
    answers = list(run.gold_key().answers["bank"].items())[5:]
    gold = Key({"bank": {name: {**answer, "other": 0.1 + row % 4 / 4} for row, (name, answer) in enumerate(answers)}})
    # The corpus's own labels stand in where the key has none, but only the key is scored.
    (cell,) = sweep_window(*words_and_gold(samples / "bank.csv", gold=gold), HERMIT, 2, [0.15])
    expected = score(run, gold).all
    assert (cell["fuzzy_nmi"], cell["fuzzy_bcubed"]) == pytest.approx((expected.fuzzy_nmi, expected.fuzzy_bcubed))


def test_the_file_does_not_depend_on_jobs(hermit, two_words, tmp_path):
    for jobs in (1, 3):
        hermit(
            "sweep",
            *two_words,
            "--preset",
            "hermit",
            "--windows",
            "2",
            "--jobs",
            jobs,
            "--out",
            tmp_path / f"{jobs}.csv",
        )
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "3.csv").read_bytes()


def test_without_gold_a_sweep_gives_senses_and_stability(hermit, unlabelled, tmp_path):
    options = ["--word", "bank", "--preset", "hermit", "--window", 3, "--thresholds", "0,0.2"]
    status, out, err = hermit("sweep", unlabelled, *options, "--out", tmp_path / "cells.csv")
    few, many = rows_of(tmp_path / "cells.csv")
    assert (status, few["v_measure"], few["window"]) == (0, "", "3")
    assert float(few["senses"]) < float(many["senses"])
    assert 0 < float(many["stability"]) < 1
    assert "Stability by window and threshold" in out
    assert "no gold labels" in err


def test_a_shuffled_rerun_is_put_back_in_order(samples, monkeypatch):
    params = Params.of("weighted")
    words, _ = words_and_gold(samples / "bank.csv", params)
    own, fitting = own_labels(words, params)["bank"], Mock(wraps=fit_word)
    monkeypatch.setattr("hermit_core.analysis.comparison.stability.fit_word", fitting)
    assert np.array_equal(rerun(words["bank"], [params], 1, ["order"], silent), [own])
    assert not np.array_equal(fitting.call_args.args[0].contexts.ids, words["bank"].contexts.ids)


def test_a_repeat_on_another_seed_is_that_seeds_run(samples):
    words, gold = words_and_gold(samples / "bank.csv")
    runs = repeat(words, gold, HERMIT, own_labels(words, HERMIT), 2)
    expected = score(induce(samples / "bank.csv", preset="hermit", window=2, seed=2)).all
    assert runs["seed"]["v_measure"] == pytest.approx(expected.v_measure)
    assert 0 < runs["order"].stability < 1
    assert 0 < runs["sample"].stability < 1
    assert runs["sample"]["instances"] == expected.instances


def test_a_progress_report_can_abandon_a_sweep(two_words):
    def leave(task, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep_window(*words_and_gold(two_words), HERMIT, 1, [0.15], progress=leave)


def test_the_frontier_keeps_what_nothing_beats_in_both():
    def cell(v_measure, f_score):
        return Outcome(HERMIT, 1, Scores(1, 1, v_measure, 0, 0, f_score, 0, 0, 0, 0, 1))

    cells = [cell(*pair) for pair in [(0.1, 0.6), (0.3, 0.2), (0.2, 0.2), (0.2, 0.5), (0.05, 0.6), (0.3, 0.1)]]
    assert frontier(cells) == [cell(0.3, 0.2), cell(0.2, 0.5), cell(0.1, 0.6)]


def test_a_grid_as_people_type_it():
    usual = Grid((7,), (0.5,))
    assert typed_grid(usual, "5, 1 2,,2", "") == Grid((1, 2, 5), (0.5,))
    assert typed_grid(usual, None, ".2;auto, 0") == Grid((7,), (None, 0, 0.2))
    with pytest.raises(HermitError, match="up to 100 thresholds"):
        typed_grid(usual, "", " ".join(str(step / 200) for step in range(200)))


def test_a_run_is_named_by_its_changes():
    assert (
        run_name(Params.of("hermit-s", window=3, merge_threshold=None)) == "hermit-s, window 3, merge threshold follows"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--windows", "0,1"], "Window must be a whole number from 1 to 100, not 0"),
        (["--windows", "1-5"], "not '1-5'"),
        (["--thresholds", "0,15"], "Threshold must be a number from 0 to 1"),
        (["--thresholds", "auto"], "cannot choose its own threshold"),
        (["--table", "results.pdf"], ".csv, .tex"),
        (["--against", "hermit-x"], "neither a preset"),
        (["--against", "weighted"], "needs gold labels"),
    ],
)
def test_a_mistake_gives_one_message_and_no_file(hermit, unlabelled, tmp_path, options, message):
    out = tmp_path / "cells.csv"
    status, printed, err = hermit("sweep", unlabelled, "--word", "bank", "--preset", "hermit", "--out", out, *options)
    assert (status, printed, err.count("\n"), out.exists()) == (1, "", 1, False)
    assert message in err


@pytest.mark.slow
def test_figure_1_has_the_papers_shape(hermit, shared_data, tmp_path):
    task = shared_data / "semeval-2010"
    inputs = [task / "test_data", "--train", task / "training_data.tar.xz", "--gold", task / "gold.key"]
    settings = ["--preset", "hermit", "--merge-threshold", 0.15, "--windows", "1,10"]
    assert hermit("sweep", *inputs, *settings, "--out", tmp_path / "cells.csv")[0] == 0
    cells = np.array([[float(row["v_measure"]), float(row["f_score"])] for row in rows_of(tmp_path / "cells.csv")])
    (narrow_v, narrow_f), (wide_v, wide_f) = cells.reshape(2, 3, 2).mean(axis=1)
    assert narrow_v > 0.15 and wide_v < 0.04
    assert narrow_f < 0.32 and wide_f > 0.58
