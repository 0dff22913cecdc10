import pytest

from hermit_core import read_corpus
from hermit_core.corpus.text import parser
from hermit_core.senses.committees.counts import count_features
from hermit_core.senses.params import Params

UNIVERSAL = """Zoë Zoë PROPN 2 nsubj
sipped sip VERB 0 root
red red ADJ 4 amod
wine wine NOUN 2 obj
and and CCONJ 6 cc
beer beer NOUN 4 conj
from from ADP 9 case
a a DET 9 det
glass glass NOUN 2 obl
. . PUNCT 2 punct"""
AS_SPACY_HAS_IT = UNIVERSAL.replace(" obj", " dobj").replace("9 case", "2 prep").replace("2 obl", "7 pobj")
FEATURES = {
    "Zoë.n": {"subject of sip"},
    "sip.v": {"has subject zoë", "has object wine", "__ from glass", "__ from"},
    "red.a": {"describes wine"},
    "wine.n": {"object of sip", "described as red", "and beer"},
    "beer.n": {"and wine"},
    "glass.n": {"sip from __", "from __", "has determiner a"},
}


def features(corpus, **settings):
    counts = count_features([corpus], Params.of("cbc", **settings))
    return {word: set(rows["feature"]) for word, rows in counts.to_frame().groupby("word")}, counts.description


def conllu(tokens):
    rows = (line.split() for line in tokens.splitlines())
    lines = (
        f"{n}\t{f}\t{lemma}\t{pos}\t_\t_\t{head}\t{r}\t_\t_\n" for n, (f, lemma, pos, head, r) in enumerate(rows, 1)
    )
    return read_corpus(("text.conllu", "".join(lines).encode()), language="en")


@pytest.mark.parametrize("tokens", [UNIVERSAL, AS_SPACY_HAS_IT])
def test_both_styles_of_parse_give_the_same_contexts_with_prepositions_collapsed(tokens):
    found, description = features(conllu(tokens))
    assert found == FEATURES
    assert "the corpus's own parse" in description


def test_without_a_parser_neighbours_stand_in_and_the_result_says_so(no_parser):
    found, description = features(read_corpus(["She sipped red wines in 1990", "Glasses vanished"], language="en"))
    assert found["wine"] == {"sip … __", "red __", "__ in", "__ … NUMBER"}
    assert found["glass"] == {"__ vanish"}
    assert "she" not in found
    assert "neighbouring words" in description
    assert "spacy download en_core_web_sm" in description


def test_neighbours_keep_the_word_classes_of_a_tagged_corpus():
    assert features(conllu(UNIVERSAL), features="neighbours")[0]["Zoë.n"] == {"__ sip", "__ … red"}


@pytest.mark.slow
def test_parses_have_byte_offsets_and_are_made_once(monkeypatch, tmp_path):
    spacy = pytest.importorskip("spacy")
    parsed = []

    def pipeline(model):
        parsed.append(model)
        return spacy.blank("en")

    monkeypatch.setattr(parser, "_pipeline", pipeline)
    monkeypatch.setenv("HERMIT_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(parser, "LONGEST_PIECE", 2)
    texts, reports = ["Zoë \n sips\twine", "", "Zoë \n sips\twine"], []
    first = parser.parse(texts, "spacy", lambda *report: reports.append(report))
    assert first[0].decode().splitlines() == ["0\t4\tZoë\t\t\t0", "7\t11\tsips\t\t\t0", "12\t16\twine\t\t\t0"]
    assert first[1:] == [b"", first[0]]
    assert reports == [("Parsing", 2, 2)]
    assert parser.parse(texts, "spacy") == first
    assert len(parsed) == 1


@pytest.mark.slow
@pytest.mark.skipif(not parser.installed_model("en"), reason="no English model of spaCy's is installed")
def test_raw_text_is_parsed_by_spacy_in_several_processes(monkeypatch, tmp_path):
    monkeypatch.setenv("HERMIT_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(parser, "CHARACTERS_A_TASK", 20)
    texts = [f"The waiter poured red\nwine into {count} glasses." for count in range(2, 9)]
    found, description = features(read_corpus(texts, language="en"))
    assert found["wine.n"] == {"object of pour", "described as red"}
    assert found["glass.n"] == {"pour into __", "into __", "counted by NUMBER"}
    assert "spaCy" in description


def test_a_real_treebank_is_counted(shared_data):
    found, _ = features(read_corpus(next((shared_data / "formats").rglob("*.conllu*"))))
    assert {"described as great", "and service"} <= found["food.n"]
