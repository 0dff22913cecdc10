"""TEI, with or without `<w>` around each word. The header is metadata."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html.entities import html5
from itertools import groupby
from typing import Any

from lxml import etree

from hermit_core.corpus.readers.dates import date_in
from hermit_core.corpus.readers.flowing_text import one_line
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.plain import passages_of
from hermit_core.corpus.readers.rows import BATCH, Piece, Rows, columns_of
from hermit_core.corpus.readers.safe_xml import SAFELY, parsing, title_and_author
from hermit_core.corpus.readers.tagged import Sentence, Word, check_length, is_word, read_sentences
from hermit_core.corpus.text.tokeniser import is_unspaced

_BLOCKS = re.compile(
    r"p|ab|head|lg|u|sp|stage|item|cell|row|list|table|div\d?|body|front|back|text|opener|closer|dateline|salute|"
    "signed|byline|epigraph|argument|trailer|titlePart|docAuthor|docImprint|castItem|label|post"
)
_NOT_TEXT = re.compile("fw|del|figDesc|desc|rdg|speaker|facsimile|standOff|sourceDoc|linkGrp|spanGrp|fs|rt")
_SECOND_CHOICES = ("sic", "orig", "abbr")
_LINE_BREAKS = ("lb", "pb", "cb", "l")
_TOKENS = ("w", "pc", "c")
_DATES = (
    ".//{*}creation//{*}date",
    ".//{*}origDate",
    ".//{*}correspAction//{*}date",
    ".//{*}sourceDesc//{*}bibl[@type='firstEdition']//{*}date",
    ".//{*}setting//{*}date",
    ".//{*}sourceDesc//{*}date",
    ".//{*}docDate",
    ".//{*}publicationStmt//{*}date",
)
"""Where a header may give the text's date, the best place first."""
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w+;)")


def read(source: OpenFile) -> Iterator[Piece]:
    passages = _passages(source)
    if re.search(rb"<(\w+:)?w[\s>]", source.head.replace(b"\0", b"")):
        return read_sentences((_sentence(source, *passage) for passage in enumerate(passages, 1)), ("lemma", "pos"))
    return _paragraphs(source, passages)


@dataclass
class _Passage:
    metadata: dict[str, str]
    parts: list[tuple[str, Mapping[str, str] | None]] = field(default_factory=list)
    """Stretches of text, each with its attributes if it is a token."""


def _passages(source: OpenFile) -> Iterator[_Passage]:
    document = _Document(source)
    parser = etree.XMLParser(target=document, encoding="utf-8", **SAFELY)  # type: ignore[arg-type]
    carried = ""
    with parsing(source):
        for number, block in enumerate(source.blocks(BATCH)):
            # Older files use the entities of a DTD that they do not include. None may be cut in two.
            text, bracket, rest = (carried + block if number else block.lstrip("\ufeff \n")).rpartition("<")
            parser.feed(_ENTITY.sub(_as_number, text).encode())
            carried = bracket + rest
            check_length(source, 0, len(carried) // 16)
            yield from document.take()
        parser.feed(carried.encode())
        parser.close()
    yield from document.take()


def _as_number(entity: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in html5.get(entity[1], "")) or entity[0]


class _Document:
    """A target for lxml's parser. It ends a passage at each paragraph, or at each sentence if the words are marked."""

    def __init__(self, source: OpenFile) -> None:
        self._report = source.report
        self._open: list[tuple[str, Mapping[str, str]]] = []
        self._hidden_from: int | None = None  # The depth of the outermost open element that is not text.
        self._token_from: int | None = None  # Likewise for the token.
        self._header: Any = None  # A tree builder, while the parser is inside a header.
        self._about: dict[str, str] = {}
        self._current = [_Passage({})]  # With those that a note has interrupted.
        self._done: list[_Passage] = []
        self._word_goes_on = False

    def take(self) -> list[_Passage]:
        done, self._done = self._done, []
        return done

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, parent = tag.rpartition("}")[2], self._open[-1][0] if self._open else ""
        self._open.append((name, attributes))
        if name == "teiHeader" and not self._header:
            self._header, self._hidden_from = etree.TreeBuilder(), len(self._open)
        if self._header:
            self._header.start(name, dict(attributes))
        if self._hidden_from is not None:
            return
        if _NOT_TEXT.fullmatch(name) or (parent == "choice" and name in _SECOND_CHOICES):
            self._hidden_from = len(self._open)
        elif name in _LINE_BREAKS:
            self._break_line(attributes.get("break") == "no" or self._token_from is not None)
        elif self._token_from is not None:
            return
        elif name in _TOKENS and (name != "c" or parent != "w"):
            self._token_from = len(self._open)
            self._current[-1].parts.append(("", attributes))
        elif name == "note":
            self._current.append(_Passage({}))
        elif _BLOCKS.fullmatch(name):
            self._report.documents += int(name == "text")
            self.close()

    def end(self, tag: str) -> None:
        depth, name = len(self._open), self._open[-1][0]
        if self._header:
            header = self._header.end(name)
            if self._hidden_from == depth:
                self._about, self._header = _metadata(header), None
        if self._hidden_from is not None:
            self._hidden_from = None if self._hidden_from == depth else self._hidden_from
        elif self._token_from is not None:
            self._token_from = None if self._token_from == depth else self._token_from
        elif name == "note":
            self.close()
            self._current.pop()
        elif _BLOCKS.fullmatch(name) or (
            name == "s" and any(token is not None for _, token in self._current[-1].parts)
        ):
            self.close()
        elif name in ("s", "l"):
            self._break_line(False)
        self._open.pop()

    def data(self, text: str) -> None:
        if self._header:
            self._header.data(text)
        if self._hidden_from is not None or (self._open[-1][0] == "choice" and text.isspace()):
            return
        text = text.lstrip() if self._word_goes_on else text
        self._word_goes_on = self._word_goes_on and not text
        parts = self._current[-1].parts
        if self._token_from is not None:
            parts[-1] = (parts[-1][0] + text, parts[-1][1])
        else:
            parts.append((text, None))

    def close(self) -> None:
        """End the passage."""
        passage, self._current[-1] = self._current[-1], _Passage({})
        if any(text.strip() for text, _ in passage.parts):
            speakers = [attributes["who"].replace("#", "") for _, attributes in self._open if "who" in attributes]
            passage.metadata = self._about | ({"who": speakers[-1]} if speakers else {})
            self._done.append(passage)

    def _break_line(self, inside_word: bool) -> None:
        parts = self._current[-1].parts
        if not inside_word:
            parts.append(("\n", None))
            return
        while parts and parts[-1][1] is None and not parts[-1][0].strip():
            parts.pop()
        if parts:
            parts[-1] = (parts[-1][0].rstrip().rstrip("-¬\xad"), parts[-1][1])
        self._word_goes_on = True


def _metadata(header: etree._Element) -> dict[str, str]:
    names = title_and_author(header, ".//{*}titleStmt/{*}title", ".//{*}titleStmt/{*}author")
    written = (
        " ".join([date.get("when") or date.get("from") or date.get("notBefore") or "", *map(str, date.itertext())])
        for path in _DATES
        for date in header.iterfind(path)
    )
    return names | next(filter(None, map(date_in, written)), {})


def _paragraphs(source: OpenFile, passages: Iterator[_Passage]) -> Iterator[Rows]:
    rows, size = Rows(given_ids=False), 0
    records: list[dict[str, str]] = []
    for number, passage in enumerate(passages, 1):
        text = one_line("".join(text for text, _ in passage.parts))
        for name, stretch in passages_of(f"{source.name}:{number}", text):
            rows.ids.append(name)
            rows.texts.append(stretch)
            records.append(passage.metadata)
        if (size := size + 100 + len(text)) > BATCH:
            rows.metadata = columns_of(records)
            yield rows
            rows, records, size = Rows(given_ids=False), [], 0
    rows.metadata = columns_of(records)
    yield rows


def _sentence(source: OpenFile, number: int, passage: _Passage) -> Sentence:
    """Words are spaced as in the file, except that two with nothing between them are set apart unless they `join`."""
    text, words = bytearray(), []
    spaced, last = False, ""
    for written, token in _tokens(passage):
        form, join = " ".join(written.split()), token.get("join", "") if token else ""
        spaced = spaced or written[:1].isspace() or (is_word(form) and is_word(last) and not is_unspaced(form))
        if not form:
            continue
        text += b" " if spaced and last and join not in ("left", "both") else b""
        if is_word(form):
            words.append(Word(len(text), len(text) + len(form.encode()), _tags(token or {})))
        text += form.encode()
        check_length(source, number, len(text))
        spaced, last = written[-1].isspace(), "" if join in ("right", "both") else form
    return Sentence(f"{source.name}:{number}", text.decode(), words, passage.metadata)


def _tokens(passage: _Passage) -> Iterator[tuple[str, Mapping[str, str] | None]]:
    """The passage's tokens, with the words of any text between them, such as a heading that was not tagged."""
    for is_token, parts in groupby(passage.parts, lambda part: part[1] is not None):
        if is_token:
            yield from parts
        else:
            between = "".join(text for text, _ in parts)
            yield from ((word, None) for word in re.findall(r"\s+|[^\s.,;:!?()“”\"]+|.", between))


def _tags(token: Mapping[str, str]) -> tuple[str, str]:
    pos = next((token[name] for name in ("pos", "msd", "type", "ana") if name in token), "")
    return token.get("lemma") or token.get("hw", ""), re.sub(r"^#|^UPosTag=|\|.*", "", pos)
