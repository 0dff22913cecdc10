from itertools import permutations

import pytest

from hermit_core import HermitError, read_corpus
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.text.targets import find_contexts

SENTENCE = "Die/ART/die Mäuse/NN/Maus sahen/VVFIN/sehen die/ART/die Maus/NN/Maus und/KON/und sehen/VVFIN/sehen ./$./."
TOKENS = [token.split("/") for token in SENTENCE.split()] * 2


def read(text, name="t.txt", **options):
    return read_corpus((name, text.encode()), **options)


def check(corpus):
    nouns = find_contexts(corpus, Target("Maus", pos="NN"))
    assert [nouns.parts(0), len(nouns)] == [("Die ", "Mäuse", " sahen die Maus und sehen ."), 4]
    assert nouns.passages.tags["lemma"][2] == "sehen"


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("ids", ["", "17\t{}\t"])
def test_columns_come_in_any_order(order, ids):
    check(read("".join(ids.format(n) + "\t".join(token[at] for at in order) + "\n" for n, token in enumerate(TOKENS))))


@pytest.mark.parametrize("mark", "_/|")
@pytest.mark.parametrize("width", [1, 3, 8])
def test_tags_can_follow_each_word_however_the_lines_break(mark, width):
    words = [mark.join(token) for token in TOKENS]
    check(read("\n".join(" ".join(words[at : at + width]) for at in range(0, len(words), width))))


@pytest.mark.parametrize("header", ["pos\tword\tlemma\n", "<!-- #vrt positional-attributes: pos word lemma -->\n"])
def test_columns_can_have_names(header):
    corpus = read(header + "".join(f"{tag}\t{word}\t{lemma}\n" for word, tag, lemma in TOKENS))
    check(corpus)
    assert corpus.report.files[0].columns == {"pos": "pos", "word": "token", "lemma": "lemma"}


def test_the_columns_can_be_chosen():
    text = "".join(f"{word}\t{tag}\tX\t{lemma}\n" for word, tag, lemma in TOKENS)
    corpus = read(text, token_column="4", lemma_column="", pos_column="column 3")
    assert list(corpus.report.files[0].columns.values()) == ["unused", "unused", "pos", "token"]
    assert find_contexts(corpus, Target("Maus", pos="X")).parts(0)[2] == " sehen die Maus und sehen ."
    with pytest.raises(HermitError, match="no column '9'"):
        read(text, lemma_column="9")


def test_lemmas_with_their_word_classes():
    corpus = read("the_d bank_n of_p the_d river_n\nwe_p bank_v the_d money_n\nthe_d bank_n fail_v\n")
    assert [len(find_contexts(corpus, word)) for word in ("bank", "bank_n", Target("bank", pos="VERB"))] == [3, 2, 1]


def test_a_word_that_alone_has_a_tag_is_found_as_it_is_written():
    corpus = read("the bag_nn was full and we bag the rest of it\n")
    assert find_contexts(corpus, "bag_nn").targets == ["bag_nn"]
    assert find_contexts(corpus, "bag").similar_forms == {"bag_nn": 1}


def test_any_structure_gives_its_attributes_to_what_it_holds():
    text = '<text id="a" year="1990">\n<turn who="{}" year="1991">\n<s>\n'
    text += '<x kind="y">\nA\ta\n</x>\nbank\tbank\n</s>\n</turn>\n'
    contexts = find_contexts(read(text.format("Ann") + text.format("Bob")), "bank")
    assert list(contexts.metadata) == ["document", "year", "who", "turn year", "file"]
    assert contexts.metadata["who"].tolist() == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("tokens", "word", "found"),
    [
        ("elokuvan:elo#kuva kuva:kuva", "elokuva", ["elokuvan"]),
        ("الكتاب:كِتَاب كتب:كِتَاب", "كتاب", ["الكتاب", "كتب"]),
        ("은행에서:은행+에서 은행나무:은행나무", "은행", ["은행에서"]),
        ("státu:stát-1_^(země) stan:stan", "stát", ["státu"]),
        ("ist:|sein|essen| isst:|essen|", "sein", ["ist"]),
        ("kitab:ktAb_1 kutub:ktAb_1 bab:bAb", "kitab", ["kitab", "kutub"]),
        ("saw:see sees:see saws:saw", "saw", ["saw", "saws"]),
    ],
)
def test_a_word_is_found_whatever_its_lemma_looks_like(tokens, word, found):
    rows = ("1\t{}\t{}\tX\t_\t_\t0\troot\t_\t_\n\n".format(*token.split(":")) for token in tokens.split())
    assert find_contexts(read("".join(rows), language="und"), word).targets == found
