"""Sense-tagged text: SemCor, MASC and WordNet's examples, as passages whose words carry senses."""

import json
import lzma
import re
import tarfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from lxml import etree

from scripts.encoder.lexicon import Lexicon, lemmas_of

PASSAGE_WORDS = 40
"""Neighbouring sentences are joined up to this length, since the encoder will read across full stops."""

_SEMCOR_CLASSES = {"N": "n", "V": "v", "J": "a", "R": "r"}
_OXFORD_CLASSES = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_SPACE_BEFORE_MARK = re.compile(r" (?=[.,;:?!)%]|'s\b|n't\b|'')|(?<=\() |(?<=``) ")


@dataclass(frozen=True)
class Tag:
    start: int
    end: int
    word: str
    word_class: str
    senses: tuple[int, ...]
    """WordNet's senses, of which one is right. An Oxford sense may cover several, or none."""
    oxford: str = ""


@dataclass(frozen=True)
class Passage:
    text: str
    tags: tuple[Tag, ...]


def semcor(folder: Path, lexicon: Lexicon) -> Iterator[Passage]:
    with lzma.open(folder / "semcor3.0.jsonl.xz", "rt", encoding="utf-8") as file:
        for _, records in groupby(map(json.loads, file), lambda record: record["doc"]):
            yield from _joined(_semcor_sentence(record, lexicon) for record in records)


def oxford(folder: Path, lexicon: Lexicon, part: str) -> Iterator[Passage]:
    """The `masc` or `semcor` part of the corpus with senses of the New Oxford American Dictionary."""
    covered = oxford_senses(folder, lexicon)
    documents = {}
    with tarfile.open(folder / "noad_semcor_masc.tar.xz") as archive:
        for member in archive:
            if member.name.startswith(f"noad_semcor_masc/{part}/") and member.name.endswith(".xml"):
                documents[member.name] = archive.extractfile(member).read()
    for name in sorted(documents):
        yield from _joined(_oxford_sentences(etree.fromstring(documents[name]), covered))


def oxford_senses(folder: Path, lexicon: Lexicon) -> dict[str, tuple[int, ...]]:
    """The senses of WordNet that each Oxford sense covers."""
    with tarfile.open(folder / "noad_semcor_masc.tar.xz") as archive:
        lines = archive.extractfile("noad_semcor_masc/manual_map.txt").read().decode().splitlines()
    rows = (line.partition("\t") for line in lines)
    return {name: _senses(keys.split(","), lexicon) for name, _, keys in rows}


def wordnet_examples(lexicon: Lexicon) -> Iterator[Passage]:
    for number, sense in enumerate(lexicon.senses):
        words = {word.lower() for word in sense.counts}
        for text in sense.examples:
            for match in re.finditer(r"[\w-]+", text):
                if found := words & lemmas_of(match[0]):
                    yield Passage(text, (Tag(*match.span(), min(found), sense.word_class, (number,)),))
                    break


def _semcor_sentence(record: dict, lexicon: Lexicon) -> Passage:
    text = record["text"]
    # SemCor has a space before each mark, and real text has none.
    spaces = [match.start() for match in _SPACE_BEFORE_MARK.finditer(text)]
    closed = _SPACE_BEFORE_MARK.sub("", text)
    quotes = [match.start() for match in re.finditer("``|''", closed)]

    def moved(offset: int) -> int:
        offset -= sum(space < offset for space in spaces)
        return offset - sum(quote < offset for quote in quotes)

    tags = []
    for tag in record["senses"]:
        word_class, senses = _SEMCOR_CLASSES.get(tag["pos"][:1]), _senses(tag["keys"], lexicon)
        if word_class and senses and tag["pos"] != "NNP":
            tags.append(Tag(moved(tag["start"]), moved(tag["end"]), tag["lemma"].replace("_", " "), word_class, senses))
    return Passage(re.sub("``|''", '"', closed), tuple(tags))


def _oxford_sentences(document: etree._Element, covered: dict[str, tuple[int, ...]]) -> Iterator[Passage]:
    text, tags = "", []
    for token in document:
        gap, written = token.get("break_level"), token.get("text")
        if text and gap in ("SENTENCE_BREAK", "PARAGRAPH_BREAK"):
            yield Passage(text, tuple(tags))
            text, tags = "", []
        if text and gap != "NO_BREAK":
            text += " "
        if (sense := token.get("sense")) and (word_class := _OXFORD_CLASSES.get(token.get("pos"))):
            span = len(text), len(text) + len(written)
            tags.append(Tag(*span, token.get("lemma").lower(), word_class, covered.get(sense, ()), sense))
        text += written
    yield Passage(text, tuple(tags))


def _senses(keys: Iterable[str], lexicon: Lexicon) -> tuple[int, ...]:
    return tuple(lexicon.by_key[key] for key in keys if key in lexicon.by_key)


def _joined(sentences: Iterable[Passage]) -> Iterator[Passage]:
    text, tags = "", []
    for sentence in sentences:
        if text and len(f"{text} {sentence.text}".split()) > PASSAGE_WORDS:
            yield Passage(text, tuple(tags))
            text, tags = "", []
        if text:
            text += " "
        for tag in sentence.tags:
            span = tag.start + len(text), tag.end + len(text)
            tags.append(Tag(*span, tag.word, tag.word_class, tag.senses, tag.oxford))
        text += sentence.text
    yield Passage(text, tuple(tags))
