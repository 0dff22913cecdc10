"""Benchmarks in the layouts in which they are published."""

import pandas
import pytest
from writers import tarred, zipped

from hermit_core import HermitError, induce, read_corpus
from hermit_core.corpus.readers.key import parse_key
from hermit_core.corpus.text.targets import find_contexts

USES = "lemma\tdate\tgrouping\tidentifier\tcontext\tindexes_target_token\n" + "".join(
    f"bag_nn\t18{n}0\t{n % 2 + 1}\tu{n}\tthe bag is full\t4:7\n" for n in range(3)
)
JUDGMENTS = b"identifier1\tidentifier2\tjudgment\tcomment\nu0\tu1\t4\tthe same bag in both of them\n"
GRAPH = {
    "wug/data/bag_nn/uses.csv": USES.encode(),
    "wug/data/bag_nn/judgments.csv": JUDGMENTS,
    "wug/plots/bag_nn.html": b"<html>a bag</html>",
    "wug/stats/opt/stats.csv": b"lemma\tloss\nbag_nn\t2\n",
    "wug/clusters/opt/bag_nn.csv": b"identifier\tcluster\nu2\t1\nu1\t-1\nu0\t0\n",
    "wug/clusters/semeval/bag_nn.csv": b"identifier\tcluster\nu2\t7\nu1\t7\nu0\t7\n",
}


@pytest.mark.parametrize("pack", [zipped, tarred, None])
def test_a_word_usage_graph_has_its_clusters_as_gold(tmp_path, pack):
    for name, content in GRAPH.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    corpus = read_corpus(("wug", pack(GRAPH)) if pack else tmp_path / "wug")
    contexts = find_contexts(corpus, "bag")
    assert (contexts.word, contexts.gold.tolist()) == ("bag_nn", ["0", "", "1"])
    assert contexts.metadata["period"].tolist() == ["1", "2", "1"]
    assert corpus.report.notes() == []


def test_a_folder_called_stats_is_text_where_there_is_no_graph():
    assert read_corpus(("a.zip", zipped({"essays/stats/a.txt": "a bank"}))).tokens == 2


def test_judgments_are_not_text():
    with pytest.raises(HermitError, match="judgments, not text"):
        read_corpus(("judgments.csv", JUDGMENTS))


@pytest.mark.parametrize(
    ("text", "offsets", "target"),
    [
        ("we can see the bank", "3:6", "bank"),
        ("we can see the shore", "3:6", ""),
        ("we can see the bank", "3:6;15:19", "bank"),
        ("the vancke and more", "4:10", "vancke"),
        ("the bank, the bank, and more", "14:19", "bank"),
    ],
)
def test_an_offset_marks_the_word_or_nothing(text, offsets, target):
    table = f"usage_id\tword\texample\tindices_target_token\nu1\tbank\t{text}\t{offsets}\n"
    contexts = find_contexts(read_corpus(("a.tsv", table.encode()), language="en"), "bank")
    assert (contexts.ids.tolist(), contexts.targets) == (["u1"], [target])


def test_sensevals_p_and_u_are_not_senses():
    instance = (
        '<instance id="{}"><answer senseid="{}"/><answer senseid="P"/><context><head>art</head></context></instance>'
    )
    xml = f'<lexelt item="art.n">{instance.format(1, "s1")}{instance.format(2, "U")}</lexelt>'
    assert find_contexts(read_corpus(("a.xml", xml.encode())), "art").gold.tolist() == ["s1", ""]
    assert parse_key(b"art 1 art%1:06:00:: P\nart 2 U\n", "key").answers == {"art": {"1": {"art%1:06:00::": 1}}}
    assert len(parse_key(b"art 1 P\nart 2 U\n", "key")) == 2


def test_a_dataframe_with_lemmas_gets_no_note():
    assert induce(pandas.DataFrame({"lemma": "bank", "text": ["the bank lends", "the river bank"]})).notes == []
