import pytest
from writers import delimited, lines

from hermit_core import HermitError, read_corpus
from hermit_core.corpus.text.targets import find_contexts, gather

USES = [
    ("Am Abend saßen wir auf der ", "Bank", " vor dem alten Haus"),
    ("Sie hat ihr Geld bei der ", "Bank", " am Markt gut angelegt"),
    ("Im Park stehen viele grüne ", "Bänke", " unter den hohen Bäumen"),
    ("Der Staat musste die großen ", "Banken", " mit viel Geld retten"),
    ("Er ging noch schnell zur ", "Bank", " und holte etwas Geld"),
]


def attributed(attributes):
    def side(text):
        return "".join(f"{word}{attributes.format(word.lower())} " for word in text.split())

    return [(side(left), side(hit).strip(), " " + side(right)) for left, hit, right in USES]


SKETCH_HEADER = 'corpus: preloaded/de\nsubcorpus: -\nsize: 5\nquery: Query:[lemma="Bank"]\n'
EXPORTS = {
    "AntConc 3": lines("{0}\t {1}\t{2}{3}\tbuch.txt", USES).replace("\n", "\r\n"),
    "AntConc 3 without files": lines("{0}\t {1}\t{2}{3}", USES),
    "AntConc 3 without numbers": lines("{1}\t{2}{3}\tbuch.txt", USES),
    "AntConc 3 with delimiters": lines("{0}\t{1}\t{2}\t{3}\tbuch.txt", USES),
    "AntConc 3 in columns": lines("{0}\t{1:>35}{2}{3}\tbuch.txt\t0\t{0}", USES),
    "AntConc 4": lines("a.txt\t{4}\t{5}\t{6}", USES, "File\tLeft Context\tHit\tRight Context\n"),
    "CQP": lines("   {0}17: {1}<{2}>{3}", USES, "#-----\n# Query: DE; [lemma='Bank'];\n#-----\n"),
    "CQP with attributes": lines("{0}17: <text_id a>: <s>{1}<{2}>{3}</s>", attributed("/NN/{}")),
    "CQPweb with a line": lines("{0}\tT1\t{1}<<< {2} >>>{3}", USES, "Number of hit\tText ID\tConcordance line\n"),
    "CQPweb without a header": lines("{0}\tT1\t{1}<<< {2} >>>{3}", USES),
    "CQPweb with tags": lines(
        "{0}\t{4}\t{5}\t{6}", attributed("_NN1"), "Number of hit\tContext before\tQuery item\tContext after\n"
    ),
    "DWDS": lines("{0}\t{4}\t{5}\t{6}", USES, "No.\tContextBefore\tHit\tContextAfter\n"),
    "COSMAS lines": lines("1997\nA97  {1}<B>{2}</>{3}", USES, "COSMAS II-Server\n\nKWIC (unsortiert)\n\n"),
    "COSMAS references first": lines("A97/APR.0000{0} Post, 01.04.1997\n{1}<B>{2}</>{3}\n", USES, "Belege (alle)\n\n"),
    "NoSketch": lines("ab12,DE,1\t     {1}< {2} /|bank| >{3}    \t", USES, "# Corpus: de\n# Hits: 5\n\n"),
    "NoSketch numbered": lines("{0}\tab12,DE\t{1}< {2} >{3}", attributed(" /NN/{}")),
    "Sketch Engine text": lines("doc#{0} | {4} | {5} | {6}", USES, SKETCH_HEADER + "Reference,Left,KWIC,Right\n"),
    "Sketch Engine sentences": lines('"doc#{0}","<s> {1}<coll>{2}</coll>{3} </s>"', USES, "Reference,Sentence\n"),
    "Sketch Engine XML": lines(
        '<line refs="doc#{0}">\n<left>&lt;s&gt; {1}</left>\n<kwic>{2}</kwic>\n<right>{3} </s></right>\n</line>',
        USES,
        '<?xml version="1.0"?>\n<export><header><corpus>de</corpus></header><concordance>\n',
    ),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_every_export_gives_the_same_lines(export):
    corpus = read_corpus(("export.txt", EXPORTS[export].encode()))
    (contexts,) = gather(corpus).values()
    assert contexts.word.lower() == "bank"
    assert [contexts.parts(row) for row in range(len(contexts))] == USES
    assert corpus.report.notes() == []


def test_antconcs_hit_is_the_words_that_all_lines_share():
    uses = [
        (f"and then the {n} planes all", f"{verb} off", f" {n} times in a row")
        for n, verb in enumerate(["take", "took"] * 3)
    ]
    corpus = read_corpus(("a.txt", lines("{0}\t{1} \t{2}{3}\ta.txt", uses).encode()))
    assert find_contexts(corpus, "take off").targets == ["take off", "took off"] * 3


def test_a_named_word_is_looked_for_among_the_hits_only():
    rows = [["Left", "KWIC", "Right"], ["the bank by the", "shore", "x"], ["a", "bank", "y"], ["two", "banks", "z"]]
    corpus = read_corpus(("a.csv", delimited(rows).encode()), language="en")
    assert corpus.words == {"bank etc.": 3}
    assert find_contexts(corpus, "bank").ids.tolist() == ["a.2", "a.3"]
    assert find_contexts(corpus, "two").targets == ["two"]


def test_a_hit_with_a_gap_is_one_target_without_its_punctuation():
    text = 'Belege (x)\n\nJa: <B>"Ein</> Übel <B>kommt\n\nselten",</> sagt &#233;r. (U92/FEB.00114 SZ, 01.02.1992)'
    (contexts,) = gather(read_corpus(("a.txt", text.encode()))).values()
    assert contexts.parts(0) == ('Ja: " ', "Ein Übel kommt selten", ' ", sagt ér.')
    assert contexts.metadata["date"].tolist() == ["1992-02-01"]


@pytest.mark.parametrize("sides", [True, False])
def test_dwds_can_give_whole_sentences_as_hits(sides):
    rows = [["ContextBefore", "Hit", "ContextAfter"], *(["Eine Bank davor.", "".join(use), "Danach."] for use in USES)]
    corpus = read_corpus(("a.csv", delimited(rows if sides else [["1", row[1]] for row in rows]).encode()))
    assert find_contexts(corpus, "Bank").targets == [hit for _, hit, _ in USES]


def test_an_xml_export_that_is_cut_short_is_refused():
    with pytest.raises(HermitError, match="cut short"):
        read_corpus(("a.xml", EXPORTS["Sketch Engine XML"][:-30].encode()))


@pytest.mark.parametrize("template", ["{0}\t{1}{2}{3}.", "{0}: {1}{2}{3}.", "<s>{1}{2}{3}.</s>", "\t{1}{2}{3}."])
def test_numbered_or_tagged_sentences_are_no_concordance(template):
    assert not read_corpus(("a.txt", lines(template, USES).encode())).words
