"""CoNLL-U, the format of Universal Dependencies, and CoNLL-U Plus, which names its own columns."""

import re
from collections.abc import Iterator
from itertools import chain

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.rows import Piece, Span
from hermit_core.corpus.readers.tagged import Sentence, Word, check_length, is_word, read_sentences

_TOKEN_LINE = re.compile(r"\d{1,6}([-.]\d{1,6})?(\t[^\t]*){9}\s*")
_ID, _FORM, _LEMMA, _UPOS, _XPOS, _, _HEAD, _RELATION, _, _MISC = range(10)
_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_COLUMN_NAMES = re.compile(r"#\s*global\.columns\s*=(.*)")
Token = list[str]


def recognises(source: OpenFile, lines: list[str]) -> bool:
    first = next((line for line in lines if not line.startswith("#")), "")
    is_plus = any(map(_COLUMN_NAMES.match, lines[:10]))
    return (
        is_plus
        or source.suffix == ".conllu"
        or (first.startswith(("1\t", "1-")) and bool(_TOKEN_LINE.fullmatch(first)) and "_" in first)
    )


def read(source: OpenFile) -> Iterator[Piece]:
    return read_sentences(_sentences(source), ("lemma", "pos", "relation", "head"))


def _standard_lines(source: OpenFile) -> Iterator[str]:
    """The file's lines, with those of CoNLL-U Plus in the ten standard columns."""
    names: list[str] = []
    count = 0
    for number, line in enumerate(source.lines(), 1):
        if declared := _COLUMN_NAMES.match(line):
            names = declared[1].upper().split()
        is_token = bool(line.strip()) and (not line.startswith("#") or (names[:1] == ["FORM"] and "\t" in line))
        count = count + 1 if is_token else 0
        if names and is_token:
            cells = line.rstrip("\n").split("\t")
            if len(cells) < len(names) or "FORM" not in names:
                raise HermitError(f"{source.name}, line {number}: expected a FORM and {len(names)} cells, with tabs.")
            token = {"ID": str(count)} | dict(zip(names, cells, strict=False))
            line = "\t".join(token.get(name, "_") for name in _COLUMNS)
        yield line


def _sentences(source: OpenFile) -> Iterator[Sentence]:
    tokens: list[Token] = []
    comments: dict[str, str] = {}
    document: dict[str, str] = {}
    first = length = count = 0
    for number, line in enumerate(chain(_standard_lines(source), [""]), 1):
        if line.startswith("#"):
            name, _, value = line[1:].partition("=")
            comments[name.strip()] = value.strip()
        elif line.strip():
            if not _TOKEN_LINE.fullmatch(line):
                raise HermitError(f"{source.name}, line {number}: CoNLL-U has a number and nine more cells, with tabs.")
            token = line.rstrip("\n").split("\t")
            first, length = first if tokens else number, length + len(token[_FORM].encode()) + 1
            check_length(source, number, length)
            if token[_ID].isdecimal() and int(token[_ID]) != (count := count + 1):
                raise HermitError(f"{source.name}, line {number}: expected word {count}. A blank line ends a sentence.")
            # An empty node, such as 8.1, is not in the text.
            if "." not in token[_ID]:
                tokens.append(token)
        elif tokens:
            if "newdoc id" in comments or "newdoc" in comments or not source.report.documents:
                source.report.documents += 1
                document = {"document": comments["newdoc id"]} if "newdoc id" in comments else {}
            document = document | {name[6:]: value for name, value in comments.items() if name.startswith("meta::")}
            own = {name: value for name, value in comments.items() if value and _is_metadata(name)}
            text, words = _align(tokens, comments.get("text"))
            yield Sentence(comments.get("sent_id") or f"{source.name}:{first}", text, words, document | own)
            tokens, comments, length, count = [], {}, 0, 0


def _is_metadata(comment: str) -> bool:
    return comment.isidentifier() and not comment.startswith(("text", "sent_id", "translit", "new"))


def _align(tokens: list[Token], written: str | None) -> tuple[str, list[Word]]:
    """Find each word in the sentence as written, or in one rebuilt from the tokens where that is missing or differs."""
    groups = _surface(tokens)
    rebuilt = "".join(token[_FORM] + _space_after(token) for token, _ in groups).rstrip(" ")
    text = written if written and "".join(written.split()) == "".join(rebuilt.split()) else rebuilt
    spans = _spans(text.encode(), groups)
    if spans is None:
        text, spans = rebuilt, _spans(rebuilt.encode(), groups) or {}
    words = []
    for token in tokens:
        if token[_ID] in spans and token[_UPOS] != "PUNCT" and is_word(token[_FORM]):
            head = str(spans[token[_HEAD]][0]) if token[_HEAD] in spans else ""
            pos = token[_XPOS] if token[_UPOS] == "_" else token[_UPOS]
            tags = ("" if tag == "_" else tag for tag in (token[_LEMMA], pos, token[_RELATION], head))
            words.append(Word(*spans[token[_ID]], tuple(tags)))
    return text, words


def _space_after(token: Token) -> str:
    return "" if "SpaceAfter=No" in token[_MISC] else " "


def _surface(tokens: list[Token]) -> list[tuple[Token, list[Token]]]:
    """Each token of the text with its words: a range such as 3-4 has several."""
    groups: list[tuple[Token, list[Token]]] = []
    last = 0
    for token in tokens:
        if "-" in token[_ID]:
            groups.append((token, []))
            last = int(token[_ID].partition("-")[2])
        elif groups and int(token[_ID]) <= last:
            groups[-1][1].append(token)
        else:
            groups.append((token, [token]))
    return groups


def _spans(text: bytes, groups: list[tuple[Token, list[Token]]]) -> dict[str, Span] | None:
    spans, end = {}, 0
    for token, words in groups:
        form = token[_FORM].strip().encode()
        if (start := text.find(form, end)) < 0:
            return None
        end = start + len(form)
        # "don't" divides into its words. French "du" does not, and both "de" and "le" cover it.
        divides = len(words) > 1 and "".join(word[_FORM] for word in words).encode() == form
        for word in words:
            spans[word[_ID]] = (start, start := start + len(word[_FORM].encode())) if divides else (start, end)
    return spans
