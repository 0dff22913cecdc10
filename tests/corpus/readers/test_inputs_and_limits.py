import gzip
import lzma
import zipfile
from io import BytesIO

import pytest
import xlsxwriter
from writers import USES, WRITERS, tarred, upload, zipped

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers import archives, limits, open_corpus, read_corpus
from hermit_core.corpus.text.targets import find_contexts

FILES = {
    "texts/a.txt": b"The bank shut.",
    "texts/b/a.txt": b"A steep bank.",
    "texts/README.md": b"About the bank corpus.",
    "texts/cover.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1",
    "texts/gold.key": b"bank.n bank.n.1 shore\n",
    "texts/.DS_Store": b"bank",
}


@pytest.mark.parametrize("packing", ["folder", "zip", "", "gz", "xz"])
def test_a_folder_and_its_archives_are_the_same_corpus(tmp_path, packing):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    packed = {"folder": lambda: tmp_path / "texts", "zip": lambda: ("t", zipped(FILES))}
    corpus = read_corpus(packed.get(packing, lambda: ("t", tarred(FILES, packing)))())
    contexts = find_contexts(corpus, "bank")
    assert contexts.ids.tolist() == ["texts/a.txt:1:4", "texts/b/a.txt:1:8"]
    assert contexts.metadata["file"].tolist() == ["texts/a.txt", "texts/b/a.txt"]
    assert [skip.file for skip in corpus.report.skipped] == ["texts/README.md", "texts/cover.png", "texts/gold.key"]


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress])
@pytest.mark.parametrize("name", ["table.csv", "table.xlsx", "table.parquet"])
def test_one_compressed_file(compress, name):
    assert read_corpus((f"{name}.gz", compress(upload(name)[1]))).words == {"bank": 4}


def test_strings_are_texts_unless_they_name_files(tmp_path):
    (tmp_path / "a.txt").write_text("one bank, two banks")
    assert len(find_contexts(read_corpus([str(tmp_path / "a.txt")]), "bank")) == 2
    assert find_contexts(read_corpus(["a bank", "no", "the bank"]), "bank").ids.tolist() == ["1:2", "3:4"]
    with pytest.raises(HermitError, match=r"Cannot read .*typo\.txt"):
        read_corpus([str(tmp_path / "a.txt"), str(tmp_path / "typo.txt")])


def test_ids_are_unique_and_survive_added_files():
    first, second = (
        ("a.csv", b"id,word,text\n1,bank,a bank\n1,bank,my bank\n"),
        ("b.csv", b"id,word,text\n1,bank,bank\n"),
    )
    corpus = read_corpus([first, second])
    assert find_contexts(corpus, "bank").ids.tolist() == ["1", "1~2", "1~3"]
    assert "Repeated ids" in corpus.report.notes()[0]
    alone = find_contexts(read_corpus(upload("table.csv")), "bank").ids.tolist()
    assert find_contexts(read_corpus([upload("semcor.csv"), upload("table.csv")]), "bank").ids.tolist()[4:] == alone


def test_renaming_does_not_depend_on_the_threads():
    files = [(f"{n}.xml", upload("train.xml", USES * size)[1]) for n, size in enumerate((300, 1, 50, 1))]
    one, many = (list(open_corpus(files).map(lambda batch: batch.ids.tolist(), jobs)) for jobs in (1, 4))
    assert one == many
    assert one[3] == [f"bank.n.{n}~4" for n in (1, 2, 3, 4)]


def test_progress_ends_at_the_whole():
    told = []
    read_corpus([upload("table.csv"), upload("test.xml")], progress=lambda task, *amount: told.append(amount))
    assert told == sorted(told)
    assert told[-1][0] == told[-1][1] > 0


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b" \n\n", "holds no text"),
        ("a.csv", b"word,text\n", "holds no text"),
        ("a.pdf", b"%PDF-1.7", "is damaged or has a password"),
        ("a.docx", zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "not a Word document"),
        ("a.xml", b"<novel><p>bank</p></novel>", "--format html"),
        ("a.xml", upload("test.xml")[1][:-30], "not well-formed"),
        ("a.jsonl", b'{"text": "a"}\n{"text": \n', "line 2 is not JSON"),
        ("a.tar.gz", upload("table.tar.gz")[1][:-20], "damaged or was cut short"),
        ("a.zip", upload("plain.zip")[1][:-20], "damaged or was cut short"),
        ("a.key", b"bank.n bank.n.1 shore\n", "--gold"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_names_the_file_and_the_cause(name, data, message):
    with pytest.raises(HermitError, match=f"{name}.*{message}"):
        read_corpus((name, data))


@pytest.mark.parametrize("name", [name for name in WRITERS if not name.startswith("plain") and "xlsx" not in name])
def test_an_instance_over_a_megabyte_is_refused(name):
    with pytest.raises(HermitError, match="limit of 1 MB"):
        read_corpus(upload(name, [*USES, ("é" * 600_000 + " ", "bank", " end")]))


def test_a_huge_first_cell_does_not_hide_that_a_file_is_a_table():
    with pytest.raises(HermitError, match=r"line 2.*limit of 1 MB"):
        read_corpus(("upload", b"word,text\nbank," + b"bank " * 300_000))


@pytest.mark.parametrize(
    "data",
    [zipped({"a.txt": "bank " * 2000}), tarred({"a": b"bank " * 2000}, "gz"), gzip.compress(b"bank " * 400) * 5],
    ids=["zip", "tar", "gzip that understates"],
)
def test_an_upload_that_unpacks_too_far_is_refused_but_a_path_is_not(monkeypatch, tmp_path, data):
    monkeypatch.setattr(limits, "UNPACKED", 9000)
    with pytest.raises(HermitError, match="more than 2 GB"):
        read_corpus(("big", data))
    (tmp_path / "big").write_bytes(data)
    assert read_corpus(tmp_path / "big").tokens == 2000


@pytest.mark.parametrize(("packing", "compress"), [("gz", gzip.compress), ("xz", lzma.compress)])
def test_the_trailer_gives_the_size(packing, compress):
    assert archives._declared_size(packing, compress(b"bank " * 54321)) == 5 * 54321


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_too_many_files_and_too_large_an_upload(monkeypatch, pack):
    monkeypatch.setattr(limits, "ARCHIVED_FILES", 3)
    assert read_corpus(("a", pack({f"{n}.txt": b"bank" for n in range(3)}))).tokens == 3
    with pytest.raises(HermitError, match="100,000 files"):
        read_corpus(("a", pack({f"{n}.txt": b"bank" for n in range(4)})))
    monkeypatch.setattr(limits, "UPLOAD", 10)
    with pytest.raises(HermitError, match="500 MB"):
        read_corpus(("a", pack({"a.txt": b"bank"})))


@pytest.mark.parametrize("inner", ["inner.zip", "inner.txt"])
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_inside_an_archive_is_refused(pack, inner):
    with pytest.raises(HermitError, match="archive inside an archive"):
        read_corpus(("outer", pack({inner: upload("plain.zip")[1]})))


def test_a_members_name_is_only_a_label(tmp_path):
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(tmp_path / "in" / "a.zip", "w") as archive:
        archive.writestr("../out.txt", "a bank")
    assert read_corpus(tmp_path / "in").tokens == 2
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "a.zip"]


def test_a_stray_cell_in_the_far_corner_is_refused():
    data = BytesIO()
    with xlsxwriter.Workbook(data) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD1048576", "x")
    with pytest.raises(HermitError, match="stray cell"):
        read_corpus(("a.xlsx", data.getvalue()))
