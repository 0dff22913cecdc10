"""An address is the picture."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermit_core.ui.selection import pack_rows, unpack_rows


def test_an_address_has_the_colours_filter_and_lines(visit):
    visitor = visit(word="bank", threshold=1.0, max_senses=3).set("Window", 2).set("Most senses", 9).set("Window", 6)
    assert "colours" in visitor.query
    assert visitor.copy().picture == visitor.picture
    visitor.set("Column 2", ["news", "fiction"]).set("Colour", "gold").set("Order", "doubtful")
    visitor.click_plot("scatter", *range(0, 155, 2)).pick("lines", visitor.lines()[0])
    assert 0 < len(visitor.lines()) < len(visitor.colours) < 155
    assert visitor.copy().picture == visitor.picture
    assert visitor.pick("senses", 1).tab("panel", "By group or period").set("Group by", "genre").copy().picture == (
        visitor.picture
    )


def test_errors_and_the_lesson_have_addresses(visit):
    errors = visit("Errors", word="plant").pick("errors-table", "row 1")
    errors.pick("errors-lines", errors.lines("errors-lines")[2]).pick("errors-reason", 0)
    lesson = visit("How it works", step=3).pick("lesson-pair", "2 7").set("Window", 2)
    for visitor, names in ((errors, {"part", "line", "rival"}), (lesson, {"lesson_pair", "lesson_window"})):
        assert names < visitor.query.keys() and visitor.copy().picture == visitor.picture
    assert "lesson_pair" not in lesson.go("Corpus").query and "lesson_pair" in lesson.go("How it works").query


def test_a_pinned_run_reaches_a_visitor_who_lacks_it(visit, monkeypatch, tmp_path):
    visitor = visit("Compare", view="two-runs", words="one", window=2).press("Pin this run")
    visitor.set("From", "pinned:preset=weighted&window=2").set("Window", 7)
    monkeypatch.setenv("HERMIT_DATA_DIR", str(tmp_path / "stranger"))
    assert visitor.copy().picture == visitor.picture and visitor.copy().shown("From") == "weighted, window 2 (pinned)"


def test_back_returns_to_the_picture_before(visit):
    visitor = visit(word="bank").set("Threshold", 0.3).pick("senses", 2)
    query, picture = visitor.query, visitor.picture
    visitor.set("Window", 2).set("Word", "draw").back_to(query)
    assert (visitor.query, visitor.picture, visitor.shown("Word")) == (query, picture, "bank")


def test_a_link_that_is_a_click_behind_undoes_nothing(visit):
    visitor = visit(word="bank")
    stale = visitor.query
    visitor.set("Word", "draw").app.query_params = stale
    assert visitor.run().query["word"] == "draw"


def test_a_link_says_when_it_gives_way_to_an_inventory_and_a_preview_has_its_own(visit, four):
    cards = four.open("senses").fill("Name", "mine").press("Save").cards
    other = visit(word="bank", window=2)
    assert "(weighted, window 2) gave way to those of your inventory “bank”" in other.run().text
    assert other.cards == cards and "window" not in other.query
    preview = other.set("Window", 2).copy()
    assert "Preview, not saved" in preview.text and "gave way" not in preview.text


@pytest.mark.parametrize("page", ["Explore", "Errors", "Committees", "How it works"])
def test_nonsense_in_an_address_is_passed_over(visit, page):
    names = "colours sense editing selected ticked line rival page panel colour order columns key tab taken step"
    for text in ("-1", "155.z!", "²"):
        more = {"part": "cell 99 99", "only_genre": '"', "cbc_max_senses": text, "lesson_pair": text}
        assert visit(page, word="plant", **dict.fromkeys(names.split(), text), **more).query["word"] == "plant"


def test_a_selection_too_long_for_an_address_is_named_in_it(visit, monkeypatch):
    monkeypatch.setattr("hermit_core.ui.selection._LONGEST_IN_ADDRESS", 5)
    visitor = visit(word="bank").click_plot("scatter", *range(20, 40))
    assert visitor.query["selected"].startswith("155.h") and visitor.copy().lines() == list(range(20, 40))
    assert "no longer known" in visit(word="bank", selected="155.h0").text


@given(st.lists(st.integers(0, 99_999), min_size=1, max_size=40))
def test_rows_come_back_in_their_order(rows):
    assert unpack_rows(pack_rows(np.array(rows)), 100_000).tolist() == rows
