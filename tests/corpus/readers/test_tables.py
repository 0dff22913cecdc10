import csv
import datetime
import unicodedata

import pandas
import pytest
from writers import USES, delimited, sketch_engine, sketch_engine_text, table, xlsx

from hermit_core import induce
from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers import read_corpus
from hermit_core.corpus.text.targets import find_contexts


def contexts_in(content, name="t.csv", word="bank", **options):
    return find_contexts(
        read_corpus((name, content if isinstance(content, bytes) else content.encode()), **options), word
    )


TWINS = {
    "byte order mark": lambda grid: delimited(grid).encode("utf-8-sig"),
    "UTF-16": lambda grid: delimited(grid, "\t", "\r\n").encode("utf-16"),
    "Windows-1252": lambda grid: delimited(grid).encode("cp1252"),
    "CRLF": lambda grid: delimited(grid, newline="\r\n").encode(),
    "semicolons": lambda grid: delimited(grid, ";").encode(),
    "Excel's hint": lambda grid: ("sep=;\n" + delimited(grid, ";")).encode(),
    "tabs": lambda grid: delimited(grid, "\t").encode(),
    "header": lambda grid: delimited([[f" {name.upper()} " for name in grid[0]], *grid[1:]]).encode(),
    "empty rows": lambda grid: delimited([[], grid[0], [""] * 5, *grid[1:9], [], *grid[9:], [""] * 5]).encode(),
    "title": lambda grid: delimited([["Text"], ["Uses of bank, from my notes"], [], *grid]).encode(),
    "decomposed": lambda grid: unicodedata.normalize("NFD", delimited(grid)).encode(),
    "xlsx": lambda grid: xlsx([["Notes"]], [["A title"], [], *grid]),
}


@pytest.fixture(scope="module")
def clean(samples):
    with (samples / "bank.csv").open(encoding="utf-8", newline="") as file:
        grid = list(csv.reader(file))
    grid += [["bank", "".join(use), "café", "fiction", "2001"] for use in USES]
    return grid, induce(("t.csv", delimited(grid).encode()), preset="hermit")["bank"]


@pytest.mark.parametrize("twin", TWINS)
def test_a_twin_gives_the_same_senses(clean, twin):
    grid, expected = clean
    senses = induce(("t.xlsx" if twin == "xlsx" else "t.csv", TWINS[twin](grid)), preset="hermit")["bank"]
    assert senses.labels.tolist() == expected.labels.tolist()
    assert senses.contexts.passages.words.tolist() == expected.contexts.passages.words.tolist()
    assert senses.contexts.ids.tolist() == expected.contexts.ids.tolist()
    assert senses.contexts.gold.tolist() == expected.contexts.gold.tolist()


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_offsets_hold_whichever_way_the_accents_were_counted(form):
    uses = [[unicodedata.normalize(form, part) for part in use] for use in USES]
    contexts = contexts_in(unicodedata.normalize("NFD", delimited(table(uses))))
    assert contexts.targets == ["bank", "Bank", "banks", "bank"]


@pytest.mark.parametrize("write", [delimited, xlsx])
def test_labels_stay_text(write):
    grid = [["text", "gold", "genre"], *(["a bank", label, label] for label in ("null", "NA", "01", "1"))]
    contexts = contexts_in(write(grid))
    assert contexts.gold.tolist() == contexts.metadata["genre"].tolist() == ["null", "NA", "01", "1"]


def test_a_dataframe_keeps_its_values_as_they_are_shown():
    days = [datetime.datetime(1990, 5, 1), None]
    frame = pandas.DataFrame({"Sentence": ["a bank", "the bank"], "label": [1, None], "day": days}, index=[7, 7])
    contexts = find_contexts(read_corpus(frame), "bank")
    assert contexts.gold.tolist() == ["1", ""]
    assert contexts.metadata["day"].tolist() == ["1990-05-01", ""]
    assert contexts.ids.tolist() == ["row.1", "row.2"]


def test_two_offset_columns_pick_the_second_of_two_uses():
    contexts = contexts_in("word,text,start,end\nbank,a bank by the bank,14,18\n")
    assert contexts.parts(0) == ("a bank by the ", "bank", "")


def test_inexact_ends_are_mended():
    rows = ["12-12,2-6\tу замков были рвы", "0-6\tзамок , ров"]
    contexts = contexts_in("word\tpositions\tcontext\n" + "".join(f"замок\t{row}\n" for row in rows), word="замок")
    assert contexts.targets == ["замков", "замок"]


def test_a_word_in_another_letter_case_is_the_same_word_but_a_lemma_is_not():
    rows = b",text\nEssen,a\nessen,b\nessen,c\n"
    assert read_corpus(("t.csv", b"word" + rows)).words == {"essen": 3}
    assert read_corpus(("t.csv", b"lemma" + rows)).words == {"Essen": 1, "essen": 2}


@pytest.mark.parametrize("offsets", ["40:44", "0:4", "1:2", "6:8"])
def test_offsets_that_miss_are_listed_and_the_word_is_looked_for(offsets):
    corpus = read_corpus(("t.csv", f"word,text,offsets\nbank,the bank,{offsets}\n".encode()))
    assert find_contexts(corpus, "bank").targets == ["bank"]
    assert "offsets of t.1" in corpus.report.notes()[0]


def test_a_quote_in_unquoted_tabs_is_text():
    contexts = contexts_in('word\ttext\nbank\t"Stop, said the bank\nbank\tthe "bank" again\n')
    assert ["".join(contexts.parts(row)) for row in (0, 1)] == ['"Stop, said the bank', 'the "bank" again']


def test_rows_without_text_are_listed():
    corpus = read_corpus(("t.csv", b"word,text\nbank,a bank\nbank, \n,\nword,text\n"))
    assert corpus.words == {"bank": 1}
    assert sorted(map(str, corpus.report.skipped)) == [
        "t.csv, line 3 has no text.",
        "t.csv, line 5 repeats the header.",
    ]


@pytest.mark.parametrize("header", ["nr,Beleg\n", ""])
def test_the_only_wordy_column_is_the_text(header):
    assert len(contexts_in(header + "1,we sat on the bank\n2,the bank was shut today\n")) == 2


def test_an_unclear_text_column_is_settled_by_choosing():
    content = "english,french\nwe sat on the bank,assis sur la rive\n"
    with pytest.raises(HermitError, match=r"--text-column.*english, french"):
        contexts_in(content)
    assert contexts_in(content, text_column="English").metadata["french"].tolist() == ["assis sur la rive"]


def test_a_role_can_be_taken_away_and_a_mistyped_column_is_an_error():
    content = "text,label\na bank,spam\n"
    assert contexts_in(content, gold_column="").metadata["label"].tolist() == ["spam"]
    with pytest.raises(HermitError, match="no column 'lable'"):
        contexts_in(content, gold_column="lable")


@pytest.mark.parametrize(
    ("row", "message"),
    [('bank,"open\nbank,next', "line 3: a quoted cell"), ("bank,one, two", "line 3: there are 3 cells")],
)
def test_a_broken_row_is_named(row, message):
    with pytest.raises(HermitError, match=message):
        contexts_in(f"word,text\nbank,a bank\n{row}\n")


CONCORDANCES = {
    "csv": lambda uses: delimited(sketch_engine(uses), quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "xlsx": lambda uses: xlsx(sketch_engine(uses)),
    "txt": lambda uses: sketch_engine_text(uses).encode(),
    "bars.txt": lambda uses: sketch_engine_text(uses, "{} | {} | {} | {}").encode(),
    "coll.txt": lambda uses: sketch_engine_text(uses, "{} | {} <coll>{}</coll> {}").encode(),
    "titled.txt": lambda uses: ("My search\n" + sketch_engine_text(uses)).encode(),
    "quoted.txt": lambda uses: delimited(sketch_engine(uses)[:4] + sketch_engine(uses)[5:], "\t").encode(),
    "headless.csv": lambda uses: delimited(sketch_engine(uses)[:4] + sketch_engine(uses)[5:]).encode(),
    "bare.txt": lambda uses: delimited(sketch_engine(uses)[5:], "\t", quoting=csv.QUOTE_NONE, quotechar=None).encode(),
}


@pytest.mark.parametrize("kind", CONCORDANCES)
def test_sketch_engine_exports_are_one_word(kind):
    uses = [*USES[:3], (USES[3][0], "bank/NN", USES[3][2]), USES[0]]
    corpus = read_corpus((f"concordance.{kind}", CONCORDANCES[kind](uses)))
    contexts = find_contexts(corpus, "bank")
    assert corpus.words == {"bank": 5}
    assert [contexts.parts(row) for row in range(5)] == [*USES, USES[0]]
    assert next(iter(contexts.metadata.values())).tolist() == [f"doc#{n}" for n in range(5)]
    assert contexts.metadata["repeated"].tolist() == ["no", "no", "no", "no", "yes"]
    assert "repeat an earlier one" in corpus.report.remarks()[0]


def test_antconc_with_tags_on_every_word():
    content = "File\tLeft Context\tHit\tRight Context\na.txt\ton_IN the_DT\tbanks_NNS\tof_IN it_PRP\n"
    contexts = contexts_in(content, "results.txt")
    assert contexts.parts(0) == ("on the ", "banks", " of it")
    assert (contexts.metadata["File"][0], contexts.metadata["pos"][0]) == ("a.txt", "NNS")


def test_an_export_can_be_read_back(tmp_path, clean):
    induce(("t.csv", delimited(clean[0]).encode()), preset="hermit").write(tmp_path / "out.csv")
    contexts = find_contexts(read_corpus(tmp_path / "out.csv"), "bank")
    assert contexts.ids.tolist() == clean[1].contexts.ids.tolist()
    assert contexts.gold.tolist() == clean[1].contexts.gold.tolist()


ANSWERS = "".join(f"{n},We sat on the bank all day.,x{n}\n" for n in range(3))


TITLES = ["Collected in May, by hand, at home\n", "Details,,Values\n", "In context, every word, sentence and text.\n"]


@pytest.mark.parametrize("title", ["", *TITLES])
def test_a_long_heading_is_a_header_and_prose_is_not(title):
    contexts = contexts_in(f"{title}Nr,Write a sentence with bank,Your own code name\n{ANSWERS}")
    assert (len(contexts), list(contexts.metadata)) == (3, ["Nr", "Your own code name", "file"])


def test_the_header_row_can_be_chosen():
    assert len(contexts_in(ANSWERS)) == 3
    assert len(contexts_in(ANSWERS, header_row=2)) == 1
    assert len(contexts_in(f"Nr,Write a sentence with bank,Code\n{ANSWERS}", header_row=0)) == 4
    with pytest.raises(HermitError, match="no line 9"):
        contexts_in(ANSWERS, header_row=9)


def test_a_column_can_be_chosen_by_its_place():
    assert len(contexts_in(f"Nr,Write a sentence with bank,Code\n{ANSWERS}", text_column="column 2")) == 3


def test_prose_that_names_columns_is_prose():
    text = "We weighed each word, sentence, text, and bank.\nThen, at last, slowly, the bank shut.\n"
    assert read_corpus(("a.txt", text.encode())).report.files[0].format == "text"


def test_a_word_is_the_same_however_it_was_pasted():
    words = ["счёт", "счет", "Счёт.", "сч\u200bёт", "“счёт”"]
    assert read_corpus(pandas.DataFrame({"word": words, "text": "мой счёт"})).words == {"счёт": 5}
