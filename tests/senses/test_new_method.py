"""A method that is one module and one `register` line works everywhere."""

import csv
from contextlib import ExitStack
from unittest import mock

import pytest
import toy_method
from streamlit.testing.v1 import AppTest

from hermit_core import HermitError, induce, load_model
from hermit_core.base.folders import app_folder
from hermit_core.output.projection.worker import WORKER
from hermit_core.senses import methods

TEXTS = ["aa bank aab", "aaa bank ab", "a bank aaab", "cc bank ccb", "ccc bank cb"]


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setattr(WORKER, "ask", lambda job, wait=False: False)  # PCA will do, and UMAP takes a minute to start.
    with ExitStack() as restoring:
        for table in (methods.SETTINGS, methods.PRESETS, methods.PRESET_HELP, methods.METHOD_OF_PRESET):
            restoring.enter_context(mock.patch.dict(table))
        methods.register(toy_method.METHOD)
        yield


def page(name, **query):
    """A page on the sample word, and all its HTML."""
    app = AppTest.from_file(str(app_folder() / "app.py"), default_timeout=120)
    app.query_params.update(preset="toy", letters="20", **query)
    app.switch_page(name).run()
    assert not app.exception
    text = " ".join(str(element.proto) for kind in ("html", "bidi_component") for element in app.get(kind))
    assert "message error" not in text
    return app, text


def test_it_finds_and_names_senses():
    senses = induce(TEXTS, "bank", preset="toy", language="en")["bank"]
    assert (senses.labels.tolist(), senses.names) == ([0, 0, 0, 1, 1], ("mostly a", "mostly c"))
    assert senses.vectors.dense.shape == (5, 26)
    assert induce(TEXTS, "bank", preset="toy", letters=2, language="en")["bank"].names == ("mostly a", "mostly b")


def test_its_setting_is_checked_and_is_its_own():
    with pytest.raises(HermitError, match="Letters must be a whole number from 2 to 26"):
        induce(TEXTS, "bank", preset="toy", letters=27)
    with pytest.raises(HermitError, match="Letters is not a setting of the hermit preset"):
        induce(TEXTS, "bank", preset="hermit", letters=5)


def test_a_saved_model_keeps_its_setting_and_its_names(hermit, bank_file, tmp_path):
    assert hermit("induce", bank_file, "--preset", "toy", "--letters", 5, "--save", tmp_path / "toy.hermit")[0] == 0
    columns = ["sense", "sense_name", "confidence"]
    expected = induce(bank_file, preset="toy", letters=5).to_frame()[columns]
    assert load_model(tmp_path / "toy.hermit").label(bank_file)[columns].equals(expected)


def test_a_sweep_takes_its_grid(hermit, bank_file, tmp_path):
    assert hermit("sweep", bank_file, "--preset", "toy", "--letters", 20, "--out", tmp_path / "cells.csv")[0] == 0
    rows = list(csv.DictReader((tmp_path / "cells.csv").read_text().splitlines()))
    assert [(row["window"], row["threshold"]) for row in rows] == [(w, t) for w in "34" for t in ("auto", "0.9")]


def test_explore_shows_its_senses_and_its_setting(bank_file):
    app, text = page("app.py")
    assert [box.value for box in app.number_input if "letters" in box.key] == [20]
    assert all(name in text for name in induce(bank_file, preset="toy", letters=20)["bank"].names)


def test_compare_sweeps_its_grid_and_ranks_it():
    assert "4 settings on" in page("pages/compare.py")[1]
    assert "<td>toy</td>" in page("pages/compare.py", view="table", words="one")[1]


def test_errors_explains_a_context_by_its_features():
    assert "The features are letters." in page("pages/errors.py")[1]
