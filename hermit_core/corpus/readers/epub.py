"""EPUB: a zip of web pages, with a package file that gives their order and tells of the book."""

import io
import posixpath
import re
from collections.abc import Iterator
from typing import IO
from urllib.parse import unquote

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.archives import check_zip, open_entry, open_zip
from hermit_core.corpus.readers.dates import date_in
from hermit_core.corpus.readers.limits import INSTANCE
from hermit_core.corpus.readers.open_file import NotCorpusError, OpenFile
from hermit_core.corpus.readers.plain import read_paragraphs
from hermit_core.corpus.readers.rows import BATCH, Piece
from hermit_core.corpus.readers.safe_xml import first_text, parse, title_and_author
from hermit_core.corpus.readers.web_page import html_paragraphs

_ENCRYPTION = "META-INF/encryption.xml"
_EMPTY_ELEMENT = re.compile(r"<(title|script|style)\b[^<>]*/>")
"""XHTML can close these at once, but to an HTML parser all that follows would be inside them."""


def read(source: OpenFile) -> Iterator[Piece]:
    if source.uploaded:
        check_zip(source.name, source.seekable())
    archive = open_zip(source.name, source.seekable())

    names = set(archive.namelist())

    def member(name: str) -> IO[bytes]:
        if name not in names:
            raise HermitError(f"{source.name} is not an EPUB, or is damaged: it lacks {name or 'a package file'}.")
        return open_entry(source.name, archive, archive.getinfo(name))

    def content(name: str) -> bytes:
        with member(name) as stream:
            return stream.read(16 * INSTANCE)

    roots = parse(source, content("META-INF/container.xml")).iterfind(".//{*}rootfile")
    package_name = next((root.get("full-path", "") for root in roots), "")
    package = parse(source, content(package_name))
    source.metadata = title_and_author(package) | date_in(first_text(package, ".//{*}date"))
    folder = posixpath.dirname(package_name)
    pages = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iterfind(".//{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    order = (item.get("idref") for item in package.iterfind(".//{*}itemref"))
    spine = dict.fromkeys(pages[key] for key in order if key in pages)
    encrypted = unquote(content(_ENCRYPTION).decode(errors="replace")) if _ENCRYPTION in names else ""
    if any(name in encrypted for name in spine):
        raise NotCorpusError(source.name, "is locked by its seller (DRM), and cannot be read.")

    def paragraphs() -> Iterator[str]:
        for name in spine:
            with member(name) as stream:
                # EPUB allows these two encodings only.
                encoding = "utf-16" if stream.read(2) in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
                stream.seek(0)
                text = io.TextIOWrapper(stream, encoding, "replace")
                blocks = iter(lambda: _EMPTY_ELEMENT.sub("", text.read(BATCH)), "")  # noqa: B023
                yield from html_paragraphs(blocks, {})

    return read_paragraphs(source, paragraphs())
