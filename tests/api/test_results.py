"""Results are plain data: they pickle, cross to other processes, know their size, and can be cut again."""

import multiprocessing
import pickle

import pandas as pd
import pytest

from hermit_core import HermitError, SenseInducer, find_committees, induce, read_corpus, score
from hermit_core.inventory.model import Model
from hermit_core.output import export
from hermit_core.senses.params import Params
from hermit_core.senses.senses import Senses

NEW_TEXT = ["We fished from the muddy bank.", "The bank raised its rates."]
PRESETS = ["weighted", "hermit", pytest.param("cbc", marks=pytest.mark.slow)]


def copied(result):
    return pickle.loads(pickle.dumps(result))


def run(path, preset, **settings):
    return induce(path, preset=preset, **({"features": "neighbours"} if preset == "cbc" else {}), **settings)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_run_survives_pickle_and_can_still_be_cut(bank_file, preset):
    result = run(bank_file, preset)
    copy = copied(result)
    assert copy.to_frame().equals(result.to_frame())
    assert copy["bank"].params == result["bank"].params
    assert copy.with_threshold(0.1).to_key() == result.with_threshold(0.1).to_key()
    assert copied(result.to_model()).label(NEW_TEXT).equals(result.to_model().label(NEW_TEXT))


def test_corrected_senses_and_labelled_text_are_senses_that_pickle(overlay, bank_file):
    (labelled,) = Model((overlay.tagger(),)).label_all(read_corpus(NEW_TEXT))
    for senses in (overlay.senses, labelled, induce(bank_file)["bank"]):
        assert type(senses) is Senses
        assert export.table([copied(senses)]) == export.table([senses])


@pytest.mark.slow
def test_every_public_result_goes_to_a_pool_and_comes_back(bank_file):
    corpus, result = read_corpus(bank_file), induce(bank_file)
    thesaurus = find_committees(progress=lambda task, done, total: None)
    inducer = SenseInducer("bank").fit(pd.read_csv(bank_file).text)
    readings = [
        (corpus, lambda corpus: induce(corpus).to_key()),
        (result, lambda result: result.summary().to_csv()),
        (result["bank"], lambda senses: senses.confidence.tolist()),
        (result.to_key(), lambda key: key.to_text()),
        (result.to_model(), lambda model: model.to_bytes()),
        (score(result), lambda evaluation: (evaluation.to_dict(), evaluation.baselines)),
        (thesaurus, lambda thesaurus: thesaurus["plant"]),
        (thesaurus["plant"], list),
        (inducer, lambda inducer: inducer.predict(NEW_TEXT).tolist()),
        (HermitError("A mistake."), str),
    ]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(induce, (corpus,)).to_frame().equals(result.to_frame())
        returned = pool.apply(list, ([value for value, _ in readings],))
    for (value, read), back in zip(readings, returned, strict=True):
        assert read(back) == read(value)


@pytest.mark.parametrize("trained", [False, True])
@pytest.mark.parametrize("preset", PRESETS)
def test_another_threshold_gives_what_induce_gives_without_a_new_fit(bank_file, preset, trained, monkeypatch):
    train, name = bank_file if trained else None, Params.of(preset).method.threshold.name
    result, expected = run(bank_file, preset, train=train), run(bank_file, preset, train=train, **{name: 0.06})
    assert result.to_key() != expected.to_key()
    monkeypatch.setitem(vars(Params.of(preset).method), "fit", None)
    again = result.with_threshold(0.06)
    assert again.to_frame().equals(expected.to_frame())
    assert again["bank"].params == expected["bank"].params


def test_a_threshold_out_of_range_is_refused(bank_file):
    with pytest.raises(HermitError, match="Threshold must be a number from 0 to 1"):
        induce(bank_file).with_threshold(2)


def test_a_result_knows_its_size(bank_file):
    result = induce(bank_file)
    pickled = len(pickle.dumps(result))
    assert pickled / 2 < result.nbytes < 2 * pickled
    assert result["bank"].vectors.sparse.data.nbytes < result["bank"].nbytes
