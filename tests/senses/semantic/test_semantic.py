import hashlib
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

from hermit_core import HermitError, induce, load_model, score
from hermit_core.corpus.text.targets import contexts_of
from hermit_core.inventory import archive
from hermit_core.senses.fit import Evidence
from hermit_core.senses.induction import fit_word
from hermit_core.senses.methods import semantic
from hermit_core.senses.sampling import limited
from hermit_core.senses.vectors.plain_uses import Use
from hermit_core.senses.vectors.semantic.encoders import ENCODERS, ENGLISH
from hermit_core.senses.vectors.semantic.reader import load_network, read_uses
from hermit_core.senses.vectors.semantic.stored import read_weights, write_weights

MONEY = ["The bank refused him a loan.", "She paid the cheque into her bank.", "The bank raised its interest rates."]
RIVER = ["We fished from the muddy bank.", "The river burst its banks.", "Reeds grow on the bank of the stream."]
GERMAN = [
    *("Die Bank gibt ihm keinen Kredit.", "Sie hat ihr Geld bei der Bank angelegt."),
    *("Die Bank erhöht die Zinsen.", "Er eröffnet ein Konto bei einer Bank."),
    *("Sie sitzt auf einer Bank im Park.", "Unter dem Baum steht eine hölzerne Bank."),
    *("Er legte sich auf die harte Bank und schlief.", "Wir setzten uns auf die Bank vor dem Haus."),
]


@pytest.fixture(scope="module")
def bank(bank_file):
    return induce(bank_file)["bank"]


def test_bank_opens_with_money_and_river(bank):
    assert bank.params.preset == "semantic"
    assert "money" in bank.names[0] and "river" in bank.names[1]


def test_a_word_with_one_sense_keeps_it():
    lines = [
        *("The rainfall in May was the highest on record.", "Crops failed after a year of low rainfall."),
        *("Heavy rainfall flooded the valley.", "Annual rainfall is about 600 millimetres."),
        *("Farmers hope for more rainfall this spring.", "The gauge measures rainfall every hour."),
        *("Rainfall varies widely across the island.", "Forecasters expect light rainfall tonight."),
    ]
    assert induce(lines, "rainfall")["rainfall"].count == 1


def test_sentences_with_no_word_in_common_share_a_sense():
    labels = induce(MONEY + RIVER, "bank")["bank"].labels.tolist()
    assert labels in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])


@pytest.mark.parametrize("lines", [["bank"], ["bank", "bank"], MONEY[:1], MONEY[:2], ["bank", *MONEY], MONEY[:1] * 9])
def test_the_smallest_words_have_one_sense(lines):
    senses = induce(lines, "bank", language="en")["bank"]
    assert (senses.labels.tolist(), len(senses.names)) == ([0] * len(lines), 1)


def test_a_context_that_could_be_either_sense_is_less_sure(bank_file):
    texts = [MONEY[0], "They rowed across the river to the far bank.", "The bank was wet."]
    loan, river, vague = induce(bank_file).to_model().label(texts)["confidence"]
    assert vague < min(loan, river) < 1


def test_the_bytes_depend_on_neither_the_cache_nor_the_threads(hermit, bank_file, tmp_path, monkeypatch):
    induce(bank_file).write(tmp_path / "python.json")
    for run, (cache, jobs) in enumerate([("first", 1), ("first", 2), ("second", 3)]):
        monkeypatch.setenv("HERMIT_CACHE_DIR", str(tmp_path / cache))
        assert hermit("induce", bank_file, "--jobs", jobs, "--out", tmp_path / f"{run}.json")[0] == 0
        assert (tmp_path / f"{run}.json").read_bytes() == (tmp_path / "python.json").read_bytes()


def test_a_vector_does_not_depend_on_its_batch():
    network = load_network(ENGLISH, lambda *progress: None)
    uses = [Use("the ", "bank", f" {word} it") for word in ("lent", "held", "lost", "was")]
    (batch,) = network.batches(uses)
    together = network.run(batch)
    assert all(np.array_equal(network.run([pieces])[pieces.use], together[pieces.use]) for pieces in batch)


def test_odd_text_gets_a_unit_vector():
    uses = [Use("[SEP] " * 500, "bank", " 🏦" * 900), Use("a ", "​", " b"), Use("", "x-" * 400, "")]
    assert np.linalg.norm(read_uses(ENGLISH, uses), axis=1) == pytest.approx(1, abs=1e-3)


def test_the_sample_alone_gives_the_senses_of_the_whole_word(bank, monkeypatch):
    monkeypatch.setattr(semantic, "SAMPLE_SIZE", 60)
    whole, first = (fit_word(Evidence(some), bank.params) for some in (bank.contexts, limited(bank.contexts, 60)))
    assert np.array_equal(whole.clusterer.cut(bank.params).centroids, first.clusterer.cut(bank.params).centroids)


def test_training_text_lends_its_senses_to_a_word_with_few_contexts(bank_file):
    senses = induce([MONEY[0], RIVER[0]], "bank", train=bank_file, language="en")["bank"]
    assert senses.count == 2


def test_an_explanation_adds_up_and_finds_the_word_that_moved_it(bank):
    contexts, space = contexts_of(["It was by the bank of the river."], "bank", "en"), bank.fit.space
    direction = bank.clustering.centroids[1] - bank.clustering.centroids[0]
    shares = space.explain(contexts, 0, direction)
    assert sum(shares.values()) == pytest.approx(space.encode(contexts).row(0) @ direction, abs=1e-6)
    assert max(shares, key=shares.get) == "river"


def test_a_model_names_its_encoder_and_labels_as_the_run_did(bank_file, bank, tmp_path):
    pickle.loads(pickle.dumps(induce(bank_file))).to_model().save(path := tmp_path / "bank.hermit")
    assert load_model(path).label(bank_file)["sense"].tolist() == (bank.labels + 1).tolist()
    header, arrays = archive.read_header(path.read_bytes()), archive.read_arrays(path.read_bytes())
    (name,) = (name for name in arrays if name.endswith("encoder"))
    assert arrays[name].tolist() == [ENGLISH.name]
    path.write_bytes(archive.pack(header, {**arrays, name: np.array(["english-99"])}))
    with pytest.raises(HermitError, match="english-99"):
        load_model(path).label(bank_file)


def test_an_unknown_language_gets_weighted_with_a_note():
    result = induce(["benki ya mto", "benki kuu"], "benki", language="sw", preset="semantic")
    assert result["benki"].params.preset == "weighted"
    assert "does not know this language (Swahili)" in result.notes[0]


def test_without_the_base_model_only_a_run_that_named_no_preset_goes_on(hermit, bank_file, tmp_path, monkeypatch):
    monkeypatch.setenv("HERMIT_ENCODER_DIR", str(tmp_path))
    status, _, notes = hermit("induce", bank_file, "--out", tmp_path / "out.json")
    assert (status, "those of the weighted preset" in notes) == (0, True)
    assert '"weighted"' in json.dumps(json.loads((tmp_path / "out.json").read_text("utf-8")))
    status, _, message = hermit("induce", bank_file, "--preset", "semantic")
    assert (status, "all-MiniLM-L12-v2" in message) == (1, True)


def test_other_weights_need_another_name():
    found = {name: hashlib.sha256(encoder.weights.read_bytes()).hexdigest()[:16] for name, encoder in ENCODERS.items()}
    assert found == {"english-1": "ff222a965cbcac50", "multilingual-1": "3e99bec4ce7c1030"}


def test_weights_are_stored_to_within_half_a_step(tmp_path):
    rows = np.array([[1.27, -0.503, 0.0], [0.0254, 0.01, -0.02]])
    write_weights(tmp_path / "weights", {"rows": rows})
    assert read_weights(tmp_path / "weights")["rows"] == pytest.approx(
        np.array([[1.27, -0.5, 0], [0.0254, 0.01, -0.02]])
    )


@pytest.mark.slow
def test_the_default_needs_no_torch(bank_file):
    program = (
        f"import sys, hermit_core; hermit_core.induce({str(bank_file)!r}, window=11); print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


@pytest.mark.slow
@pytest.mark.parametrize("encoder", ENCODERS.values(), ids=ENCODERS)
def test_the_graph_agrees_with_the_network_that_was_trained(encoder):
    import torch

    from scripts.encoder.network import Network

    use = Use("the muddy ", "bank", " fell")  # So short that the upper layers read all of it.
    (found,) = read_uses(encoder, [use])
    weights = {name: torch.tensor(value) for name, value in read_weights(encoder.weights).items()}
    network = Network(encoder.base_model, encoder.revision, rank=len(weights["encoder.layer.0.output.dense.down"]))
    named = {name if name.startswith("head") else f"base.{name}": value for name, value in weights.items()}
    assert not network.load_state_dict(named, strict=False).unexpected_keys
    (wanted,) = network.word_vectors(network.split(["".join(use)]), [np.array([[10, 14]])]).detach().numpy()
    assert found @ wanted > 0.99


@pytest.mark.slow
def test_another_language_has_senses_named_in_its_own_words(tmp_path):
    result = induce(GERMAN, "Bank")
    senses = result["Bank"]
    assert senses.labels.tolist() in ([0] * 4 + [1] * 4, [1] * 4 + [0] * 4)
    assert all(word in " ".join(GERMAN).lower() for name in senses.names for word in name.split(", "))
    direction = senses.clustering.centroids[0]
    shares = senses.fit.space.explain(senses.contexts, 0, direction)
    assert sum(shares.values()) == pytest.approx(senses.similarity[0, 0], abs=1e-5)
    result.to_model().save(tmp_path / "bank.hermit")
    assert load_model(tmp_path / "bank.hermit").label(GERMAN)["sense"].tolist() == (senses.labels + 1).tolist()


@pytest.mark.slow
def test_russe_is_above_its_floor(shared_data):
    assert score(induce(shared_data / "russe" / "wiki-wiki.csv")).all.ari > 0.65


def test_recurrence_is_the_share_of_contexts_that_use_the_word_again():
    contexts = contexts_of(["the bank and the other banks", "a bank alone", "one more bank"], "bank", "en")
    assert semantic.recurrence(contexts) == 2 / 4
