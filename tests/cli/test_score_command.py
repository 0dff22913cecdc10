import json

import pytest


@pytest.fixture
def keys(tmp_path):
    system, gold = tmp_path / "system.key", tmp_path / "gold.key"
    gold.write_text("bank.n 1 a\nbank.n 2 a\nbank.n 3 b\n银行\x1b[2J 1 a\n银行\x1b[2J 2 b\n", "utf-8")
    system.write_text("bank.n 1 x\nbank.n 2 x\nbank.n 2 y\nbank.n 3 y\nbank.n 4 y\n")
    return system, gold


def test_the_report_has_baselines_and_coverage(hermit, keys):
    status, out, err = hermit("score", *keys, "--words")
    rows = {line.split("  ")[0]: line.split() for line in out.splitlines()}
    assert status == 0
    assert rows["All words"][2:7] == ["2", "60.0", "60.0", "60.0", "60.0"]
    assert {"Nouns", "bank.n", "银行\\x1b[2J", "Most frequent sense (baseline)"} <= rows.keys()
    for fact in ("3 of 5 gold instances", "the gold lacks: 1 (4)", "first line counts: 1 (2)", "unofficial"):
        assert fact in err


def test_json_is_all_that_goes_to_standard_output(hermit, keys):
    found = json.loads(hermit("score", *keys, "--json")[1])
    assert list(found) == ["all", "n", "words"]
    assert (found["all"]["v_measure"], found["words"]["bank.n"]["precision"]) == (pytest.approx(0.6), 1)


@pytest.mark.parametrize(("options", "message"), [(["--splits", "absent"], "absent"), (["--seed", "-1"], "Seed must")])
def test_a_mistake_gives_one_message(hermit, keys, options, message):
    status, out, err = hermit("score", *keys, *options)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
