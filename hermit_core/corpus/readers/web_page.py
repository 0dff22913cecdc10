"""HTML, as web pages, e-books and converted documents have it."""

import re
from collections.abc import Iterable, Iterator, Mapping

from lxml import etree

from hermit_core.corpus.readers.dates import date_in
from hermit_core.corpus.readers.flowing_text import one_line, paragraphs_of
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.plain import read_paragraphs
from hermit_core.corpus.readers.rows import BATCH, Piece

_INLINE = re.compile(
    "a|abbr|acronym|b|bdi|bdo|big|cite|code|data|dfn|em|font|i|img|ins|kbd|mark|nobr|q|ruby|rb|s|samp|small|span|"
    "strike|strong|sub|sup|time|tt|u|var|wbr"
)
_NOT_TEXT = re.compile("script|style|noscript|template|nav|svg|select|button|iframe|rt|rp|del|title")
_NOT_TEXT_CLASSES = ("pagenum", "pageno", "pagebreak", "noteref", "mw-editsection", "navigation", "contentinfo")
_NOTE_LINK = re.compile(r"#(foot|end)note-")
_DATE_FIELDS = ("date", "dc.date", "dcterms.issued", "article:published_time", "datepublished", "citation_date")


def read(source: OpenFile) -> Iterator[Piece]:
    return read_paragraphs(source, html_paragraphs(source.blocks(BATCH), source.metadata))


def html_paragraphs(parts: Iterable[str], metadata: dict[str, str]) -> Iterator[str]:
    """The paragraphs of a page that comes in `parts`. Its title, author and date go into `metadata`."""
    page = _Page(metadata)
    parser = etree.HTMLParser(target=page, encoding="utf-8", no_network=True, huge_tree=True)  # type: ignore[arg-type]
    parser.feed(b" ")
    for part in parts:
        parser.feed(part.lstrip("\ufeff").replace("\0", "").encode(errors="replace"))
        yield from page.take()
    parser.close()
    yield from page.take()


class _Page:
    """A target for lxml's parser."""

    def __init__(self, metadata: dict[str, str]) -> None:
        self._metadata = metadata
        self._title = ""
        self._open: list[str] = []
        self._hidden_from: int | None = None  # The depth of the outermost open element that is not text.
        self._text: list[str] = []
        self._done: list[str] = []

    def take(self) -> list[str]:
        done, self._done = self._done, []
        return done

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._open.append(tag)
        if self._hidden_from is None and _is_hidden(tag, attributes):
            self._hidden_from = len(self._open)
        if tag == "meta":
            self._note(attributes)
        elif tag == "br":
            # One break ends a line, and two a paragraph.
            if self._text and self._text[-1] == "\n":
                self.close()
            self._text.append("\n")
        elif not _INLINE.fullmatch(tag) and self._hidden_from is None:
            self.close()

    def end(self, tag: str) -> None:
        if self._hidden_from is None and not _INLINE.fullmatch(tag) and tag != "br":
            self.close()
        if self._hidden_from == len(self._open):
            self._hidden_from = None
        self._open.pop()

    def data(self, text: str) -> None:
        if self._open[-2:] == ["head", "title"]:
            self._title += text
            self._metadata["title"] = one_line(self._title)
        elif self._hidden_from is None and not (text.isspace() and self._text[-1:] == ["\n"]):
            self._text.append(text if text != "\n" else " \n")

    def close(self) -> None:
        """End the paragraph."""
        text, self._text = "".join(self._text), []
        self._done += paragraphs_of(text if "pre" in self._open else one_line(text))

    def _note(self, attributes: Mapping[str, str]) -> None:
        name = (attributes.get("name") or attributes.get("property") or attributes.get("itemprop") or "").lower()
        if name in _DATE_FIELDS:
            self._metadata.update(date_in(attributes.get("content", "")))
        elif name in ("author", "dc.creator") and attributes.get("content"):
            self._metadata["author"] = attributes["content"]


def _is_hidden(tag: str, attributes: Mapping[str, str]) -> bool:
    if _NOT_TEXT.fullmatch(tag) or "hidden" in attributes or _NOTE_LINK.match(attributes.get("href", "")):
        return True
    kinds = " ".join(attributes.get(name, "") for name in ("class", "role", "epub:type"))
    return tag not in ("html", "body") and any(kind in _NOT_TEXT_CLASSES for kind in kinds.split())
