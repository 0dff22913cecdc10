import numpy as np
import pandas as pd
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from hermit_core import HermitError, read_corpus
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.text.targets import contexts_of, find_contexts, form_counts, gather
from hermit_core.corpus.text.tokeniser import tokenise, word_codes


def words_of(passages):
    return passages.spell(np.arange(len(passages.words)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It's $5, O.K.?", ["it", "s", "5", "o", "k"]),
        ("_New_York_ a__b São_Éric x_", ["new_york", "a", "b", "são_éric", "x"]),
        ("𠀀，病毒引起", ["𠀀", "病毒", "引起"]),
        ("Café cafe\u0301 CAFE", ["café", "café", "cafe"]),
        ("हिन्दी किताब।", ["हिन्दी", "किताब"]),
        ("ﬁne hy\xadphen ❤️ İzmir", ["fine", "hyphen", "izmir"]),
        ("由病毒所引起，abc ภาษาไทย", ["由", "病毒", "所", "引起", "abc", "ภาษา", "ไทย"]),
    ],
)
def test_tokens(text, words):
    assert words_of(tokenise([text])) == words


@given(st.lists(st.text("aZ9 .,\n-éЖßक\u093f\u0301—😀𐐀"), max_size=5))
def test_the_tokeniser_agrees_with_a_regular_expression(texts):
    passages = tokenise(texts)
    expected = [regex.findall(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*", text) for text in texts]
    assert words_of(passages) == [normal_form(word) for words in expected for word in words]
    assert np.diff(passages.token_bounds).tolist() == list(map(len, expected))
    assert passages.words.tolist() == word_codes(words_of(passages)).tolist()


@pytest.mark.parametrize(
    ("text", "word", "language", "found"),
    [
        ("He swore, has sworn and swears.", "swear", "en", ["swore", "sworn", "swears"]),
        ("She lives; they lived.", "live", "en", ["lives", "lived"]),
        ("The universe of Universities", "university", "en", ["Universities"]),
        ("One mouse, two mice", "mice", "en", ["mouse", "mice"]),
        ("Nobody cared for the cars", "car", "en", ["cars"]),
        ("A café, a cafe, a cafe\u0301", "café", "en", ["café", "cafe\u0301"]),
        ("A café, a cafe", "cafe", "en", ["cafe"]),
        ("Un café, un cafe, des cafés", "café", "fr", ["café", "cafés"]),
        ("यह किताब है, कताब नहीं", "किताब", "hi", ["किताब"]),
        ("脑炎病毒的办法，取得这些病毒", "病毒", "zh", ["病毒", "病毒"]),
        ("Das Schloss und die Schlösser", "Schloss", "de", ["Schloss", "Schlösser"]),
        ("It took off. Take. Off it takes\noff", "take off", "en", ["took off", "takes\noff"]),
        ("They take_off, or took off", "take_off", "en", ["take_off", "took off"]),
        ("Vitamin C, C++, C# and ObjC++", "C++", "en", ["C++"]),
        ("A net for .NET", ".NET", "en", [".NET"]),
        ("I don't, I don’t. Don, T", "don't", "en", ["don't", "don’t"]),
        ("Ilık su, ILIK, İlik ve ilik", "ılık", "tr", ["Ilık", "ILIK"]),
        ("Ilık su, ILIK, İlik ve ilik", "İlik", "tr", ["İlik", "ilik"]),
        ("Benki moja, benki mbili", "benki", "xx", ["Benki", "benki"]),
        ("Nothing at all", "?!", "en", []),
    ],
)
def test_every_form_of_the_target_and_no_other_word(text, word, language, found):
    contexts = contexts_of([text], word, language)
    assert contexts.targets == found
    assert all("".join(contexts.parts(row)) == text for row in range(len(contexts)))


def test_forms_can_be_added_and_dropped():
    target = Target("bank", add_forms=("riverbank",), drop_forms=("Banking",))
    contexts = contexts_of(["Banks, banking, a riverbank and banks"], target, "en")
    assert form_counts(contexts) == {"banks": 2, "riverbank": 1}


def test_a_target_twice_in_a_sentence_is_two_contexts_with_their_own_windows():
    contexts = contexts_of(["one two bank, three bank", "four"], "bank", "en")
    windows = contexts.windows(2)
    assert contexts.ids.tolist() == ["1:8", "1:20"]
    assert contexts.passages.spell(windows.tokens) == ["one", "two", "three", "bank", "bank", "three"]
    assert windows.distances.tolist() == [-2, -1, 1, 2, -2, -1]
    assert contexts.excerpts([0], 1) == [("… two ", "bank", ", three …")]


@given(st.lists(st.lists(st.sampled_from(["bank", "é", "x,", "(y)"]), max_size=9).map(" ".join)), st.integers(1, 3))
def test_narrowing_keeps_the_windows(texts, size):
    whole = contexts_of(texts, "bank", "en")
    narrow = whole.narrowed(size)
    assert narrow.targets == whole.targets
    assert narrow.passages.spell(narrow.windows(size).tokens) == whole.passages.spell(whole.windows(size).tokens)


def test_an_instance_is_one_context_even_without_its_target():
    table = pd.DataFrame({"word": "bank.n", "text": ["The bank beside the banks", "The shore is steep"]})
    contexts = find_contexts(read_corpus(table, language="en"), "bank")
    assert (contexts.word, contexts.targets) == ("bank.n", ["bank", ""])
    assert contexts.passages.spell(contexts.windows(1).tokens) == ["the", "beside", "the", "shore", "is", "steep"]


def test_an_instance_leaves_with_its_dropped_form():
    corpus = read_corpus(pd.DataFrame({"word": "bank", "text": ["two banks", "one bank", "the shore"]}))
    assert find_contexts(corpus, Target("bank", drop_forms=("banks",))).targets == ["bank", ""]


def test_words_are_found_by_name_or_as_running_text():
    corpus = read_corpus(pd.DataFrame({"word": ["book.n", "book.v"], "text": ["a good book", "book a good room"]}))
    assert list(gather(corpus, ["book"])) == ["book.n", "book.v"]
    assert find_contexts(corpus, "good").targets == ["good", "good"]
    with pytest.raises(HermitError, match=r"book\.n and book\.v"):
        find_contexts(corpus, "book")
    with pytest.raises(HermitError, match="“shelf” does not occur"):
        find_contexts(corpus, "shelf")


@pytest.mark.parametrize("word", ["bank", "Bank", "BANK"])
def test_several_files_lose_no_context_however_they_spell_the_word(word):
    files = [
        ("a.csv", b"word,id,text\nBank,1,the bank is open\nBank,2,the bank is shut\n"),
        ("b.csv", b"word,id,text\nbank,1,a steep bank\n"),
        ("c.txt", b"We sat on the bank."),
    ]
    (contexts,) = gather(read_corpus(files), [word]).values()
    assert contexts.ids.tolist() == ["1", "2", "1~2", "c.txt:1:14"]


def test_a_table_that_names_no_word_keeps_the_rows_that_lack_it():
    table = pd.DataFrame({"text": ["a bank", "the banks", "the shore"], "sense": ["a", "b", "b"]})
    assert find_contexts(read_corpus(table), "bank").targets == ["bank", "banks", ""]


def test_a_frequent_word_shares_the_corpus_text_and_reads_the_same(samples, monkeypatch):
    corpus = read_corpus(samples)
    copied = find_contexts(corpus, "water")
    monkeypatch.setattr("hermit_core.corpus.contexts._QUICK_COPY", 0)
    shared = find_contexts(corpus, "water")
    assert len(copied.passages) < len(shared.passages) == 943
    assert list(map(shared.parts, range(len(shared)))) == list(map(copied.parts, range(len(copied))))
    assert shared.passages.spell(shared.windows(3).tokens) == copied.passages.spell(copied.windows(3).tokens)
