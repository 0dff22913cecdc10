"""The contextual preset with a real model."""

import csv
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from hermit_core import induce, score
from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import silent
from hermit_core.corpus.text.targets import contexts_of
from hermit_core.senses.fit import Evidence
from hermit_core.senses.induction import fit_word
from hermit_core.senses.methods.contextual import METHOD
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.contextual import reader
from hermit_core.senses.vectors.contextual.clozes import clozes_of
from hermit_core.senses.vectors.contextual.model_folder import find_model
from hermit_core.senses.vectors.contextual.reading import Cloze

pytestmark = pytest.mark.slow

MONEY = [
    "The bank refused to lend us any money.",
    "Two banks raised their interest rates.",
    "She opened a savings account at the bank.",
    "The bank charges a fee for each loan.",
    "Most banks now offer mortgages online.",
    "He owes the bank ten thousand dollars.",
]
RIVER = [
    "We fished from the muddy bank of the river.",
    "Willows grow along the banks of the stream.",
    "The boat drifted towards the far bank.",
    "The town lies on the east bank of the Rhine.",
    "Reeds covered the banks of the canal.",
]


@pytest.fixture(scope="module")
def params(model):
    return Params.of("contextual", model=model)


def fitted(texts, params, word="bank", progress=silent):
    return fit_word(Evidence(contexts_of(texts, word, "en")), params, progress)


@pytest.fixture(scope="module")
def bank(params):
    return fitted(MONEY + RIVER, params).senses(params)


def test_senses_are_found_and_named_by_substitutes(bank):
    assert bank.labels.tolist() == [0] * 6 + [1] * 5
    money, river = bank.descriptions
    assert {"company", "lender", "creditor", "corporation"} & set(money.key_words)
    assert "stream" in river.key_words
    assert not {"bank", "banks", "streams"} & {*money.key_words, *river.key_words}
    assert bank.confidence.min() > 0.5


def test_a_word_with_one_sense_gets_one(params):
    texts = [
        "The meeting was moved to Tuesday.",
        "Shares fell sharply on Tuesday after the report.",
        "She flies home next Tuesday.",
        "By Tuesday the snow had melted.",
        "The museum is closed every Tuesday.",
        "Police said on Tuesday that the man had been found.",
        "I have not slept since Tuesday.",
        "Your parcel will arrive on Tuesday.",
        "Last Tuesday we played tennis.",
        "The offer stands until Tuesday.",
    ]
    assert fitted(texts, params, "Tuesday").senses(params).count == 1


def test_the_samples_are_labelled_better_than_by_the_default(params, samples):
    contextual = score(induce(samples / "bank.csv", preset="contextual", model=params.model)).all.ari
    assert contextual > max(0.6, score(induce(samples / "bank.csv")).all.ari)


def test_the_threshold_gives_ever_more_senses_and_the_automatic_choice_lies_on_it(params, bank):
    word = fitted(MONEY + RIVER, params)

    def labels(threshold):
        return word.senses(Params.of("contextual", model=params.model, threshold=threshold)).labels.tolist()

    counts = [len(set(labels(threshold))) for threshold in np.linspace(0, 1, 11)]
    assert counts == sorted(counts) and counts[0] == 1 and counts[-1] > 2
    assert labels(bank.clustering.automatic_threshold) == bank.labels.tolist()


def test_the_order_of_the_input_does_not_matter(params, bank, empty_cache):
    backwards = fitted((MONEY + RIVER)[::-1], params).senses(params)
    assert backwards.labels[::-1].tolist() == bank.labels.tolist()
    assert backwards.clustering.key_words == bank.clustering.key_words


def test_a_reading_does_not_depend_on_its_batch(model, empty_cache):
    clozes, _ = clozes_of(contexts_of(MONEY + RIVER, "bank", "en"), 20)
    together = reader.read(model, clozes, silent)
    shutil.rmtree(empty_cache / "readings")
    for cloze, reading in zip(clozes, together, strict=True):
        np.testing.assert_allclose(reader.read(model, [cloze], silent)[0].state, reading.state, atol=0.005)


def test_substitutes_are_those_of_the_librarys_own_fill_mask(model, empty_cache):
    from transformers import pipeline

    expected = pipeline("fill-mask", model)("The cat drank some [MASK].", top_k=2)
    (reading,) = reader.read(model, [Cloze("The cat drank some", ".")], silent)
    assert set(reading.substitutes[:2]) == {answer["token_str"] for answer in expected}
    assert reading.logits[0] - reading.logits[1] == pytest.approx(
        np.log(expected[0]["score"] / expected[1]["score"]), abs=0.2
    )


def test_the_explanation_adds_up_to_the_cosine(bank):
    for row, sense in ((0, 0), (0, 1), (8, 1)):
        shares = bank.fit.space.explain(bank.contexts, row, bank.clustering.centroids[sense])
        assert sum(shares.values()) == pytest.approx(bank.similarity[row, sense], abs=1e-6)
    assert shares["shore"] > 0


def test_a_restored_space_gives_the_same_vectors_and_labels_new_text(bank, params):
    space = METHOD.restore(bank.fit.space.state(), params)
    assert np.array_equal(space.encode(bank.contexts).to_dense(), bank.vectors.to_dense())
    new = space.encode(
        contexts_of(["Otters dig into the bank of the creek.", "My bank sent a new card."], "bank", "en")
    )
    assert bank.clustering.label(new).tolist() == [1, 0]
    np.testing.assert_allclose(new.squared_lengths(), 1, atol=1e-5)
    assert space.encode(contexts_of(["Nothing here."], "bank", "en")).to_dense().shape == (0, new.width)


def test_only_the_window_is_read(params):
    narrow = Params.of("contextual", model=params.model, window=2)
    texts = ["Money is in the bank of the town.", "Fish swim in the bank of the river."]
    first, second = fitted(texts, narrow).vectors.to_dense()
    assert (first == second).all()
    first, second = fitted(texts, params).vectors.to_dense()
    assert first @ second < 0.9


@pytest.mark.parametrize(
    ("word", "text", "substitute"),
    [
        ("marmoset", "A marmoset climbed the tree and ate a banana.", "monkey"),
        ("take off", "The plane will take off from the runway at noon.", "depart"),
        ("bank", "!?" * 3000 + " We sat on the bank of the river. " + "!?" * 3000 + " Yes.", "side"),
        ("bank", "We sat [MASK] on the bank of the river [SEP] today.", "shore"),
    ],
    ids=["several pieces", "several words", "longer than the model takes", "the model's own marks"],
)
def test_awkward_contexts_get_fitting_substitutes(params, word, text, substitute):
    fit = fitted([text], params, word)
    assert substitute in fit.space.substitutes
    assert fit.vectors.squared_lengths()[0] == pytest.approx(1, abs=1e-5)


def test_a_context_without_words_says_nothing_and_takes_the_largest_sense(params):
    senses = fitted(["Bank!", *MONEY, *RIVER], params).senses(params)
    assert (senses.vectors.blank[0], senses.labels[0]) == (True, 0)
    assert fitted(["Bank!"], params).senses(params).labels.tolist() == [0]


def test_progress_is_shown_and_an_interrupted_run_goes_on_where_it_stopped(params, empty_cache, monkeypatch):
    def interrupt(task, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fitted(MONEY + RIVER, params, progress=interrupt)
    reports = []
    fitted(MONEY + RIVER, params, progress=lambda task, done, total: reports.append((done, total)))
    assert reports == sorted(reports) and reports[0] > (0, 11) and reports[-1] == (11, 11)

    monkeypatch.setattr(reader, "_load", None)
    assert fitted(MONEY + RIVER, params).senses(params).count == 2


def test_a_model_can_be_a_folder(params, bank):
    by_folder = Params.of("contextual", model=str(find_model(params.model, silent)))
    assert fitted(MONEY + RIVER, by_folder).senses(by_folder).labels.tolist() == bank.labels.tolist()


def test_what_is_no_masked_language_model_is_refused_by_name(model, tmp_path):
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    def refusal(name):
        with pytest.raises(HermitError) as error:
            fitted(MONEY, Params.of("contextual", model=str(name)))
        assert str(name) in str(error.value)
        return str(error.value)

    assert "neither a folder nor a name" in refusal(tmp_path / "missing")
    assert "lacks config.json" in refusal(tmp_path)
    AutoTokenizer.from_pretrained(model).save_pretrained(tmp_path)
    AutoModel.from_config(AutoConfig.from_pretrained(model, dim=12, hidden_dim=12)).save_pretrained(tmp_path)
    assert "not trained to fill in" in refusal(tmp_path)
    (tmp_path / "model.safetensors").write_text("cut short")
    assert "cannot be loaded" in refusal(tmp_path)


def test_offline_a_downloaded_model_works_and_a_missing_one_gives_one_message(model, tmp_path):
    with (tmp_path / "bank.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("word", "text"), *(("bank", text) for text in MONEY + RIVER)])

    def run(**environment):
        command = [sys.executable, "-m", "hermit_core", "induce", file.name, "--preset=contextual", f"--model={model}"]
        environment = {**os.environ, "HF_HUB_OFFLINE": "1", **environment}
        return subprocess.run(command, capture_output=True, text=True, env=environment)

    assert "bank: 2 senses in 11 contexts" in run().stdout
    refused = run(HF_HUB_CACHE=str(tmp_path / "no models"))
    assert refused.returncode != 0
    assert len(refused.stderr.splitlines()) == 1
    assert "run again online" in refused.stderr
