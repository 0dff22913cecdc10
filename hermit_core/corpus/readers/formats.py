"""Which reader a file goes to. Its content decides, and its suffix only hints."""

import re
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from hermit_core.corpus.readers.inputs import is_office_file
from hermit_core.corpus.readers.open_file import NotCorpusError, OpenFile
from hermit_core.corpus.readers.rows import Piece

# Each is imported when a file needs it: most of a short run is start-up time.
_READERS = {
    "text": "plain",
    "html": "web_page",
    "tei": "tei",
    "docx": "word_document",
    "epub": "epub",
    "pdf": "pdf",
    "csv": "delimited",
    "xlsx": "workbook",
    "jsonl": "records",
    "parquet": "parquet",
    "concordance": "concordance_text",
    "semeval-2010": "semeval",
    "semeval-2013": "semeval",
    "senseval": "senseval",
    "conllu": "conllu",
    "vertical": "vertical",
    "tagged": "inline_tags",
}
_OTHER_KINDS = {
    b"{\\rtf": "is an RTF document. Save it as docx or plain text.",
    b"\xd0\xcf\x11\xe0": "is an older Office file, or has a password. Save it as docx, xlsx, CSV or plain text.",
    b"PK\3\4": "is not text.",
    b"BZh91AY": "is packed with bzip2. Unpack it, or use zip, gzip or xz.",
    b"7z\xbc\xaf": "is packed with 7-Zip. Unpack it, or use zip, gzip or xz.",
    b"Rar!\x1a": "is packed with RAR. Unpack it, or use zip, gzip or xz.",
}
_PROLOG = rb"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\])?\s*>)*+"
_XML_KINDS = {
    "semeval-2013": rb"<instances[\s>]",
    "semeval-2010": rb"<[^\s<>]+\.(?:train|test|[nvjar])(?:\s[^<>]*)?/?>",
    "senseval": rb"(?:<corpus[^>]*>" + _PROLOG + rb")?<lexelt[\s>]",
    "tei": rb"<(?:\w+:)?(?:TEI|TEI\.2|teiCorpus|teiCorpus\.2|bncDoc)[\s>]",
}
_WEB_PAGES = (".html", ".htm", ".xhtml")
_KEY_LINE = re.compile(r"(\S+)[ \t]+\1\.\S+[ \t]+\S.*")


def read_file(source: OpenFile) -> Iterator[Piece]:
    if not source.head:
        raise NotCorpusError(source.name, "is empty.")
    source.report.format = _binary_format(source) or source.options.format or _text_format(source)
    pieces: Iterator[Piece] = _reader(source.report.format).read(source)
    return pieces


def _reader(kind: str) -> ModuleType:
    return import_module(f"{__package__}.{_READERS[kind]}")


def _binary_format(source: OpenFile) -> str | None:
    if source.head.startswith(b"PAR1\x15"):
        return "parquet"
    if source.head[:1024].lstrip().startswith(b"%PDF-"):
        return "pdf"
    if is_office_file(source.head):
        return _packed_format(source)
    for magic, reason in _OTHER_KINDS.items():
        if source.head.startswith(magic):
            raise NotCorpusError(source.name, reason)
    return None


def _packed_format(source: OpenFile) -> str:
    from hermit_core.corpus.readers.archives import open_zip

    names = open_zip(source.name, source.seekable()).namelist()
    if "META-INF/container.xml" in names:
        return "epub"
    return "docx" if any(name.startswith("word/") for name in names) else "xlsx"


def _text_format(source: OpenFile) -> str:
    # Without its zero bytes and byte order mark, the markup of UTF-16 looks like any other.
    start = source.head[:8192].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    for kind, root in _XML_KINDS.items():
        if re.match(_PROLOG + root, start, re.DOTALL):
            return kind
    lines = [line for line in source.sample.split("\n", 200)[:200] if line.strip()]
    if not lines:
        return "text"
    if source.suffix == ".key" or all(map(_KEY_LINE.fullmatch, lines)):
        raise NotCorpusError(source.name, "is a key, not text. Give it as the gold key (--gold).")
    if re.match(_PROLOG + rb"(?i:<(html|head|body)[\s>])", start, re.DOTALL) or source.suffix in _WEB_PAGES:
        return "html"
    # The commonest input is settled before the other readers are imported.
    if source.suffix == ".csv" and _reader("csv").has_header(source):
        return "csv"
    for kind in ("conllu", "jsonl", "vertical", "concordance", "tagged", "csv"):
        if _reader(kind).recognises(source, lines):
            return kind
    if source.suffix in (".xlsx", ".parquet", ".docx", ".epub", ".pdf", ".zip", ".gz", ".xz"):
        raise NotCorpusError(source.name, f"is not the {source.suffix} file that its name says. It may be damaged.")
    if re.match(rb"(?i)\s*<!doctype html", start):
        return "html"
    if source.suffix == ".xml" or re.match(rb"(?i)\s*<(\?xml|!doctype)", start):
        raise NotCorpusError(
            source.name,
            "is not TEI, SemEval, Senseval or a concordance. To read the text between its tags, choose HTML "
            "(--format html).",
        )
    return "text"
