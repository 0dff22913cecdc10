import numpy as np
import pytest
import stopwordsiso

from hermit_core import HermitError, induce, read_corpus
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.text import parser
from hermit_core.corpus.text.language import language_code
from hermit_core.corpus.text.stop_words import stop_words
from hermit_core.corpus.text.targets import contexts_of, find_contexts
from hermit_core.corpus.text.tokeniser import tokenise, word_codes
from hermit_core.senses.fingerprints import fingerprints


@pytest.mark.parametrize(
    ("language", "word", "same", "others"),
    [
        ("ru", "ёж", "ёж|еж|Ежа|ежо́м", "ежевика"),
        ("ru", "мед", "мёд|мёда|меду", "медаль"),
        ("ru", "за́мок", "замок|замо́к|зáмок|замка́", "замочек"),
        ("ru", "лук", "лук|луки|луку|луком", "лукой|лукавый"),
        ("de", "Schloss", "Schloss|Schloß|Schlosses|Schlösser", "Schlosser|schließen"),
        ("de", "Masse", "Masse|Massen", "Maße"),
        ("es", "casa", "casa|casas", "casado|caso"),
        ("nb", "bil", "bil|bilen|biler", "bilde"),
        ("ar", "كتاب", "كِتَابٌ|الكتاب|الكِتاب|كتـاب|کتاب", "كاتب"),
        ("ar", "أسد", "أسد|اسد", "حسد"),
        ("fa", "کتاب", "كتاب|کتاب\u200cها|کتابها", "کباب"),
        ("he", "ספר", "ספר|סֵפֶר|הַסֵּפֶר", "מסעדה"),
        ("uk", "м'яч", "м'яч|м’яча|мʼячем", "меч"),
        ("uz", "o'g'il", "oʻgʻil", "ogil"),
        ("fr", "aujourd’hui", "aujourd'hui|aujourdʼhui|aujourd´hui", "jour"),
        ("ca", "cel·la", "cel·la|ceŀla|CEL·LES|cel•la", "cel|cella"),
        ("en", "bank", "ｂａｎｋ|ba\u200bnk|b\u2060anks|ba\u200enk|ba\xadnk|ba\ufeffnk", "bánk"),
        (
            "en",
            "government",
            "govern-\nment|govern- \r\n  ments|GOVERN-\nMENT|govern¬\nment|govern\xad\nment",
            "govern",
        ),
        ("zh", "病毒", "病毒|病\n毒", "病"),
    ],
)
def test_the_spellings_of_a_word_and_no_other(language, word, same, others):
    text = " , ".join([*same.split("|"), *others.split("|")])
    assert contexts_of([text], word, language).targets == same.split("|")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("the win-\nter of gov-\nernment ends", "the winter of government ends"),
        ("self-\ngovernment", "self government"),
        ("well-\nknown, Anglo-\nSaxon, 1990-\n1995", "well known anglo saxon 1990 1995"),
        ("a - \nb, pre- and post, the end-\n\nnext", "a b pre and post the end next"),
        ("x·y bankʼs \u200bone\u200b two", "x y bank s one two"),
    ],
)
def test_only_a_broken_word_is_joined(text, words):
    passages = tokenise(["first-", text, "last"], "en")
    assert passages.words.tolist() == word_codes(["first", *words.split(), "last"]).tolist()
    assert np.diff(passages.token_bounds).tolist() == [1, len(words.split()), 1]


def test_saved_corrections_know_a_context_by_the_pieces_of_its_words():
    broken = contexts_of(["no break by the bank", "the govern-\nment bank, cel·la ba\u200bnal"], "bank", "en")
    pieces = contexts_of(["no break by the bank", "the govern ment bank, cel la ba nal"], "bank", "en")
    assert fingerprints(broken).tolist() == fingerprints(pieces).tolist()


def test_forms_that_were_not_taken_are_offered_with_their_counts(hermit, tmp_path):
    (tmp_path / "a.txt").write_text("The banker and a banker left the bank, said the bankers of Banff.")
    _, _, errors = hermit("induce", tmp_path / "a.txt", "--word", "bank")
    assert "(--add-forms): banker (2), bankers (1)." in errors
    assert induce(tmp_path / "a.txt", "bank", add_forms=["banker"], drop_forms=["bankers"]).notes == []
    with pytest.raises(HermitError, match=r"does not occur.*café \(1\)"):
        find_contexts(read_corpus(["We met at the café."], language="en"), "cafe")


@pytest.mark.parametrize("language", [*sorted(stopwordsiso.langs()), "nb", "nn"])
def test_every_stop_list_is_found(language):
    assert stop_words(language_code(language))


def test_a_norwegian_space_is_restored_as_it_was_fitted():
    texts = ["Hun tok en bit av kakene som lå der", "Det er en bit av historiene"]
    senses = induce(texts, "bit", language="nb", preset="weighted")["bit"]
    state, method = senses.fit.space.state(), senses.params.method
    assert method.restore(state, senses.params).language == "no"
    assert method.restore({**state, "language": np.array(["nb"])}, senses.params).language == "und"


TEXTS = ["They bank the money every week.", "She sat on the bank of the river."]


def test_a_part_of_speech_in_plain_text_says_what_it_needs(monkeypatch):
    monkeypatch.setattr(parser, "installed_model", lambda language: None)
    with pytest.raises(HermitError, match="python -m spacy download en_core_web_sm"):
        find_contexts(read_corpus(TEXTS), Target("bank", pos="NOUN"))


def test_the_tag_is_that_of_the_target_and_not_of_another_use(monkeypatch):
    monkeypatch.setattr(parser, "installed_model", lambda language: "model")
    parse = "0\t2\té\tX\t\t0\n3\t7\tbank\tVERB\t\t0\n8\t12\tbank\tNOUN\t\t0\n".encode()
    monkeypatch.setattr(parser, "parse", lambda texts, model: [parse] * len(texts))
    assert find_contexts(read_corpus(["é bank bank"]), Target("bank", pos="n")).ids.tolist() == ["1:8"]


@pytest.mark.skipif(not parser.installed_model("en"), reason="no English model of spaCy's is installed")
@pytest.mark.parametrize(("pos", "ids"), [("NOUN", ["2:15"]), ("v", ["1:5"])])
def test_spacy_tags_plain_text(pos, ids):
    assert find_contexts(read_corpus(TEXTS), Target("bank", pos=pos)).ids.tolist() == ids
