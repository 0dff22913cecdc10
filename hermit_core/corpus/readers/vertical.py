"""Vertical files, from Sketch Engine, the Corpus Workbench, TreeTagger or COCA: a token on each line, with its tags."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from hermit_core.corpus.readers import delimited
from hermit_core.corpus.readers.markup import attributes, decode
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.rows import Piece
from hermit_core.corpus.readers.tagged import Sentence, Word, check_length, is_word, read_sentences
from hermit_core.corpus.readers.token_columns import LEMPOS, TokenColumns, cell, is_header, token_columns

STRUCTURE = re.compile(r"<(/?)([A-Za-z?!][\w.:-]*)([^\t]*)>\s*")
SENTENCE_ENDS = (".", "!", "?", "。")
Entry = tuple[int, str | list[str]]
"""A line's number, and a token's cells, a structure's tag, or an empty string for a break."""

_DOCUMENTS = ("doc", "text")
_SENTENCES = ("s", "sentence")
_BREAKS = ("p", "head", "u", *_SENTENCES, *_DOCUMENTS)
_INLINE = ("g", "name", "ne", "hi", "mwe", "phr", "foreign", "date", "num", "lb", "pb")
_NAMED_COLUMNS = re.compile(r"<!-- #vrt positional-attributes: (.*?)\s*-->")
_TEXT_MARK = re.compile(r"(?:@@|##)\d+|<p>|<h>")
"""COCA's tokens for the start of a text, a paragraph and a heading."""
_LONGEST_SENTENCE = 10_000


def recognises(source: OpenFile, lines: list[str]) -> bool:
    if source.suffix in (".vert", ".vrt") or (is_header(lines[0].split("\t")) and not delimited.has_header(source)):
        return True
    tokens = [line.rstrip() for line in lines if not STRUCTURE.fullmatch(line)]
    if _has_spaces_for_tabs(tokens):
        return True
    if not tokens or 10 * sum(" " in line for line in tokens) > len(tokens):
        return False
    tagged = 10 * sum("\t" in line for line in tokens) >= 9 * len(tokens) and source.suffix != ".csv"
    tagged = tagged and (source.suffix != ".tsv" or len(tokens) > 20)
    short = sorted(map(len, "\t".join(tokens).split("\t")))[-len(tokens) // 2] < 25
    return short and (len(tokens) < len(lines) or (tagged and not delimited.has_header(source)))


def read(source: OpenFile) -> Iterator[Piece]:
    lines = source.sample.split("\n")[:2000]
    sample = [line for line in lines if line.strip() and not STRUCTURE.fullmatch(line)]
    separator = None if _has_spaces_for_tabs(sample) else "\t"
    tokens = [line.split(separator) for line in sample]
    header = tokens.pop(0) if tokens and is_header(tokens[0]) else []
    declared = _NAMED_COLUMNS.search(source.sample)
    columns = token_columns(source, tokens, declared[1].split() if declared else header)

    def entries() -> Iterator[Entry]:
        for number, line in enumerate(source.lines(), 1):
            if not line.strip() or (line.startswith("<") and STRUCTURE.fullmatch(line)):
                yield number, line.strip()
            elif (cells := line.rstrip("\n").split(separator)) != header:
                yield number, cells

    has_sentences = any(re.match(r"<(s|sentence)[\s>]", line) for line in lines)
    return read_entries(source, entries(), columns, has_sentences)


def read_entries(
    source: OpenFile, entries: Iterable[Entry], columns: TokenColumns, has_sentences: bool
) -> Iterator[Piece]:
    """Unless the text `has_sentences` that it marks itself, one ends at a full stop or a break."""
    return read_sentences(_sentences(source, entries, columns, has_sentences), tuple(columns.tags))


def _has_spaces_for_tabs(lines: list[str]) -> bool:
    """As in the CoNLL shared tasks: each line has the same few cells, and the second or the last is a tag."""
    rows = [line.split() for line in lines[:200] if "\t" not in line]
    if len(rows) < max(10, len(lines[:200])) or not 2 <= len(rows[0]) <= 6 or len(Counter(map(len, rows))) > 1:
        return False
    return any(5 * sum(row[place].isupper() for row in rows) > 3 * len(rows) for place in (1, -1))


def _sentences(
    source: OpenFile, entries: Iterable[Entry], columns: TokenColumns, has_sentences: bool
) -> Iterator[Sentence]:
    structures: dict[str, dict[str, str]] = {}
    around: dict[str, dict[str, str]] = {}  # The structures that hold all the sentence's words so far.
    text, first, glued, ended, document = bytearray(), 0, False, False, ""
    words: list[Word] = []
    for number, entry in chain(entries, [(0, "</doc>")]):
        structure = STRUCTURE.fullmatch(entry) if isinstance(entry, str) else None
        form = decode(cell(entry, columns.token)) if isinstance(entry, list) else ""
        if structure:
            is_break = structure[2] in _BREAKS or not (has_sentences or structure[2] in _INLINE)
        else:
            is_break = not has_sentences and (ended or not entry)
        if form and _TEXT_MARK.fullmatch(form):
            form, is_break = "", True
        if form and columns.document is not None and cell(entry, columns.document) != document:
            document, is_break = cell(entry, columns.document), True
            structures[""] = {"document": document}
            source.report.documents += 1
        if text and is_break:
            yield Sentence(f"{source.name}:{first}", text.decode(), words, _metadata(around))
            text, words, ended = bytearray(), [], False
        if structure:
            closing, name, rest = structure.groups()
            glued = glued or name == "g"
            source.report.documents += int(not closing and name in _DOCUMENTS)
            if closing:
                structures.pop(name, None)
            elif name[0].isalpha() and name not in _INLINE and not rest.endswith("/"):
                structures[name] = attributes(rest)
        elif form:
            if not text:
                first, around = number, dict(structures)
            elif around != structures:
                around = {name: values for name, values in around.items() if structures.get(name) is values}
            text += b" " if text and not glued else b""
            start, glued = len(text), False
            text += form.encode()
            check_length(source, number, len(text))
            if is_word(form):
                words.append(Word(start, len(text), _tags(list(entry), columns)))
            ended = form in SENTENCE_ENDS or len(text) > _LONGEST_SENTENCE
    source.report.documents = source.report.documents or 1


def _metadata(structures: dict[str, dict[str, str]]) -> dict[str, str]:
    """Each attribute under its own name, or with its structure's if that would be unclear."""
    metadata: dict[str, str] = {}
    for structure, values in structures.items():
        for name, value in values.items():
            name = "document" if name == "id" and structure in _DOCUMENTS else name
            metadata[f"{structure} {name}" if name in metadata or name in ("id", "n", "pos") else name] = value
    return metadata


def _tags(token: list[str], columns: TokenColumns) -> tuple[str, ...]:
    tags = {name: decode(cell(token, place)) for name, place in columns.tags.items()}
    if tags.get("lemma") == "<unknown>":
        tags["lemma"] = ""
    elif columns.has_lempos:
        tags["lemma"] = LEMPOS.sub("", tags["lemma"])
    return tuple(tags.values())
