import csv
import io
import json
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest

from hermit_core import HermitError, induce
from hermit_core.corpus.readers import open_corpus
from hermit_core.inventory import corrections as fix
from hermit_core.inventory.learning import learn, split
from hermit_core.inventory.model import Model, load_model
from hermit_core.inventory.overlay import Overlay

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.hermit"
NEW_TEXT = "The bank raised the interest on my loan.\n\nWe fished from the muddy banks of the river.\n"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def rewritten(path, change):
    with zipfile.ZipFile(FORMAT_1) as old, zipfile.ZipFile(path, "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        header = json.loads(members["header.json"])
        change(header, members)
        for name, data in (members | {"header.json": json.dumps(header)}).items():
            new.writestr(name, data)
    return path


@pytest.mark.parametrize("preset", ["weighted", "hermit", "hermit-f", pytest.param("cbc", marks=pytest.mark.slow)])
def test_a_saved_model_labels_its_own_contexts_as_the_run_did(preset, bank_file, tmp_path):
    run = induce(bank_file, preset=preset)
    run.to_model().save(tmp_path / "model")
    columns = ["word", "id", "sense", "sense_name", "confidence", "left", "target", "right", "gold", "genre"]
    assert load_model(tmp_path / "model").label(bank_file)[columns].equals(run.to_frame()[columns])
    assert (tmp_path / "model").read_bytes() == induce(bank_file, preset=preset).to_model().to_bytes()


def test_a_corrected_model_gives_every_label_of_its_inventory(overlay, bank_file, tmp_path):
    inventory = fix.mark_noise(fix.move(fix.move(fix.merge(overlay.inventory, [1, 2]), [0, 1, 2], 2), [3], "rare"), [4])
    inventory = learn(Overlay.of(split(Overlay.of(inventory, overlay.contexts), 0), overlay.contexts))
    Model((Overlay.of(inventory, overlay.contexts).tagger(),)).save(tmp_path / "model")
    (tmp_path / "renamed.csv").write_bytes(bank_file.read_bytes())
    assert load_model(tmp_path / "model").label(tmp_path / "renamed.csv").sense.tolist() == list(inventory.labels + 1)


def test_new_text_follows_a_moved_context(freeze):
    overlay = freeze([f"loan cash bank credit {word}" for word in "abcde"] + ["blood donor bank plasma"], max_senses=1)
    model = Model((Overlay.of(fix.move(overlay.inventory, [5], "store"), overlay.contexts).tagger(),))
    assert model.label(["a donor at the blood bank", "cash from the bank"]).sense.tolist() == [2, 1]


def test_induce_saves_a_model_with_the_words_forms(hermit, bank_file, tmp_path):
    forms = "--word", "bank", "--add-forms", "bnk", "--drop-forms", "banks"
    assert hermit("induce", bank_file, *forms, "--save", tmp_path / "model")[0] == 0
    assert load_model(tmp_path / "model").label(["two banks", "a bnk", "a bank"]).target.tolist() == ["bnk", "bank"]


def test_a_word_that_the_corpus_does_not_name_is_found_as_running_text(bank_file):
    run = induce(bank_file, "river")
    assert run.to_model().label(bank_file).sense.equals(run.to_frame().sense)


def test_format_1_is_still_read(hermit, tmp_path):
    (tmp_path / "new.txt").write_text(NEW_TEXT)
    status, out, err = hermit("label", FORMAT_1, tmp_path / "new.txt")
    assert status == 0
    assert [(row["target"], row["sense_name"]) for row in rows_of(out)] == [("bank", "finance"), ("banks", "river")]
    assert "bank: 2 labelled" in err


def test_the_stream_does_not_read_ahead(tmp_path):
    class Endless:
        name, language = "endless", "en"

        def map(self, function, jobs, progress):
            (batch,) = open_corpus([NEW_TEXT]).load().batches
            return (function(batch) for _ in iter(int, 1))

    assert next(load_model(FORMAT_1).stream(Endless()))[0].contexts.word == "bank"


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".json", ".key", ".xlsx"])
def test_each_output_has_every_context_and_every_files_columns(hermit, tmp_path, suffix):
    (tmp_path / "a.csv").write_text("text,year\nthe river bank,1990\n")
    (tmp_path / "b.csv").write_text("text,genre\nthe café by the bank,news\n", "utf-8")
    out = tmp_path / f"out{suffix}"
    assert hermit("label", FORMAT_1, tmp_path / "a.csv", tmp_path / "b.csv", "--out", out)[0] == 0
    if suffix == ".key":
        assert len(out.read_text().splitlines()) == 2
        return
    if suffix == ".xlsx":
        from python_calamine import CalamineWorkbook

        head, *body = CalamineWorkbook.from_path(out).get_sheet_by_index(0, load_merged_cells=False).to_python()
        rows = [dict(zip(head, row, strict=True)) for row in body]
    else:
        read = {
            ".csv": rows_of,
            ".jsonl": lambda text: list(map(json.loads, text.splitlines())),
            ".json": lambda text: json.loads(text)["contexts"],
        }
        rows = read[suffix](out.read_text("utf-8-sig"))
    assert [int(row["n"]) for row in rows] == [1, 2]
    assert (rows[0]["year"], rows[1]["genre"], rows[1]["left"]) == ("1990", "news", "the café by the ")


def test_mistakes_give_one_message_and_no_file(hermit, tmp_path):
    (text := tmp_path / "new.txt").write_text("Nothing of the kind is here.")
    for arguments, complaint in (
        ((FORMAT_1, text), "none of the model's words: bank"),
        ((FORMAT_1, text, "--word", "mouse"), "no word “mouse”"),
        ((text, FORMAT_1), "is not a Hermit model"),
        ((tmp_path / "absent", text), "Cannot read the model"),
    ):
        status, _, err = hermit("label", *arguments, "--out", tmp_path / "out.csv")
        assert status == 1 and complaint in err
    assert list(tmp_path.iterdir()) == [text]


def test_a_newer_model_is_refused(tmp_path):
    with pytest.raises(HermitError, match="format 2, from a newer Hermit"):
        load_model(rewritten(tmp_path / "model", lambda header, members: header.update(format=2, words=None)))


def array_bytes(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        lambda header, members: members.update({"0/owners.npy": array_bytes(np.array([{"pickled": 1}]))}),
        lambda header, members: members.update({"0/owners.npy": array_bytes(np.array([99]))}),
        lambda header, members: members.pop("0/space/codes.npy"),
        lambda header, members: header["words"][0]["params"].update(method="__init__"),
        lambda header, members: header["words"].clear(),
    ],
)
def test_parts_that_do_not_fit_are_refused(tmp_path, change):
    with pytest.raises(HermitError, match="damaged"):
        load_model(rewritten(tmp_path / "model", change)).label([NEW_TEXT])


def test_a_spoilt_byte_is_refused_or_changes_nothing(tmp_path):
    sound, chance, refused = FORMAT_1.read_bytes(), random.Random(0), 0
    expected = load_model(FORMAT_1).to_bytes()
    for at in [*chance.sample(range(len(sound)), 40), *range(len(sound) - 400, len(sound), 3)]:
        (tmp_path / "model").write_bytes(sound[:at] + bytes([sound[at] ^ 0x55]) + sound[at + 1 :])
        try:
            assert load_model(tmp_path / "model").to_bytes() == expected
        except HermitError as error:
            refused += "damaged" in str(error)
    assert refused > 40
