import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline

from hermit_core import HermitError, induce, score
from hermit_core.api.estimator import SenseInducer
from hermit_core.api.thesaurus import find_committees
from hermit_core.inventory.model import load_model
from hermit_core.senses.methods import SETTINGS


@pytest.fixture(scope="module")
def table(bank_file):
    return pd.read_csv(bank_file)


def test_it_agrees_with_induce(table, bank_file):
    inducer, run = SenseInducer("bank", preset="hermit", window=3), induce(bank_file, preset="hermit", window=3)
    assert inducer.fit_predict(table.text).tolist() == run["bank"].labels.tolist()
    assert inducer.predict(table.text).tolist() == inducer.labels_.tolist()
    np.testing.assert_allclose(inducer.transform(table.text), run["bank"].similarity)
    np.testing.assert_allclose(inducer.predict_proba(table.text), run["bank"].membership, rtol=1e-5)
    assert inducer.score(table.text, table.gold) == pytest.approx(score(run).all.geometric_mean)


def test_every_setting_is_a_parameter_and_survives_cloning(table):
    inducer = SenseInducer("bank", window=5).fit(table.text)
    assert inducer.get_params().keys() == {"word", "language", "preset", *SETTINGS}
    assert clone(inducer).get_params() == inducer.get_params()
    with pytest.raises(NotFittedError):
        clone(inducer).predict(["the bank"])
    assert pickle.loads(pickle.dumps(inducer)).predict(table.text).tolist() == inducer.labels_.tolist()


def test_each_text_gives_one_row(table):
    inducer = SenseInducer("bank").fit(table.text)
    assert inducer.predict(["bank to bank", "", "no such word"]).shape == (3,)
    frame = inducer.set_output(transform="pandas").transform(table.text[5:9])
    assert frame.shape == (4, len(inducer.sense_names_)) and frame.index.tolist() == [5, 6, 7, 8]


def test_it_works_in_a_pipeline_and_a_grid_search(table):
    folds = KFold(2, shuffle=True, random_state=0)
    search = GridSearchCV(SenseInducer("bank", threshold=1), {"max_senses": [1, 4]}, cv=folds, error_score="raise")
    assert search.fit(table.text, table.gold).best_params_ == {"max_senses": 4}
    pipeline = make_pipeline(SenseInducer("bank"), LogisticRegression(C=100)).fit(table.text, table.gold)
    assert pipeline.score(table.text, table.gold) > table.gold.value_counts(normalize=True).max()


@pytest.mark.parametrize(
    ("settings", "texts", "complaint"),
    [
        ({}, "the bank", "list or one column"),
        ({}, ["the bank", None], "none missing"),
        ({}, pd.DataFrame({"text": ["the bank"]}), "one column"),
        ({}, ["the river"], "does not occur"),
        ({"window": 0}, ["the bank"], "Window must be"),
    ],
)
def test_mistakes_are_named(settings, texts, complaint):
    with pytest.raises(HermitError, match=complaint):
        SenseInducer("bank", **settings).fit(texts)


@pytest.mark.parametrize("public", [SenseInducer, induce, score, load_model, find_committees])
def test_every_parameter_is_documented(public):
    assert [name for name in inspect.signature(public).parameters if f"{name}:" not in public.__doc__] == []


def test_a_mistyped_parameter_is_refused():
    with pytest.raises(TypeError, match="windw"):
        SenseInducer("bank", windw=3)
