"""Small model-written files, each of a kind that real files have shown to be hard."""

from pathlib import Path

import pytest

from hermit_core import induce

CASES = Path(__file__).parent / "cases"
USES = {
    "antconc3.txt": ("bank", 8),
    "cqpweb.txt": ("bank", 8),
    "dwds.csv": ("bank", 8),
    "noske.xml": ("bank", 8),
    "cosmas.txt": ("bank", 8),
    "cqp_cat.txt": ("bank", 8),
    "ske_one_comma.txt": ("bank", 8),
    "ske_spoken.csv": ("bank", 8),
    "long_heading.csv": ("bank", 4),
    "axolotl.tsv": ("bank", 3),
    "tei.xml": ("bank", 8),
    "gutenberg.txt": ("work", 2),
    "linebreak.txt": ("government", 3),
    "plus.conllup": ("bank", 8),
    "compound_lemmas.conllu": ("elokuva", 3),
    "norm_then_lemma.vert": ("take", 3),
    "wlp.txt": ("bank", 8),
    "tagged.txt": ("bank", 8),
    "catalan.txt": ("cel", 1),
    "word_variants.csv": ("bank", 4),
    "norwegian.txt": ("bit", 4),
    "one_cut_byte.txt": ("Straße", 5),
    "ske_sentence_phrase.txt": (None, 8),
}


def senses_of(name):
    (senses,) = induce(CASES / name, USES[name][0]).values()
    return senses


@pytest.mark.parametrize("name", USES)
def test_every_use_is_found_with_no_option(name):
    contexts = senses_of(name).contexts
    assert contexts.found.tolist() == [True] * USES[name][1]
    assert not set("<>_/|#") & set("".join(part for row in range(len(contexts)) for part in contexts.parts(row)))


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("antconc3.txt", {"file": "novel2.txt"}),
        ("dwds.csv", {"Date": "2020-01-01", "Genre": "Zeitung"}),
        ("cosmas.txt", {"Reference": "ABC00/JAN.00000 Example Gazette, 01.01.2000"}),
        ("cqp_cat.txt", {"title": "A Demo Book", "year": "1900"}),
        ("long_heading.csv", {"Year of the source": "1990"}),
        ("tei.xml", {"title": "Demo"}),
        ("norm_then_lemma.vert", {"who": "A", "date": "2020-01-01"}),
    ],
)
def test_references_are_metadata(name, columns):
    metadata = senses_of(name).contexts.metadata
    assert {column: metadata[column][0] for column in columns} == columns


def test_the_text_is_as_it_was_said():
    assert senses_of("ske_spoken.csv").contexts.parts(0)[0].startswith("well it's true We tied")
    assert senses_of("ske_one_comma.txt").contexts.parts(0)[0].startswith("It was late, and cold. We tied")
    assert set(senses_of("ske_sentence_phrase.txt").contexts.targets) == {"old bank", "old banks"}
    assert senses_of("axolotl.tsv").contexts.targets == ["banque", "bank", "banck"]
    assert not {"en", "som", "og"} & set(senses_of("norwegian.txt").descriptions[0].key_words)
