import pytest

from hermit_core.corpus.readers import open_corpus, read_corpus
from hermit_core.corpus.text.targets import gather


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "instances", "language"),
    [
        ("semeval-2010/test_data", 8915, "en"),
        ("semeval-2010/training_data.tar.xz", 250_901, "en"),
        ("semeval-2013/contexts", 4664, "en"),
        ("semeval-2013/contexts.senseval2.xml", 4672, "en"),
        ("semcor-wsi/dev.csv", 15_308, "en"),
        ("russe/wiki-wiki.csv", 439, "ru"),
        ("formats/senseval2-art.xml", 196, "en"),
        ("formats/wug-german-uses.csv", 50, "de"),
        ("formats/wug-chinese-uses.csv", 100, "zh"),
    ],
)
def test_every_corpus_loads_with_no_options(shared_data, path, instances, language):
    corpus = open_corpus(shared_data / path)
    words = gather(corpus).values()
    assert corpus.language == language
    assert sum(len(set(contexts.ids)) for contexts in words) == instances
    assert sum(contexts.found.sum() for contexts in words) >= 0.999 * instances
    # SemCor once marks "good" as a use of "well".
    assert len([skip for skip in corpus.report.skipped if skip.place]) == int("semcor" in path)


def test_the_treebank_has_its_published_number_of_sentences(shared_data):
    corpus = read_corpus(shared_data / "formats" / "en_ewt-ud-dev.conllu")
    assert (sum(map(len, corpus.batches)), corpus.report.files[0].documents) == (2001, 318)


def test_the_two_encodings_of_semeval_2013_agree(shared_data):
    def targets(path):
        return {
            name: ["".join(part.split()) for part in contexts.parts(row)[:2]]
            for contexts in gather(open_corpus(shared_data / "semeval-2013" / path)).values()
            for row, name in enumerate(contexts.ids)
        }

    offsets, heads = targets("contexts"), targets("contexts.senseval2.xml")
    assert len(offsets) == 4664
    assert offsets == {name: heads[name] for name in offsets}


@pytest.mark.parametrize(
    ("name", "word", "count"),
    [
        ("antconc3-results.txt", None, 418),
        ("dwds.csv", None, 1263),
        ("sketch-engine-sentences.txt", None, 3781),
        ("nosketch.xml", None, 6670),
        ("cosmas.txt", None, 2120),
        ("cqpweb.xlsx", None, 252),
        ("cqp-german.txt", "Operation", 14),
        ("gutenberg-alice.txt", "work", 9),
        ("gutenberg-alice.htm", "work", 9),
        ("eltec-novel.xml", "progenitor", 5),
        ("axolotl-finnish.tsv", "ajainen", 8),
    ],
)
def test_published_files_load_with_no_options(shared_data, name, word, count):
    (contexts,) = gather(open_corpus(shared_data / "real-files" / name), word and [word]).values()
    assert contexts.found.tolist() == [True] * count
    text = " ".join(part for row in range(count) for part in contexts.parts(row))
    assert not [tag for tag in ("<s>", "<B>", "<coll>", "/NN", "_NN", "<text_", "Gutenberg-tm") if tag in text]


@pytest.mark.parametrize(
    ("name", "words", "uses", "labelled"), [("dwug-en", 46, 9107, 8835), ("nordiachange-1", 40, 875, 828)]
)
def test_word_usage_graphs_load_as_folders(shared_data, name, words, uses, labelled):
    found = gather(open_corpus(shared_data / "change" / name)).values()
    gold = [label for contexts in found for label in contexts.gold]
    assert (len(found), len(gold), sum(map(bool, gold))) == (words, uses, labelled)
    assert "-1" not in gold
    assert all(all(contexts.metadata["period"]) and all(contexts.metadata["date"]) for contexts in found)
