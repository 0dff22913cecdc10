"""Parity with the official scorers, on every key for which their output is at hand."""

import json

import pytest

from hermit_core.corpus.readers.key import read_key, read_splits
from hermit_core.scoring.evaluation import score

KEYS_2010 = [
    "duluth-mix-uni-pk2",
    "duluth-wsi",
    "hermit",
    "ksu-kdd",
    "most-frequent-sense",
    "one-per-instance",
    "random",
]
GROUP_PLACES = {"v_measure": 3, "senses": 2, "f_score": 12, "supervised_recall_80_20": 6, "supervised_recall_60_40": 6}


def official(folder, key):
    return json.loads((folder / "official-scores.json").read_text())[f"{key}.key"]


def to_places(value, places):
    return pytest.approx(value, abs=0.5 * 10**-places + 1e-13)


@pytest.fixture(scope="module")
def task_2010(shared_data):
    folder = shared_data / "semeval-2010"
    return folder, read_key(folder / "gold.key"), read_splits(folder / "splits")


@pytest.mark.parametrize("key", KEYS_2010)
def test_semeval_2010(task_2010, key):
    folder, gold, splits = task_2010
    expected = official(folder, key)
    found = score(folder / "systems" / f"{key}.key", gold, splits).to_dict()
    for group in ("all", "n", "v"):
        for name, value in expected[group].items():
            assert found[group][name] == to_places(value, GROUP_PLACES[name]), (group, name)
    assert found["words"].keys() == expected["words"].keys()
    for word, scores in expected["words"].items():
        for name, value in scores.items():
            assert found["words"][word][name] == to_places(value, 3), (word, name)


def test_baselines_are_the_official_ones(task_2010):
    folder, gold, splits = task_2010
    result = score(folder / "systems" / "hermit.key", gold, splits)
    for name, key in [("Most frequent sense", "most-frequent-sense"), ("One per instance", "one-per-instance")]:
        for metric, value in official(folder, key)["all"].items():
            assert getattr(result.baselines[name]["all"], metric) == to_places(value, GROUP_PLACES[metric])
    for metric, value in official(folder, "random")["all"].items():
        assert getattr(result.baselines["Random"]["all"], metric) == pytest.approx(value, abs=0.011)
    assert (result.coverage.answered, result.coverage.instances) == (8660, 8915)


@pytest.mark.parametrize("key", ["ai-ku", "unimelb-50k"])
def test_semeval_2013(shared_data, key):
    folder = shared_data / "semeval-2013"
    expected = official(folder, key)
    found = score(folder / "systems" / f"{key}.key", folder / "gold.key").to_dict()
    assert {name: found["all"][name] for name in expected["all"]} == pytest.approx(expected["all"], abs=1e-9)
    for word, scores in expected["words"].items():
        assert {name: found["words"][word][name] for name in scores} == pytest.approx(scores, abs=1e-9), word
