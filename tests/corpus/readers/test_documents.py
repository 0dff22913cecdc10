import textwrap

import numpy as np
import pytest
from documents import docx, epub, html, pdf, tei
from writers import zipped

from hermit_core import HermitError, read_corpus
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.readers import limits
from hermit_core.corpus.text.targets import find_contexts


def read(name, content, **options):
    return read_corpus((name, content if isinstance(content, bytes) else content.encode()), **options)


def texts(corpus):
    return [batch.passages.read(row) for batch in corpus.batches for row in range(len(batch))]


def metadata(corpus, word="bank"):
    return {name: column[0] for name, column in find_contexts(corpus, word).metadata.items() if name != "file"}


def test_a_web_page_is_its_visible_text():
    page = """<html><head><title>Banks &amp; rivers</title><meta name=date content="2004-06-01T10:00">
    <style>bank{}</style><body>
    <nav><a>bank</a></nav><script>bank()</script><h1>Ufer</h1><p>Die <b>B</b>ank<span class=pagenum>[12]</span>
    steht<br>hier.<br><br>Zwei&shy;ter<!-- bank --> Teil<p>Ende<table><tr><td>a<td>b</table><pre>x\ny\n\nz</pre>"""
    corpus = read("page", page)
    assert texts(corpus) == ["Ufer", "Die Bank steht hier.", "Zwei\xadter Teil", "Ende", "a", "b", "x y", "z"]
    assert metadata(corpus) == {"title": "Banks & rivers", "date": "2004-06-01", "year": "2004"}


def test_a_page_of_unclosed_tags_loses_nothing():
    assert len(find_contexts(read("a.html", "<html>" + "<div><font>a bank " * 3000), "bank")) == 3000


def test_a_word_document_has_its_tables_and_accepted_changes():
    run = "<w:r><w:t xml:space='preserve'>{}</w:t></w:r>".format
    changed = f"<w:p>{run('a ba')}<w:del><w:r><w:delText>x</w:delText></w:r></w:del><w:ins>{run('nk')}</w:ins></w:p>"
    data = docx(["The bank."], f"{changed}<w:tbl><w:tr><w:tc><w:p>{run('cell')}</w:p></w:tc></w:tr></w:tbl>")
    assert texts(read("a.docx", data)) == ["The bank.", "a bank", "cell"]
    assert metadata(read("a.docx", data)) == {"author": "Ann", "date": "2019-03-04", "year": "2019"}
    assert metadata(read("letter 1871.docx", data))["year"] == "1871"
    assert texts(read("in.zip", zipped({"a.docx": data, "b.epub": epub(["Two."])})))[-2:] == ["cell", "Two."]


def test_a_book_is_read_in_the_order_of_its_spine():
    corpus = read("a.epub", epub(["One bank.", "Two."]))
    assert texts(corpus) == ["One bank.", "Two."]
    assert metadata(corpus) == {"title": "Banks", "date": "1899-05", "year": "1899"}
    with pytest.raises(HermitError, match="DRM"):
        read("a.epub", epub(["x"], {"META-INF/encryption.xml": '<CipherReference URI="book/c%200.xhtml"/>'}))


def test_a_pdf_has_whole_words_and_no_running_heads():
    bodies = ("new", "old", "first", "last")
    pages = [
        [
            "A history of government",
            f"The {body} committee heard for a long while that the govern-",
            f"ment had spent all of the {body} money on roads and on the",
            f"bridges of the {body} town.",
            str(number),
        ]
        for number, body in enumerate(bodies, 1)
    ]
    corpus = read("a.pdf", pdf(pages))
    assert len(find_contexts(corpus, "government")) == len(texts(corpus)) == 4
    assert texts(corpus)[0].endswith("roads and on the bridges of the new town.")
    with pytest.raises(HermitError, match=r"a\.pdf has no text layer"):
        read("a.pdf", pdf([[]]))


@pytest.mark.parametrize(("name", "write"), [("a.docx", docx), ("a.epub", epub), ("a.pdf", lambda text: pdf([text]))])
def test_an_uploaded_document_is_held_to_the_limits(monkeypatch, tmp_path, name, write):
    data = write(["the bank lends"] * 100)
    monkeypatch.setattr(limits, "UNPACKED", 1000)
    with pytest.raises(HermitError, match="more than 2 GB"):
        read(name, data)
    (tmp_path / name).write_bytes(data)
    assert read_corpus(tmp_path / name).tokens == 300


def test_a_word_document_has_a_limit_of_its_own(monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT", 1000)
    with pytest.raises(HermitError, match="50 MB"):
        read("a.docx", docx(["the bank lends"] * 100))


def test_tei_as_editors_write_it():
    header = '<publicationStmt><date>2020</date></publicationStmt><sourceDesc><date when="1782-01-13"/></sourceDesc>'
    body = """<sp who="#karl"><speaker>Karl</speaker><p>Die Re-
      <lb break="no"/>gierung<note>Eine Note.</note> <fw>12 Kopf</fw>ist <choice> <sic>alt</sic> <corr>neu</corr>
      </choice>&mdash;<hi>sehr</hi>.</p></sp><lg><l>Eine Zeile</l><l>und noch eine</l></lg>"""
    corpus = read("a.xml", tei(body, header))
    assert texts(corpus) == ["Eine Note.", "Die Regierung ist neu—sehr.", "Eine Zeile und noch eine"]
    assert metadata(corpus, "Regierung") == {
        "title": "On the bank",
        "date": "1782-01-13",
        "year": "1782",
        "who": "karl",
    }


def test_tei_keeps_its_own_words():
    words = '<w lemma="le" pos="DET" join="right">L’</w><w lemma="œil" msd="UPosTag=NOUN|x">œil</w>\n'
    words += '<w lemma="œil" pos="X">yeux</w><w lemma="bleu">bleus</w><pc>.</pc>'
    corpus = read("a.xml", tei(f"<head>Sans balises</head><p><s>{words}</s></p>"))
    assert texts(corpus) == ["Sans balises", "L’œil yeux bleus."]
    assert find_contexts(corpus, "œil").targets == ["œil", "yeux"]
    assert find_contexts(corpus, Target("œil", pos="NOUN")).targets == ["œil"]


def test_each_text_of_a_tei_corpus_has_its_own_header():
    parts = (tei("<p>a bank</p>", f"<sourceDesc><date>{year}</date></sourceDesc>")[22:] for year in (1801, 1901))
    contexts = find_contexts(read("a.xml", f"<teiCorpus>{''.join(parts)}</teiCorpus>"), "bank")
    assert contexts.metadata["year"].tolist() == ["1801", "1901"]


def test_tei_loads_no_external_entity(tmp_path):
    (tmp_path / "private.txt").write_text("hidden")
    doctype = f'<!DOCTYPE TEI [<!ENTITY outside SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    with pytest.raises(HermitError, match="not well-formed"):
        read("a.xml", doctype + tei("<p>bank &outside;</p>")[22:])


BOOK = [
    "The Project Gutenberg eBook of Work",
    "Title: Work",
    "*** START OF THE PROJECT GUTENBERG EBOOK WORK ***",
    "Produced by volunteers who work for nothing",
    "She set to work.",
    "End of Project Gutenberg's Work",
    "*** END OF THE PROJECT GUTENBERG EBOOK WORK ***",
    "You may copy this work. Subscribe to hear about new eBooks.",
]


@pytest.mark.parametrize("write", ["\n\n".join, html, epub, docx])
def test_project_gutenbergs_header_and_licence_are_left_out(write):
    corpus = read("book", write(BOOK))
    assert texts(corpus) == ["She set to work."]
    assert "licence are left out" in corpus.report.notes()[0]
    assert find_contexts(corpus, "work").ids.tolist() == ["book:9:11"]


def test_books_that_were_joined_keep_all_their_text():
    corpus = read("books", "\n\n".join([*BOOK, "My own work.", *BOOK]))
    assert texts(corpus) == ["She set to work.", "My own work.", "She set to work."]


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("1790_washington.txt", "1790"),
        ("news-2020-03-15.txt", "2020-03-15"),
        ("19900129a8.txt", "1990-01-29"),
        ("novels/1850/emma.txt", "1850"),
        ("data-2010/104184115.txt", None),
        ("page1024.txt", None),
    ],
)
def test_a_date_in_a_name_is_metadata(name, date):
    assert metadata(read(name, "a bank")) == ({"date": date, "year": date[:4]} if date else {})


def test_a_header_of_fields_is_metadata_but_a_dialogue_is_not():
    corpus = read("a.txt", "Title: The bank\nDate: 12.05.1990\n\nA bank.")
    assert (texts(corpus), metadata(corpus)["date"]) == (["A bank."], "1990-05-12")
    assert len(find_contexts(read("a.txt", "Ann: The bank.\nBob: Which bank?\n\nThat bank."), "bank")) == 3


def test_long_lines_are_not_wrapped_text():
    assert len(texts(read("a.txt", "\n".join([("the river bank and " * 50)[:800]] * 9)))) == 9


def test_the_same_text_gives_the_same_contexts_however_it_is_given():
    random = np.random.default_rng(0)
    words = ["the", "bank", "savings-bank", "well-read", "of", "money.", "people", "self-government."]
    documents = [" ".join(random.choice(words, size)) + " end." for size in (300, 30_000, 900)]
    wrapped = [textwrap.fill(text, 72) for text in documents]

    def windows(inputs):
        contexts = find_contexts(read_corpus(inputs, language="en"), "bank")
        found = contexts.windows(20)
        return found.bounds.tolist(), contexts.passages.words[found.tokens].tolist()

    expected = windows([(f"{n}.txt", text.encode()) for n, text in enumerate(documents)])
    assert windows(documents) == expected
    assert windows(wrapped) == expected
    assert windows(("all.txt", "\n".join(documents).encode())) == expected
    assert windows(("all.txt", "\n\n".join(wrapped).encode())) == expected


def test_only_a_licence_is_skipped_as_one():
    names = ["license_plates.txt", "citation_analysis.txt", "LICENSE", "LICENSE-MIT.txt", "README_en.md"]
    corpus = read("a.zip", zipped(dict.fromkeys(names, "a bank")))
    assert sorted(file.name for file in corpus.report.files if file.format) == sorted(names[:2])
