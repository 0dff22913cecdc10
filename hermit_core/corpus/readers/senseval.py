"""Senseval-2 and Senseval-3 lexical samples. Real ones have undeclared entities, bare ampersands and several roots."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hermit_core.base.errors import HermitError
from hermit_core.corpus.key import NOT_SENSES, Answer
from hermit_core.corpus.readers.limits import INSTANCE, oversized
from hermit_core.corpus.readers.markup import attributes, decode
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.rows import BATCH, UNMARKED, Piece, Rows, Span, columns_of

_OPENING = re.compile(r"<!--.*?(?:-->|\Z)|<(lexelt|instance)\b([^<>]*)>", re.DOTALL)
_CLOSING = re.compile(r"</instance\s*>|<instance\b")
_ANSWER = re.compile(r"<answer\b([^<>]*)>")
_CONTEXT = re.compile(r"<context\b[^<>]*>(.*)</context\s*>", re.DOTALL)
_MARKUP = re.compile(r"(<!\[CDATA\[.*?\]\]>|<!--.*?-->|</?[A-Za-z][^<>]*>)", re.DOTALL)


class _Instance(NamedTuple):
    text: str
    id: str
    word: str
    head: Span
    gold: str | Answer
    metadata: dict[str, str]


def read(source: OpenFile) -> Iterator[Piece]:
    text, word, last = "", "", ""
    for fresh in source.blocks(BATCH):
        text, done = text + fresh, 0
        instances = []
        while opening := _OPENING.search(text, done):
            if opening[1] == "instance":
                closing = _CLOSING.search(text, opening.end())
                if not closing:
                    break
                if closing[0] == "<instance":
                    raise _unclosed(source, opening[2])
                instances.append(_instance(source, word, opening[2], text[opening.end() : closing.start()]))
                done = closing.end()
            elif opening[1] or opening[0].endswith("-->"):
                word, done = attributes(opening[2] or "").get("item", word), opening.end()
            else:
                break
        text, last = (text[opening.start() :], opening[2] or "") if opening else (text[done:][-1000:], "")
        if len(text) > 8 * INSTANCE:
            raise oversized(f"{source.name}, instance {attributes(last).get('id', '')}")
        if instances:
            texts, ids, words, heads, gold, metadata = map(list, zip(*instances, strict=True))
            yield Rows(texts, ids, True, words, heads, gold=gold, metadata=columns_of(metadata))
    if "<instance" in text:
        raise _unclosed(source, last)


def _unclosed(source: OpenFile, tag: str) -> HermitError:
    return HermitError(f"{source.name} is cut short or damaged: instance {attributes(tag).get('id', '')} has no end.")


def _instance(source: OpenFile, word: str, tag: str, body: str) -> _Instance:
    source.report.documents += 1
    metadata = attributes(tag)
    name = metadata.pop("id", "") or f"{word}.{source.report.documents}"
    answers = (attributes(answer).get("senseid") for answer in _ANSWER.findall(body))
    senses = [sense for sense in answers if sense and sense not in NOT_SENSES]
    context = _CONTEXT.search(body)
    text, head = _text_and_head(context[1] if context else "")
    gold = dict.fromkeys(senses, 1.0) if len(set(senses)) > 1 else "".join(senses[:1])
    # NLTK's copies write `line-n`.
    return _Instance(text, name, re.sub(r"-([nvajr])$", r".\1", word), head, gold, metadata)


def _text_and_head(context: str) -> tuple[str, Span]:
    text, start, end = "", -1, -1
    for place, part in enumerate(_MARKUP.split(context)):
        if place % 2 == 0:
            text += decode(part)
        elif part.startswith("<![CDATA["):
            text += part[9:-3]
        elif start < 0 and re.match(r"<head\b", part):
            start = len(text)
        elif end < 0 and part.startswith("</head"):
            end = len(text)
    head = text[start:end] if 0 <= start < end else ""
    if not head.strip():
        return text.strip(), UNMARKED
    start = end - len(head.lstrip()) - (len(text) - len(text.lstrip()))
    return text.strip(), (start, start + len(head.strip()))
