"""Frequent words, and presets whose model is not to be had. `weighted` plays the costly method."""

import threading

import pytest

from hermit_core import induce
from hermit_core.base.errors import UnavailableError
from hermit_core.corpus.contexts import Target
from hermit_core.senses.methods import DEFAULT_PRESET, weighted
from hermit_core.senses.params import Params
from hermit_core.ui import background, fallback
from hermit_core.ui.run import Run
from hermit_core.ui.sources import samples

SAMPLE = 40


@pytest.fixture
def gate(monkeypatch):
    """A fit on more than the sample reports its progress until this is set. `gate.fits` counts them."""
    gate, fit = threading.Event(), weighted.METHOD.fit
    gate.fits = 0

    def slow_fit(evidence, params, progress):
        if len(evidence.contexts) > SAMPLE:
            gate.fits += 1
            while not gate.wait(0.02):
                progress("Reading", 77, len(evidence.contexts))
        return fit(evidence, params, progress)

    monkeypatch.setitem(vars(weighted.METHOD), "sample_size", SAMPLE)
    monkeypatch.setitem(vars(weighted.METHOD), "fit", slow_fit)
    yield gate
    finish(gate)


def finish(gate):
    gate.set()
    for thread in threading.enumerate():
        if thread.name == "labelling":
            thread.join()


def test_the_sample_is_shown_while_one_job_labels_the_rest(visit, gate, bank_file):
    visitor = visit(word="bank", window=31, panel="download")
    assert "40 of 155 contexts" in visitor.text and "Labelling all 155 contexts" in visitor.text
    assert "corrections wait" in visitor.text and not visitor.downloads
    assert "Labelling all 155" in visit("Errors", word="bank", window=31).text
    visitor.click_plot("scatter", 7)
    line = visitor.data("lines")["html"].partition('title="')[2].partition('"')[0]

    finish(gate)
    assert gate.fits == 1 and "Labelling" not in visitor.run().text
    assert len(visitor.lines()) == 1 and line in visitor.data("lines")["html"]
    assert [size for _, size in visitor.cards] == induce(bank_file, preset="weighted", window=31)["bank"].sizes.tolist()
    assert visitor.tab("panel", "Download").downloads["CSV"]


def test_a_job_ends_when_its_last_visitor_turns_to_another(gate):
    first, second = (Run(samples(), Target("bank"), Params.of("weighted", window=window)) for window in (32, 33))
    job = background.wait_for(first, "one")
    assert background.wait_for(first, "two") is job
    background.wait_for(second, "one")
    job.thread.join(0.2)
    assert job.thread.is_alive()
    background.wait_for(second, "two")
    job.thread.join()
    assert background.at_once(first).sampled and not job.failure


@pytest.mark.parametrize("words", ["one", "all"])
def test_a_sweep_keeps_to_the_sample_and_says_so(visit, gate, words):
    visitor = visit("Compare", word="bank", window=34, windows=34, thresholds=0.1, words=words)
    assert "a sample of up to 40 contexts a word" in visitor.text and gate.fits == 0


@pytest.fixture
def offline(monkeypatch):
    """The attempts to fetch the default's model."""
    attempts = []

    def fetch(language, progress):
        attempts.append(language)
        raise UnavailableError("The model cannot be fetched.")

    monkeypatch.setattr(fallback, "_ready", set())
    monkeypatch.setitem(vars(Params.of().method), "fetch", fetch)
    return attempts


def test_without_its_model_the_default_gives_way_once(visit, offline):
    visitor = visit(preset="").run()
    assert "cannot be fetched. These senses are those of the weighted preset" in visitor.text
    assert (visitor.shown("Preset"), visitor.query["preset"], offline) == ("weighted", "weighted", ["en"])


def test_hermit_is_one_click_away_and_an_offer_that_fails_changes_nothing(visit, offline):
    visitor = visit().press("See what HERMIT finds").set("Window", 3)
    before = visitor.query, visitor.cards
    assert before[0]["preset"] == "hermit"
    assert "cannot be fetched" in visitor.press(f"Back to {DEFAULT_PRESET}").text
    assert (visitor.query, visitor.cards) == before


@pytest.mark.slow
def test_a_committee_shows_only_the_examples_that_fit_it(visit):
    cards = "".join(node.proto.body for node in visit("Committees", word="bank").app.html).split("<section")[1:]
    shore = next(card for card in cards if "coast" in card)
    assert "loan insurance" not in shore and "<mark>" in "".join(cards)
