from hermit_core.base.parallel import silent
from hermit_core.inventory.workspace.corpora import CorpusFile
from hermit_core.senses.params import Params
from hermit_core.ui.uploads import read_study


def test_uploads_are_read_with_the_options_that_the_command_line_would_use():
    # The training table has the same odd header as the corpus, and no gold column.
    files = [
        CorpusFile("a.csv", b"zeile,notiz,urteil\nthe river bank,a longer note on the line,shore\n"),
        CorpusFile("b.csv", b"zeile,notiz\na bank loan,a longer note on the line\n", "train"),
    ]
    study = read_study(files, {"text_column": "zeile", "gold_column": "urteil", "language": "en"}, silent)
    evidence = study.evidence("bank", Params.of("hermit"))
    assert (evidence.contexts.gold.tolist(), evidence.training.parts(0)) == (["shore"], ("a ", "bank", " loan"))


def test_training_text_that_can_be_read_alone_does_not_take_the_corpus_options():
    files = [
        CorpusFile("a.csv", "titel,zeile\nx,the café by the bank\n".encode("cp1252")),
        CorpusFile("b.csv", "nr,text\n1,the naïve bank\n".encode(), "train"),
    ]
    study = read_study(files, {"text_column": "zeile", "encoding": "cp1252"}, silent)
    assert study.training.batches[0].passages.read(0) == "the naïve bank"
