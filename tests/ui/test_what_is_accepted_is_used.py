"""Nothing is accepted, and then ignored or misreported."""

import io

import pytest
import xlsxwriter

from hermit_core import induce, read_corpus
from hermit_core.inventory.workspace.store import Store

GOLD = "A key with a line for each instance: word, id, sense"
PAIRS = "english,french\n" + "we saw a mouse on the bank,une souris sur la rive\n" * 6


def ids_of(text):
    return induce(read_corpus(("ch1.txt", text.encode())), "mouse", preset="hermit")["mouse"].contexts.ids.tolist()


def test_a_key_that_answers_nothing_is_refused_with_the_ids_that_it_needs(own, mouse_text):
    own.upload(GOLD, [("gold.key", "mouse mouse.1 animal\nmouse mouse.2 device")])
    assert "gold.key was not added, because it answers no context" in own.text
    assert f"the corpus with “mouse {ids_of(mouse_text)[0]}”" in own.text
    assert ids_of(mouse_text)[1] in own.data("corpus-lines")["html"]
    assert [file.name for file in Store().workspace().corpora.all()[0].files] == ["ch1.txt"]


def test_such_a_key_in_a_new_corpus_is_reported_on_both_pages(visit, mouse_text):
    files = [("ch1.txt", mouse_text), ("gold.key", "mouse mouse.1 animal")]
    visitor = visit("Corpus").upload("Files or an archive", files).type_word("mouse")
    assert "The gold key answers 0 of the" in visitor.text
    assert f"would begin “mouse {ids_of(mouse_text)[0]}”" in visitor.go("Explore").text


@pytest.mark.parametrize("name", ["revised.key", "first.key"])
def test_a_revised_key_is_the_one_in_use(own, mouse_text, name):
    for file, senses in (("first.key", 2), (name, 3)):
        key = "\n".join(f"mouse {id_} sense{row % senses}" for row, id_ in enumerate(ids_of(mouse_text)))
        own.upload(GOLD, [(file, key)])
    assert "The later key's answer is used" in own.text and "gold has 3" in own.go("Explore").text


def choose_text(visitor, column):
    assert "Choose one" in visitor.text
    return visitor.fill("Text column", column).press("Read again")


def test_training_text_and_more_text_get_columns_of_their_own(visit):
    visitor = choose_text(visit("Corpus").upload("Files or an archive", [("a.csv", PAIRS)]), "english")
    other = PAIRS.replace("english,french", "eins,zwei")
    choose_text(visitor.upload("Unlabelled text that the senses are learnt from", [("b.csv", other)]), "eins")
    assert "Training text: 42 tokens" in visitor.text
    choose_text(visitor.upload("More files of the same corpus", [("c.csv", other)]), "eins")
    assert "12 contexts of mouse" in visitor.copy().type_word("mouse").text


def test_pasted_cells_get_a_choice_of_columns(visit):
    visitor = visit("Corpus").fill("Text", PAIRS.replace(",", "\t")).press("Read the text")
    assert "6 contexts of mouse" in choose_text(visitor, "english").type_word("mouse").text


def test_a_second_sheet_gets_a_choice_of_columns(visit):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        for name, text in (("one", "text\n" + "a mouse ran up the clock\n" * 2), ("two", PAIRS)):
            sheet = book.add_worksheet(name)
            for number, line in enumerate(text.splitlines()):
                sheet.write_row(number, 0, line.split(","))
    visitor = visit("Corpus").upload("Files or an archive", [("book.xlsx", stream.getvalue())]).type_word("mouse")
    assert "2 contexts of mouse" in visitor.text
    assert "6 contexts of mouse" in choose_text(visitor.fill("Sheet", "two").press("Read again"), "english").text


def test_with_every_form_dropped_the_word_is_not_said_to_be_absent(own):
    for visitor in (own.set("Forms that matched", []), own.copy().go("Explore")):
        assert "none is left after the dropped forms" in visitor.text and "does not occur" not in visitor.text


def test_with_every_context_confirmed_the_page_does_not_ask_for_a_key(visit):
    visitor = visit(word="bank", max_senses=1).pick("senses", 0).open("contexts").press("Confirm")
    assert "Every context with a gold sense is fixed" in visitor.text and "Add a key" not in visitor.text


def test_a_preview_cannot_be_downloaded(four):
    four.open("senses").fill("Name", "mine").press("Save").open(None).tab("panel", "Download")
    assert b"1. <bdi>mine" in four.downloads["Report"]()
    assert "Adopt or discard" in four.set("Most senses", 2).text and not four.downloads


def test_a_report_scores_the_senses_that_it_shows(four):
    four.pick("lines", 0, 1).open("contexts").fill("Or to a new sense", "mine").press("Create")
    four.pick("lines", 2, 3).open("contexts").press("Confirm").open("inventory").tab("panel", "Download")
    report = four.downloads["Report"]()
    assert "The uncorrected run" in four.set("Use my corrections as gold", True).text
    assert four.downloads["Report"]() == report and b"gold senses of 151 contexts" in report


def test_the_reason_against_an_excel_file_is_shown(visit):
    table = f"word,text,remark\nbank,the river bank,{'x' * 33_000}\nbank,a bank loan,short\n"
    visitor = visit("Corpus").upload("Files or an archive", [("t.csv", table)]).go("Explore").tab("panel", "Download")
    assert "32,767 characters a cell. Use CSV" in visitor.text
    assert visitor.downloads["Excel"] is None and visitor.downloads["CSV"]
