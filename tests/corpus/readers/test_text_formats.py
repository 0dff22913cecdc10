import textwrap

import numpy as np
import pytest
from writers import USES, conllu, semeval_2010, semeval_2013, upload

from hermit_core.base.errors import HermitError
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.readers import open_file, plain, read_corpus, senseval
from hermit_core.corpus.text.language import language_code
from hermit_core.corpus.text.suggestions import suggest_words
from hermit_core.corpus.text.targets import find_contexts

PROSE = " ".join(map("".join, USES))


def read(text, name="t.txt", **options):
    return read_corpus((name, text.encode()), **options)


def passages(corpus):
    return [(name, batch.passages.read(row)) for batch in corpus.batches for row, name in enumerate(batch.ids)]


def tokens(corpus):
    text = corpus.batches[0].passages
    return text.spell(np.arange(len(text.words)))


def test_wrapped_lines_are_one_paragraph():
    wrapped = textwrap.fill(PROSE, 50)
    assert passages(read(f"{wrapped}\r\n \r\nThe end.")) == [("t.txt:1", wrapped), ("t.txt:7", "The end.")]


@pytest.mark.parametrize("lines", [["".join(use) for use in USES], ["the river bank", "the bank lends"]])
def test_sentences_on_their_own_lines_stay_apart(lines):
    assert [text for _, text in passages(read("\n".join(lines)))] == lines
    assert len(passages(read("\n".join(lines), layout="paragraphs"))) == 1


@pytest.mark.parametrize("layout", ["lines", "paragraphs"])
def test_pieces_do_not_show(monkeypatch, layout):
    text = "\n\n".join([textwrap.fill(PROSE, 50)] * 30)
    whole = passages(read(text, layout=layout))
    monkeypatch.setattr(plain, "BATCH", 700)
    assert passages(read(text, layout=layout)) == whole


def test_one_endless_line_loses_no_use():
    contexts = find_contexts(read("by the bank of a river " * 200_000), "bank")
    assert len(contexts) == len(set(contexts.ids)) == 200_000


@pytest.mark.parametrize(
    "text", ["=1+1 <b> $5 and $6 ![](x) \x1b[31m bank", "a \x01\x02 bank", '<b>café</b> <meta charset="koi8-r"> bank']
)
def test_utf8_is_always_text(text):
    assert passages(read(text)) == [("t.txt:1", text)]


@pytest.mark.parametrize(
    ("language", "text", "word", "targets"),
    [
        ("en", "We met at the café, and not at the cafe that you like.", "café", ["café"]),
        ("en", "Planes take off, and one took off late. Take it off.", "take off", ["take off", "took off"]),
        ("en", "The bank stands on the bank.", "bank", ["bank", "bank"]),
        ("de", "Das Schloss ist alt, aber die Schlösser am Rhein sind älter.", "Schloss", ["Schloss", "Schlösser"]),
        ("hi", "यह किताब बहुत अच्छी है और मैं इसे रोज़ पढ़ता हूँ।", "किताब", ["किताब"]),
        ("zh", "这种病毒传播很快，医生正在研究病毒的来源。", "病毒", ["病毒", "病毒"]),
        ("he", "הוא קרא ספר חדש בבית שלו אתמול בערב.", "ספר", ["ספר"]),
    ],
)
def test_languages(language, text, word, targets):
    corpus = read(text)
    assert corpus.language == language
    assert find_contexts(corpus, word).targets == targets


def test_a_language_is_named_in_any_usual_way():
    assert {language_code(name) for name in ("de", "DE", "de-AT", "German")} == {"de"}
    with pytest.raises(HermitError, match="such as en"):
        read("text", language="Germn")


def test_a_word_with_two_topics_is_suggested_first():
    random = np.random.default_rng(0)
    topics = ["river water fish boat mud reed", "money loan cash debt fee cheque"]
    lines = [" ".join(random.choice(topics[n % 2].split(), 4)) + " the bank" * (n % 3 == 0) for n in range(600)]
    first, *others = suggest_words(read("\n".join(lines), language="en", layout="lines"))
    assert first.word == "bank"
    assert {tuple(set(side) <= set(topic.split()) for topic in topics) for side in first.sides} == {(1, 0), (0, 1)}
    assert "the" not in [other.word for other in others]
    assert suggest_words(read("the of and")) == []


def test_semeval_2010_has_brackets_and_a_target_sentence():
    body = "A bank -LRB- one -RRB- in 1990<TargetSentence>The bank shut</TargetSentence>today"
    contexts = find_contexts(read(f"<bank.n.test><bank.n.7>{body}</bank.n.7></bank.n.test>"), "bank")
    assert (contexts.word, contexts.ids[0]) == ("bank.n", "bank.n.7")
    assert contexts.parts(0) == ("A bank ( one ) in 1990 The ", "bank", " shut today")


@pytest.mark.parametrize("write", [semeval_2010, semeval_2013])
def test_large_xml_is_streamed_to_the_same_result(monkeypatch, write):
    text = write(USES * 100)
    whole = passages(read(text))
    monkeypatch.setattr(open_file, "HEAD", 0)
    monkeypatch.setattr("hermit_core.corpus.readers.semeval.BATCH", 3000)
    streamed = read(text)
    assert len(streamed.batches) > 5
    assert passages(streamed) == whole


def test_xml_loads_no_external_entity(tmp_path):
    (tmp_path / "private.txt").write_text("hidden")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    with pytest.raises(HermitError, match="not well-formed") as error:
        read(f"{doctype}<bank.n.test><bank.n.1>bank &e;</bank.n.1></bank.n.test>")
    assert "hidden" not in str(error.value)


def test_senseval_as_it_is_really_written():
    data = (
        b"<?xml version='1.0' encoding='iso-8859-1'?><!DOCTYPE corpus SYSTEM 'lexical-sample.dtd'><corpus>"
        b'<lexelt item="art.n"><instance id="art.1" docsrc="x"><answer senseid="a"/><answer senseid="b"/>'
        b"<context>\n&bquo;Caf\xe9&equo; &odd; R & D <head>Art</head>is long\n</context></instance></lexelt></corpus>"
    )
    corpus = read_corpus(("art.xml", data))
    contexts = find_contexts(corpus, "art")
    assert contexts.parts(0) == ("“Café” &odd; R & D ", "Art", "is long")
    assert tokens(corpus)[-3:] == ["art", "is", "long"]
    assert (contexts.gold[0], contexts.metadata["docsrc"][0]) == ({"a": 1.0, "b": 1.0}, "x")


def test_senseval_across_pieces_and_cut_short(monkeypatch):
    name, data = upload("senseval.xml")
    whole = passages(read_corpus((name, data)))
    monkeypatch.setattr(senseval, "BATCH", 7)
    assert passages(read_corpus((name, data))) == whole
    with pytest.raises(HermitError, match=r"instance bank\.4 has no end"):
        read_corpus((name, data[:-50]))


def test_conllu_has_ranges_empty_nodes_and_its_own_lemmas():
    rows = [
        "1 Élan Élan PROPN _ _ 4 nsubj _ _",
        "2-3 didn't _ _ _ _ _ _ _ _",
        "2 did do AUX _ _ 4 aux _ _",
        "3 n't not PART _ _ 4 advmod _ _",
        "4 saw saw VERB _ _ 0 root _ _",
        "4.1 saw saw VERB _ _ _ _ _ _",
        "5 saws saw NOUN _ _ 4 obj _ SpaceAfter=No",
        "6 . . PUNCT _ _ 4 punct _ _",
    ]
    corpus = read("# newdoc id = d\n" + "\n".join(rows).replace(" ", "\t"), language="en")
    assert passages(corpus) == [("t.txt:2", "Élan didn't saw saws.")]
    assert tokens(corpus) == ["élan", "did", "n't", "saw", "saws"]
    assert corpus.batches[0].passages.tags["head"].tolist() == ["13", "13", "13", "", "13"]
    nouns = find_contexts(corpus, Target("saw", pos="NOUN"))
    assert (nouns.targets, nouns.metadata["document"][0]) == (["saws"], "d")


def test_conllu_sentences_that_run_together_are_refused():
    with pytest.raises(HermitError, match="line 17: expected word 13"):
        read(conllu(USES).replace("\n\n", "\n"))


@pytest.mark.parametrize("line", ["{0}\t{1}\t{2}", "{0}\t{2}\t{1}", "{0}\t{1}\t{2}-x"])
def test_vertical_in_either_column_order(line):
    words = [line.format(*token.split()) for token in ("The DT the", "mice NNS mouse", "ran VVD run", ". SENT .")]
    corpus = read("\n".join(['<doc id="a" year="1990">', "<s>", *words[:3], "<g/>", words[3], "</s>", "</doc>"]))
    contexts = find_contexts(corpus, Target("mouse", pos="NNS"))
    assert contexts.parts(0) == ("The ", "mice", " ran.")
    assert contexts.metadata["year"].tolist() == ["1990"]


def test_treetagger_output_has_no_markup():
    corpus = read("The\tDT\tthe\nbank\tNN\tbank\n.\tSENT\t.\nIt\tPP\tit\nshut\tVVD\tshut\n")
    assert [text for _, text in passages(corpus)] == ["The bank .", "It shut"]
