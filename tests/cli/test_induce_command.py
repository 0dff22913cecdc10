import csv
import json
import shlex

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from hermit_core import induce
from hermit_core.corpus.contexts import Target
from hermit_core.output.reproduce import reproduce
from hermit_core.senses.params import Params

PRESETS = ["weighted", "hermit"]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("suffix", [".key", ".csv", ".json", ".xlsx"])
def test_the_same_bytes_whatever_the_jobs_and_the_interface(hermit, samples, tmp_path, preset, suffix):
    inputs = [samples / "bank.csv", samples / "draw.csv"]
    files = [tmp_path / f"{name}{suffix}" for name in "abc"]
    one = hermit("induce", *inputs, "--preset", preset, "--jobs", 1, "--out", files[0])
    assert one == hermit("induce", *inputs, "--preset", preset, "--jobs", 3, "--out", files[1])
    assert one[0] == 0
    assert "V-Measure" in one[1]
    induce(inputs, preset=preset).write(files[2])
    assert files[0].read_bytes() == files[1].read_bytes() == files[2].read_bytes()


def test_rows_are_in_input_order_with_their_metadata(hermit, tmp_path):
    texts = ["the bank is open", "a green plant", "steep banks here"]
    table = {"word": ["bank", "plant", "bank"], "text": texts, "gold": ["01", "NA", "null"], "left": ["x", "y", "z"]}
    pd.DataFrame(table).to_csv(tmp_path / "in.csv", index=False)
    assert hermit("induce", tmp_path / "in.csv", "--out", tmp_path / "out.csv")[0] == 0
    rows = rows_of(tmp_path / "out.csv")
    assert [row["left"] + row["target"] + row["right"] for row in rows] == texts
    assert [(row["gold"], row["source_left"]) for row in rows] == [("01", "x"), ("NA", "y"), ("null", "z")]


def test_text_stays_text(hermit, tmp_path):
    left = "=1+1 <b> $5 and $6 ![](x) \x1b[31m "
    (tmp_path / "in.txt").write_text(f"{left}bank here.\n")
    for suffix in ("csv", "xlsx", "json"):
        _, printed, _ = hermit("induce", tmp_path / "in.txt", "--word", "bank", "--out", tmp_path / f"out.{suffix}")
    assert r"=1+1 <b> $5 and $6 ![](x) \x1b[31m [bank]" in printed
    assert rows_of(tmp_path / "out.csv")[0]["left"] == f"'{left}"
    assert json.loads((tmp_path / "out.json").read_text())["contexts"][0]["left"] == left
    header, row = (
        CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    assert row[header.index("left")].startswith("=1+1 <b>")


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("texts", [["The bank is open."], ["The bank is open."] * 30, ["Bank."] * 12])
def test_one_context_or_all_alike_give_one_sense(preset, texts):
    assert induce(texts, "bank", preset=preset)["bank"].labels.tolist() == [0] * len(texts)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", ["--word", "bank"], "in.txt"),
        ("The bank.", [], "--word"),
        ("The bank.", ["--word", "river"], "“river” does not occur"),
        ("The bank.", ["--word", " "], "Name a word"),
        ("The bank.", ["--word", "bank", "--window", "wide"], "from 1 to 100, not 'wide'"),
        ("The bank.", ["--word", "bank", "--jobs", "0"], "jobs must be 1 or more"),
        ("The bank.", ["--word", "bank", "--preset", "best"], "no preset 'best'"),
        ("The bank.", ["--word", "bank", "--gold", "absent.key"], "absent.key"),
        ("The bank.", ["--word", "bank", "--train", "old.csv"], "old.csv is part of the input"),
        ("The bank.", ["--word", "bank", "--train", "."], "old.csv is part of the input"),
        ("The bank.", ["--word", "bank", "--save", "old.csv"], "named for two outputs"),
        ("The bank.", ["--word", "bank", "--out", "senses.doc"], ".key, .csv"),
        ("The bank.", ["--word", "bank", "--out", "absent/senses.csv"], "Cannot write"),
        ("The bank.", ["--word", "bank", "--out", "in.txt.csv", "--nonsense"], "--nonsense"),
    ],
)
def test_a_mistake_gets_one_message_and_harms_no_file(hermit, tmp_path, monkeypatch, content, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text(content)
    (tmp_path / "old.csv").write_text("kept")
    status, printed, error = hermit("induce", "in.txt", "--out", "old.csv", *options)
    assert (status, printed, error.count("\n")) == (1, "", 1)
    assert message in error
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.txt", "old.csv"]
    assert (tmp_path / "old.csv").read_text() == "kept"


def test_the_lines_that_reproduce_a_result_do(hermit, samples, tmp_path):
    params = Params.of("hermit-s", window=4, merge_threshold=None)
    target = Target("bank", drop_forms=("banks",))
    command, python = reproduce([str(samples / "bank.csv")], target, params, options={"language": "en"})
    assert hermit(*shlex.split(command)[1:], "--out", tmp_path / "out.key")[0] == 0
    names = {}
    exec(python, names)
    assert names["senses"]["bank"].params == params
    assert names["senses"].to_key().to_text() == (tmp_path / "out.key").read_text()


def test_a_weighted_key_leads_with_the_label(samples):
    result = induce(samples / "bank.csv")
    plain, weighted = (result.to_key(weights).answers["bank"] for weights in (False, True))
    assert all(max(weighted[name], key=weighted[name].get) in plain[name] for name in plain)
    assert any(len(answer) > 1 for answer in weighted.values())


def test_what_has_no_effect_is_said(hermit, samples, tmp_path):
    (tmp_path / "more.txt").write_text("We sat on the bank.")
    assert "naming no word: more.txt" in hermit("induce", samples / "bank.csv", tmp_path / "more.txt")[2]


def test_a_chosen_column_counts_in_the_training_text_too(hermit, tmp_path):
    (tmp_path / "in.csv").write_text("title,body\nA tale of the bank and more,We sat on the bank all day\n")
    options = "--word", "bank", "--text-column", "body", "--train", tmp_path / "in.csv"
    assert "with 1 training context" in hermit("induce", tmp_path / "in.csv", *options)[1]


def test_a_key_fits_a_table_whether_it_or_its_folder_is_named(samples):
    keys = [induce(path, "bank", preset="hermit").to_key() for path in (samples, samples / "bank.csv")]
    assert keys[0] == keys[1]
