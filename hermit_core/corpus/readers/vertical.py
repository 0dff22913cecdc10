"""Vertical files, from Sketch Engine, the Corpus Workbench or TreeTagger: a token on each line, then its tags."""

import re
from collections.abc import Iterator
from itertools import chain

from hermit_core.corpus.readers import delimited
from hermit_core.corpus.readers.markup import attributes, decode
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.rows import Piece
from hermit_core.corpus.readers.tagged import Sentence, Word, check_length, is_word, read_sentences

_STRUCTURE = re.compile(r"<(/?)([A-Za-z?!][\w.:-]*)([^\t]*)>\s*")
_DOCUMENTS = ("doc", "text")
_BREAKS = ("s", "p", "head", "u", *_DOCUMENTS)
_LEMPOS = re.compile(r"(?<=.)-[a-z]$")
_LONGEST_SENTENCE = 10_000


def recognises(source: OpenFile, lines: list[str]) -> bool:
    if source.suffix in (".vert", ".vrt"):
        return True
    tokens = [line.rstrip() for line in lines if not _STRUCTURE.fullmatch(line)]
    if not tokens or 10 * sum(" " in line for line in tokens) > len(tokens):
        return False
    tagged = 10 * sum("\t" in line for line in tokens) >= 9 * len(tokens) and source.suffix not in (".csv", ".tsv")
    short = sorted(map(len, "\t".join(tokens).split("\t")))[-len(tokens) // 2] < 25
    return short and (len(tokens) < len(lines) or (tagged and not delimited.has_header(source)))


def read(source: OpenFile) -> Iterator[Piece]:
    lines = source.sample.split("\n")[:2000]
    sample = [line.split("\t") for line in lines if "\t" in line]
    columns = _tag_columns(sample)
    lempos = "lemma" in columns and 2 * sum(bool(_LEMPOS.search(_cell(t, columns["lemma"]))) for t in sample) > len(
        sample
    )
    has_sentences = any(re.match(r"<s[\s>]", line) for line in lines)
    return read_sentences(_sentences(source, columns, lempos, has_sentences), tuple(columns))


def _tag_columns(tokens: list[list[str]]) -> dict[str, int]:
    """Corpora differ in their order. The lemma is the column that begins like the word; the first other is the tag."""
    others = list(range(1, min(max(map(len, tokens), default=1), 4)))
    likeness = {at: sum(_cell(token, at)[:1].lower() == token[0][:1].lower() for token in tokens) for at in others}
    lemmas = [at for at in others if 2 * likeness[at] > len(tokens)]
    tags = [at for at in others if at not in lemmas]
    return {name: found[0] for name, found in (("lemma", lemmas), ("pos", tags)) if found}


def _cell(token: list[str], column: int) -> str:
    return token[column].strip() if column < len(token) else ""


def _sentences(source: OpenFile, columns: dict[str, int], lempos: bool, has_sentences: bool) -> Iterator[Sentence]:
    structures: dict[str, dict[str, str]] = {}
    text, first, glued, ended = bytearray(), 0, False, False
    words: list[Word] = []
    for number, line in enumerate(chain(source.lines(), ["</doc>"]), 1):
        structure = _STRUCTURE.fullmatch(line) if line.startswith("<") else None
        is_break = structure[2] in _BREAKS if structure else not has_sentences and (ended or not line.strip())
        if text and is_break:
            metadata = {name: value for values in structures.values() for name, value in values.items()}
            yield Sentence(f"{source.name}:{first}", text.decode(), words, metadata)
            text, words, ended = bytearray(), [], False
        if structure:
            closing, name, rest = structure.groups()
            glued = glued or name == "g"
            source.report.documents += not closing and name in _DOCUMENTS
            if closing:
                structures.pop(name, None)
            elif name in _DOCUMENTS:
                structures[name] = {
                    "document" if key == "id" else key: value for key, value in attributes(rest).items()
                }
        elif form := decode((token := line.split("\t"))[0].strip()):
            first = first if text else number
            text += b" " if text and not glued else b""
            start, glued = len(text), False
            text += form.encode()
            check_length(source, number, len(text))
            if is_word(form):
                words.append(Word(start, len(text), _tags(token, columns, lempos)))
            ended = form in (".", "!", "?", "。") or len(text) > _LONGEST_SENTENCE
    source.report.documents = source.report.documents or 1


def _tags(token: list[str], columns: dict[str, int], lempos: bool) -> tuple[str, ...]:
    tags = {name: decode(_cell(token, at)) for name, at in columns.items()}
    if lemma := tags.get("lemma"):
        tags["lemma"] = "" if lemma == "<unknown>" else _LEMPOS.sub("", lemma) if lempos else lemma
    return tuple(tags.values())
