"""No ordinary click loses work."""

import numpy as np
import pytest

from hermit_core import induce
from hermit_core.inventory.workspace.store import Store

MORE = "More files of the same corpus"


def stored():
    (corpus,) = Store().workspace().corpora.all()
    return corpus


def title(visitor, sense):
    return visitor.widget("Sense").options[sense]


def test_a_second_file_of_the_same_name_joins_the_first(own, mouse_text):
    own.upload(MORE, [("ch1.txt", "A mouse ran up the clock."), ("ch1.txt", "Another mouse ran down.")])
    assert [name for name, _ in stored().uploads()] == ["ch1.txt", "ch1 (2).txt", "ch1 (3).txt"]
    assert stored().uploads()[0][1] == mouse_text.encode() and "both are kept" in own.text


def test_any_of_many_files_can_be_removed_and_so_can_the_last(own):
    own.upload(MORE, [(f"part{number}.txt", f"mouse number {number}") for number in range(14)])
    own.set("15 files", stored().files[14]).press("Remove")
    assert [file.name for file in stored().files][-1] == "part12.txt"
    own.upload("Files or an archive", [("alone.txt", "a mouse")]).press("Delete the corpus")
    assert len(stored().files) == 14 and own.query["corpus"] == "samples"


def test_merges_and_splits_carry_over(four):
    four.open("senses").fill("Merge it with", [title(four, 1)]).press("Merge")
    four.set("Sense", title(four, 1)).press("Split in two")
    before = four.inventory
    four.open(None).set("Most senses", 12).set("Window", 3)
    assert "your corrections carry over" in four.text
    after = four.press("Adopt").inventory
    for sense in (0, 1, 3):
        assert set(after.labels[before.labels == sense]) == {after.names.index(before.names[sense])}
    assert after.params.window == 3


def test_a_preview_names_what_it_would_lose(four):
    four.open("senses").set("Sense", title(four, 3)).fill("Name", "small").press("Save")
    four.pick("lines", 0, 1, 2).open("contexts").fill("Or to a new sense", "mine").press("Create")
    four.open(None).press("Learn").set("Most senses", 1)
    assert "would lose the name “small” and the learnt or released labels of" in four.text


@pytest.mark.parametrize("button", ["Merge", "Split in two"])
def test_a_name_and_note_that_were_just_typed_are_kept(four, button):
    four.open("senses").fill("Name", "other").press("Save").set("Sense", title(four, 2))
    four.fill("Name", "typed").fill("Note", "my note").fill("Merge it with", ["1 other"]).press(button)
    assert ("typed", "my note") in [(sense.name, sense.note) for sense in four.inventory.senses]
    assert button != "Merge" or "You merged “typed” and “other” into “typed”." in four.text


def test_a_note_that_was_just_typed_goes_with_a_move(four):
    four.pick("lines", 4).open("contexts").fill("Note", "odd").fill("Or to a new sense", "mine").press("Create")
    assert four.inventory.notes == {4: "odd"} and four.inventory.names[four.inventory.labels[4]] == "mine"


def test_saving_no_change_leaves_redo(four):
    four.open("senses").press("Save")
    assert four.inventory is None
    four.fill("Name", "one").press("Save").fill("Name", "two").press("Save").press("Undo").press("Save")
    assert four.press("Redo").cards[0][0] == "two"


def test_emptying_a_named_sense_is_announced(four):
    four.pick("lines", 4).open("contexts").fill("Or to a new sense", "mine").press("Create")
    assert "with it the name “mine”" in four.pick("lines", 4).open("contexts").press("Noise").text


@pytest.mark.parametrize("typed", ["Mouse", "mice", " MICE "])
def test_a_word_keeps_its_corrections_and_gold_however_it_is_typed(visit, own, typed):
    for visitor in (own.go("Explore"), visit(word="mouse")):
        visitor.open("senses").fill("Name", "mine").press("Save")
        cards = visitor.cards
        visitor.type_word("the").type_word(typed)
        assert (visitor.query["word"], visitor.cards) == ("mouse", cards)
        assert visit(corpus=visitor.query["corpus"], word=typed).cards == cards
    assert "V-Measure" in visitor.text and "gold has" in visitor.text


def test_corrections_stay_when_a_gold_key_spells_the_word_otherwise(own):
    own.type_word("Mouse").go("Explore").open("senses").fill("Name", "mine").press("Save")
    ids = own.inventory.draft.ids
    key = "\n".join(f"mouse {name} sense{row % 2}" for row, name in enumerate(ids))
    own.go("Corpus").upload("A key with a line for each instance: word, id, sense", [("gold.key", key)]).go("Explore")
    assert own.query["word"] == "mouse" and own.cards[0][0] == "mine" and "gold has 2" in own.text


def test_older_forms_do_not_come_back(own):
    own.set("Forms that matched", ["mouse"])
    older = own.query
    own.go("Explore").open("senses").fill("Name", "mine").press("Save")
    own.go("Corpus").set("Forms that matched", ["mouse", "rat"])
    saved = stored().targets["mouse"]
    assert saved.add_forms == ("rat",)
    assert "older forms" in own.back_to(older).text and own.query["add_forms"] == "rat"
    assert own.back_to({"corpus": older["corpus"], "word": "mouse"}).query["add_forms"] == "rat"
    own.go("Explore").type_word("the").press("Workspace").press("Open")
    assert (own.query["word"], own.query["add_forms"], stored().targets["mouse"]) == ("mouse", "rat", saved)


def test_forms_in_the_samples_last_for_the_visit(visit):
    visitor = visit("Corpus", word="mouse").set("Forms that matched", ["mouse"])
    assert visitor.set("Word", "bank").set("Word", "mouse").query["drop_forms"] == "mice"


def test_uploaded_splits_stay(visit, bank_file):
    lines = induce(bank_file, preset="hermit").gold_key().to_text().splitlines(keepends=True)
    files = [("mapping.1.key", "".join(lines[31:])), ("test.1.key", "".join(lines[:31]))]
    visitor = visit("Compare", view="table", words="one", presets="")
    visitor.upload("Official splits for supervised recall", files)
    for again in (visitor.go("Corpus").go("Compare"), visitor.copy()):
        assert "on the loaded splits" in again.text
    assert "Unofficial" in visitor.press("Forget the uploaded splits").text


def test_an_uploaded_table_of_counts_stays(visit):
    rows = [f"{word},{at // 3}{end},40" for at, word in enumerate("abcdef") for end in "xy"]
    visitor = visit("Committees", word="a").set("Committees from", "A table of counts")
    visitor.upload("Counts", [("mine.csv", "\n".join(["word,feature,count", *rows]))])
    for again in (visitor.go("Corpus").copy().go("Committees"), visitor.go("Committees").copy()):
        assert "In use: mine.csv" in again.text and "a: 1 sense" in again.text


def test_the_key_chosen_in_errors_stays(visit, bank_file):
    key = induce(bank_file, preset="hermit").to_key().to_text()
    visitor = visit("Errors", word="bank").upload("Other systems' keys", [("theirs.key", key)])
    assert visitor.copy().go("Corpus").copy().go("Errors").shown("System") == "theirs.key"


def test_moving_a_line_leaves_the_list_of_its_sense(four):
    listed = four.pick("senses", 2).lines()
    four.pick("lines", listed[0]).open("contexts")
    four.fill("Move 1 context to", four.widget("Move 1 context to").options[0]).press("Move")
    assert four.lines() == listed[1:] and four.data("lines")["picked"] == []


def test_ticks_outlast_sorting_and_turning_pages(four):
    listed = four.pick("senses", 0).lines()
    four.pick("lines", *listed[:2]).set("Order", "doubtful")
    four.app.pagination[0].set_value(2)
    four.run().open("contexts").press("Confirm")
    assert np.flatnonzero(four.inventory.fixed).tolist() == listed[:2]
