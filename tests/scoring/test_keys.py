import shutil
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermit_core.base.errors import HermitError
from hermit_core.corpus.key import Coverage, Key
from hermit_core.corpus.readers.inputs import Upload
from hermit_core.corpus.readers.key import parse_key, read_key, read_splits

CLEAN = Key({"bank.n": {"1": {"river": 1}, "2": {"money": 0.75, "river": 0.25}}})
names = st.lists(st.sampled_from([*" /%!#\t\n\xa0\u2003aß語", "%20", "%2F", "25", "!!"]), min_size=1, max_size=4).map(
    "".join
)
answers = st.dictionaries(names, st.just(1.0) | st.floats(1e-9, 1e20), min_size=1, max_size=3)


@given(st.dictionaries(names, st.dictionaries(names, answers, min_size=1, max_size=2), min_size=1, max_size=2))
def test_any_key_survives_its_text_form(answers):
    assert parse_key(Key(answers).to_text().encode(), "key") == Key(answers)


def test_text_form():
    key = Key.from_rows([("take off", "a/b.txt:1", "rise/fly"), ("add.v", "2", {"add%2:32:01::": 4, "sum": 0.5})])
    assert key.to_text() == "take%20off a/b.txt:1 rise%2Ffly\nadd.v 2 add%2:32:01::/4 sum/0.5\n"


@pytest.mark.parametrize(
    "text",
    [
        "bank.n 1 river\nbank.n 2 money/0.75 river/0.25",
        "\ufeffbank.n 1 river\r\n\r\n\ufeffbank.n 2 money/0.75 river/0.25\r\n",
        "bank.n\t1\triver \r  bank.n  2\tmoney/7.5e-1 river/.25 pool/0\r",
        "# my system\nbank.n 1 river/1 !! sure\nbank.n 2 money/0.75 river/0.25\nbank.n 3\n",
    ],
)
def test_keys_as_people_save_them(text):
    assert parse_key(text.encode(), "key") == CLEAN


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "holds no answers"),
        (b"1 river\n2 money\n", "holds no answers"),
        (b"bank.n,1,river\n", "line 1: expected"),
        (b"bank.n 1 river\nbank.n 2 money/0,75\n", "line 2: 'money/0,75'"),
        (b"bank.n 1 river/-1\n", "0 or more"),
        (b"bank.n 1 river/nan\n", "0 or more"),
        (b"bank.n 1 river/shore\n", "%2F"),
        (b"bank.n 1 caf\xe9\n", "not UTF-8"),
    ],
)
def test_a_bad_key_names_its_fault(data, message):
    with pytest.raises(HermitError, match=message):
        parse_key(data, "mine.key")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(HermitError, match=r"absent\.key"):
        read_key(tmp_path / "absent.key")


def test_coverage():
    gold = parse_key(b"a 1 x\na 2 x\nb 3 x\n", "gold")
    system = parse_key(b"a 1 first\na 1 second\na 9 x\nc 4 x\n", "system")
    assert system.answers["a"]["1"] == {"first": 1}
    assert Coverage.of(system, gold) == Coverage(
        instances=3,
        words=2,
        missing=(("a", "2"), ("b", "3")),
        missing_words=("b",),
        unknown=(("a", "9"), ("c", "4")),
        repeated=(("a", "1"),),
    )


def lines(numbers):
    return "".join(f"bank {number} x\n" for number in numbers).encode()


@pytest.mark.parametrize("packing", [None, "zip", "gztar"])
def test_splits_are_told_apart_by_their_sizes(tmp_path, tmp_path_factory, packing):
    for folder, mapped in [("a", 8), ("deep/b", 6)]:
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "mapping.1.key").write_bytes(lines(range(mapped)))
        (tmp_path / folder / "test.1.key").write_bytes(lines(range(mapped, 10)))
        (tmp_path / folder / "._test.1.key").write_bytes(b"\0\5\xff")
    path = shutil.make_archive(tmp_path_factory.mktemp("packed") / "splits", packing, tmp_path) if packing else tmp_path
    tested = {ratio: [split.test["bank"] for split in splits] for ratio, splits in read_splits(path).items()}
    assert tested == {"80_20": [["8", "9"]], "60_40": [["6", "7", "8", "9"]]}


def test_semevals_evaluation_archive_serves_as_gold_and_as_splits(tmp_path):
    path = tmp_path / "evaluation.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("evaluation/unsup_eval/keys/all.key", lines(range(5)))
        archive.writestr("evaluation/sup_eval/scorer.jar", b"PK\3\4")
        for part in ("all", "nouns"):
            archive.writestr(f"evaluation/sup_eval/80_20/{part}/mapping.1.key", lines(range(4)))
            archive.writestr(f"evaluation/sup_eval/80_20/{part}/test.1.key", lines([4]))
    assert len(read_key(path)) == 5
    assert [split.test for split in read_splits(path)["80_20"]] == [{"bank": ["4"]}]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([("notes.txt", b"")], "holds no splits"),
        ([("80_20/mapping.2.key", lines([1]))], r"lacks 80_20/test\.2\.key"),
        ([("test.1.key", lines([1])), ("test.1.key", lines([2]))], "twice"),
        ([("mapping.1.key", lines([1])), ("test.1.key", lines(range(2, 6)))], "tests 80%"),
    ],
)
def test_bad_splits_name_their_fault(files, message):
    with pytest.raises(HermitError, match=message):
        read_splits([Upload(*file) for file in files])
