import json

import pandas as pd
import pytest

from hermit_core import HermitError, find_committees, induce
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.text.targets import contexts_of
from hermit_core.senses.committees.table import SAMPLE_COUNTS
from hermit_core.senses.methods.cbc import METHOD


def test_the_command_prints_json_with_the_best_sense_first(hermit, planted_conllu, classes, verbs):
    status, out, err = hermit("committees", planted_conllu, "--word", "Plant", "--word", "soup", "--json")
    senses = json.loads(out)
    assert status == 0
    assert list(senses) == ["Plant", "soup"]
    assert [list(sense) for sense in senses["Plant"]] == [["similarity", "members", "features"]] * 2
    assert [set(sense["members"]) for sense in senses["Plant"]] == [set(classes["making"]), set(classes["growing"])]
    assert set(senses["Plant"][1]["features"]) == {f"object of {verb}" for verb in verbs["growing"]}
    assert senses["Plant"][0]["similarity"] > senses["Plant"][1]["similarity"]
    assert "own parse" in err


def test_the_command_prints_senses_and_committees(hermit, planted_conllu):
    assert hermit("committees", planted_conllu, "--word", "plant")[1].startswith("plant.n: 2 senses\n  1  0.")
    assert hermit("committees", planted_conllu, "--list")[1].startswith("3 committees of nouns")


@pytest.mark.parametrize("name", ["counts.csv", "counts.parquet"])
def test_saved_counts_give_the_same_senses(hermit, planted_conllu, tmp_path, name):
    first = hermit("committees", planted_conllu, "--json", "--save-counts", tmp_path / name)[1]
    assert hermit("committees", tmp_path / name, "--json", "--out", tmp_path / "senses.csv")[1] == first
    assert pd.read_csv(tmp_path / "senses.csv").query("word == 'plant.n'")["sense"].tolist() == [1, 2]


@pytest.mark.parametrize(
    "save",
    [
        lambda table: table.to_csv(index=False, sep="\t").encode(),
        lambda table: table.to_csv(index=False, sep=";", lineterminator="\r\n").encode("utf-8-sig"),
        lambda table: table.rename(columns=str.title).to_csv(quoting=1).encode(),
        lambda table: table[["count", "feature", "word"]].to_csv(index=False).replace(",", ", ").encode(),
    ],
)
def test_counts_as_people_save_them(planted, tmp_path, save):
    planted = planted.replace({"soup": "null", "water": "NA"})
    (tmp_path / "counts.txt").write_bytes(save(planted))
    assert find_committees(tmp_path / "counts.txt").to_json() == find_committees(planted).to_json()


def test_spellings_of_a_word_are_added_up_under_the_commonest(planted):
    more = pd.DataFrame({"word": ["PLANT", "Plant"], "feature": "build", "count": [1, 500]})
    table = find_committees(pd.concat([planted, more])).counts.to_frame()
    assert table.query("feature == 'build' and count > 100").to_numpy().tolist() == [["Plant", "build", 513]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (b"a,b,1\nc,d,many", "row 2 below the header has no count"),
        (b"a,b,-1", "row 1 below the header has no count"),
        (b"a,b,inf", "row 1 below the header has no count"),
        (b",b,1", "has no word"),
        (b"a,b,1\nc,d,1,2,3", "cannot be read as a table of counts"),
        (b"caf\xe9,b,1", "not in UTF-8"),
        (b"", "too little text"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, rows, message):
    (tmp_path / "counts.csv").write_bytes(b"word,feature,count\n" + rows)
    with pytest.raises(HermitError, match=message):
        find_committees(tmp_path / "counts.csv")


def test_a_small_corpus_is_told_how_much_text_is_needed(hermit, samples, no_parser):
    status, out, err = hermit("committees", samples / "bank.csv", "--word", "bank")
    assert (status, out) == (1, "")
    assert "needs about 100,000 words" in err
    assert "This corpus has" in err


def test_an_unknown_word_gets_a_suggestion(planted):
    thesaurus = find_committees(planted)
    assert "plants" not in thesaurus
    assert len(thesaurus) == len(list(thesaurus)) == 19
    with pytest.raises(HermitError, match=r"^'plants' is not among the words counted\. Did you mean plant\?"):
        thesaurus["plants"]


def test_a_rare_word_gets_senses_with_a_caution(planted, classes):
    thesaurus = find_committees(pd.concat([planted, pd.DataFrame([("tart", "bake", 2)], columns=planted.columns)]))
    assert set(thesaurus["tart"][0].members) == set(classes["eating"])
    assert "rare" in thesaurus.caution("tart")
    assert thesaurus.caution("soup") is None
    assert {word for word, _ in thesaurus.similar("tart")} == set(classes["eating"])


@pytest.fixture(scope="module")
def plant(planted_conllu):
    return induce(planted_conllu, "plant", preset="cbc")["plant"]


def test_the_preset_labels_each_context_with_its_committee(plant, classes, verbs):
    verb_of = [plant.contexts.parts(row)[0].split()[1] for row in range(len(plant.contexts))]
    assert plant.labels.tolist() == [int(verb in verbs["growing"]) for verb in verb_of]
    assert list(map(set, plant.clustering.key_words)) == [set(classes["making"]), set(classes["growing"])]
    assert "own parse" in plant.fit.notes[0]


def test_the_preset_takes_an_inflected_word(planted_conllu):
    assert induce(planted_conllu, "plants", preset="cbc")["plants"].count == 2


def test_an_explanation_adds_up_to_the_similarity(plant):
    shares = plant.fit.space.explain(plant.contexts, 0, plant.clustering.centroids[0])
    assert shares == dict.fromkeys(("object of build", " near build"), pytest.approx(plant.similarity[0, 0] / 2))


def test_a_restored_space_labels_unparsed_text_by_its_words(plant, no_parser):
    space = METHOD.restore(plant.fit.space.state(), plant.params)
    contexts = contexts_of(["We pruned the plants", "They closed a plant"], Target("plant"), "en")
    assert plant.clustering.similarity(space.encode(contexts)).argmax(axis=1).tolist() == [1, 0]


@pytest.mark.slow
def test_the_preset_turns_to_the_sample_counts_for_a_small_english_corpus(samples, no_parser):
    senses = induce(samples / "plant.csv", "plant", preset="cbc")["plant"]
    assert "too small" in senses.fit.notes[0]
    assert "sample counts" in senses.fit.notes[0]
    assert senses.count >= 2
    unknown = induce(["A zorblat sat here."], "zorblat", preset="cbc", language="en")["zorblat"]
    assert unknown.labels.tolist() == [0]
    assert "not among the words counted" in unknown.fit.notes[1]


def test_a_small_corpus_in_another_language_is_refused(no_parser):
    with pytest.raises(HermitError, match="too little text"):
        induce(["Die Bank ist alt."], "Bank", preset="cbc", language="de")


@pytest.mark.slow
def test_the_sample_counts_work_without_a_parser(hermit, no_parser):
    senses = json.loads(hermit("committees", "--word", "plant", "--word", "February", "--json")[1])
    assert SAMPLE_COUNTS.stat().st_size < 5_000_000
    assert len(senses["plant"]) >= 2
    assert "January" in senses["February"][0]["members"]
