"""A control shows what is in use."""

import re

import pytest

from hermit_core import induce
from hermit_core.senses.vectors.contextual import model_folder


def test_the_sidebar_is_drawn_at_the_settings_on_every_page(visit):
    visitor = visit(word="plant", window=5, threshold=0.05, max_senses=7)
    for page in ("Errors", "Compare", "Explore"):
        visitor.go(page)
        labels = "Corpus", "Word", "Preset", "Window", "Threshold", "Most senses"
        assert [visitor.shown(label) for label in labels] == ["Sample words", "plant", "weighted", "±5", "0.05", "7"]


@pytest.mark.parametrize("word", ["charge", "bnak"])
def test_a_slider_whose_stops_change_is_replaced_at_its_value(visit, word):
    visitor = visit(word="bank", window=15)
    before = visitor.widget("Window")
    visitor.type_word(word)
    assert visitor.shown("Window").split()[0] == "±15" and visitor.query["window"] == "15"
    assert visitor.widget("Window").options != before.options and visitor.widget("Window").id != before.id


def test_a_slider_that_the_visitor_moves_is_not_replaced(visit):
    visitor = visit()
    before = visitor.widget("Threshold").id
    assert visitor.set("Threshold", 0.3).set("Threshold", 0.4).widget("Threshold").id == before


def test_the_senses_menu_stays_on_its_sense(four):
    four.open("senses").set("Sense", four.widget("Sense").options[2]).fill("Name", "mine").press("Split in two")
    assert four.shown("Sense") == "3 mine"
    four.fill("Merge it with", [four.widget("Sense").options[1]]).press("Merge")
    assert four.shown("Sense") == "2 mine"
    assert four.press("Undo").shown("Sense") == "3 mine"


def test_the_pair_of_runs_stays(visit):
    visitor = visit("Compare", view="two-runs", words="one", window=3)
    pair = visitor.shown("From"), visitor.shown("To")
    assert pair == ("hermit", "Current settings")
    visitor.press("Pin this run").set("Preset", "hermit").set("View", "figure-1").set("View", "two-runs")
    assert (visitor.shown("From"), visitor.shown("To")) == pair


def test_against_hermit_has_the_committees_of_the_page(visit):
    for word in ("plant", "plant.v"):
        visitor = visit("Committees", word=word)
        firsts = re.findall(r"<bdi>\d+  (\w+)", "".join(node.proto.body for node in visitor.app.html))
        assert re.findall(r"CBC \d+: (\w+)", visitor.tab("tab", "Against HERMIT").text) == firsts != []
    assert "committee of plant.v" in visitor.text and visitor.query["word"] == "plant"


def test_against_hermit_uses_an_uploaded_table(visit):
    groups = {"leaf": ("plant", "fern", "moss"), "water": ("car", "bus", "van")}
    rows = [f"{word},{feature} {end},40" for feature, words in groups.items() for word in words for end in ("__", "x")]
    visitor = visit("Committees", word="plant", counts="A table of counts", tab="Against HERMIT")
    visitor.upload("Counts", [("mine.csv", "\n".join(["word,feature,count", *rows]))])
    assert re.search("CBC 1: (fern, moss|moss, fern)", visitor.text)


def test_a_cell_of_all_words_says_that_it_opens_one(visit):
    visitor = visit("Compare", word="draw", words="all", windows=3, thresholds=0.1)
    assert "open “draw” alone" in visitor.text
    visitor.click_plot("heatmap-ari", [3, 0.1])
    assert (visitor.page, visitor.query["window"], visitor.query["threshold"]) == ("Explore", "3", "0.1")
    assert "scores of “draw” alone. The sweep showed those of 6 words" in visitor.text


def test_a_similar_word_leaves_the_other_pages_on_theirs(visit):
    visitor = visit("Committees", word="plant")
    row = re.search(r'data-pick="(\d+)"><td><bdi>factory', visitor.data("similar")["html"])[1]
    assert "factory.n" in visitor.pick("similar", row).text and visitor.widget("Word").value == "factory"
    assert visitor.go("Explore").shown("Word") == "plant"
    assert visitor.set("Word", "bank").go("Committees").widget("Word").value == "bank"


def test_a_preset_that_is_not_installed_leaves_the_page_as_it_was(visit, monkeypatch):
    monkeypatch.setattr(model_folder, "find_spec", lambda name: None)
    visitor = visit(window=4)
    before = visitor.query, visitor.cards
    visitor.set("Preset", "contextual")
    assert 'pip install ".[neural]"' in visitor.text
    assert (visitor.query, visitor.cards, visitor.shown("Preset")) == (*before, "weighted")
    visitor = visit("Compare", view="two-runs", words="one").set("From", "contextual")
    assert "neural extra" in visitor.text and visitor.shown("From") == "hermit"


def test_any_column_can_be_shown_and_the_one_that_colours_is(visit):
    rows = [f"bank,the bank {row} is here,{row % 2}a,{row % 2}b,{row % 2}c,{row % 2}d,{row % 2}e" for row in range(8)]
    visitor = visit("Corpus").upload("Files or an archive", [("t.csv", "\n".join(["word,text,a,b,c,d,Marks", *rows]))])

    def header():
        return re.findall("<th>(.*?)</th>", visitor.data("lines")["html"])[3:]

    visitor.go("Explore").set("Colour", "by:d")
    assert header() == ["a", "b", "c", "d"]
    visitor.set("Show in the table", ["Marks", "id"])
    assert header() == ["Marks", "id"]


def test_a_keys_labels_are_not_called_sense_twice(visit, bank_file):
    lines = induce(bank_file, preset="hermit").to_key().to_text().splitlines()
    key = "\n".join(f"{line.rpartition(' ')[0]} sense.{line.rpartition('.')[2]}" for line in lines)
    visitor = visit("Errors", word="bank").upload("Other systems' keys", [("theirs.key", key)])
    assert "in sense 1" in visitor.text and "sense." not in visitor.text.lower().replace("gold sense.", "")
