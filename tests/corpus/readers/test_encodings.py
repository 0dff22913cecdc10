import pytest

from hermit_core import HermitError, read_corpus

POLISH = "Świeże śliwki są źródłem witamin, a dzieci wolą słodkie jabłka z naszego sadu."
RUSSIAN = "Он открыл счёт в банке на прошлой неделе, а потом уехал домой."


def read(data, **options):
    corpus = read_corpus(("a.txt", data), **options)
    return corpus.batches[0].passages.read(0), corpus.report.notes()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(POLISH, "iso-8859-2"), (POLISH, "cp1250"), (RUSSIAN, "cp866"), (RUSSIAN, "koi8-r"), (RUSSIAN, "cp1251")],
)
def test_an_older_encoding_is_read_and_named_with_its_file(text, encoding):
    read_as, (note,) = read(text.encode(encoding))
    assert read_as == text
    assert "a.txt" in note


def test_utf8_with_cut_bytes_is_utf8():
    assert read(RUSSIAN.encode()[1:]) == (
        "\ufffd" + RUSSIAN[1:],
        ["Bytes that are not UTF-8, replaced by �: 1 in a.txt."],
    )


@pytest.mark.parametrize("control", ["\0", "\x01", "\x0c", "\x1a", "\x1b"])
def test_ascii_with_a_control_byte_gets_no_note(control):
    text = f"The bank {control} was shut. " + "It opens again next week. " * 5 + "End."
    assert read(text.encode()) == (text, [])


def test_a_named_utf8_replaces_and_counts_its_bad_bytes():
    text, (note,) = read("café déjà".encode("cp1252"), encoding="utf-8")
    assert text == "caf\ufffd d\ufffdj\ufffd"
    assert "3 in a.txt" in note


def test_where_two_encodings_fit_equally_the_user_chooses(monkeypatch):
    guesses = [{"encoding": name, "confidence": 0.1} for name in ("Windows-1251", "KOI8-R")]
    monkeypatch.setattr("chardet.detect_all", lambda *data, **settings: guesses)
    with pytest.raises(HermitError, match=r"a\.txt could be in .* or in .*--encoding"):
        read(b"x \xe0\xe8")
