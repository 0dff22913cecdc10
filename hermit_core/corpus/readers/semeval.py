"""The XML of SemEval-2010 Task 14 and SemEval-2013 Task 13: a file for each word, an element for each instance."""

import re
from collections.abc import Iterator
from functools import partial

from lxml import etree

from hermit_core.corpus.readers.inputs import reading
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.rows import BATCH, UNMARKED, Piece, Rows, Span
from hermit_core.corpus.readers.safe_xml import SAFELY, parsing

Element = etree._Element
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_BRACKET = re.compile("-[LR][RSC]B-")


def read(source: OpenFile) -> Iterator[Piece]:
    if source.is_whole:
        yield partial(_parse_whole, source)
        return
    with parsing(source):
        waiting: list[Element] = []
        size = 0
        for _, element in etree.iterparse(source.binary(), encoding=source.options.encoding, **SAFELY):
            root = element.getparent()
            if root is not None and root.getparent() is None:
                waiting.append(element)
                size += 100 + sum(map(len, element.itertext()))
                if size > BATCH:
                    yield _rows(source, root, waiting)
                    # The parser is still adding to the last element's tail.
                    del root[: root.index(element)]
                    waiting, size = [], 0
        yield _rows(source, element, waiting)


def _parse_whole(source: OpenFile) -> Rows:
    data, encoding = source.head, None
    with reading(source.name), parsing(source):
        if source.options.encoding:
            data, encoding = "".join(source.blocks(BATCH)).encode(), "utf-8"
        root = etree.fromstring(data.lstrip(), etree.XMLParser(encoding=encoding, **SAFELY))
    return _rows(source, root, list(root))


def _rows(source: OpenFile, root: Element, instances: list[Element]) -> Rows:
    source.report.documents += len(instances)
    return (
        _rows_2013(source, root, instances) if source.report.format == "semeval-2013" else _rows_2010(root, instances)
    )


def _rows_2010(root: Element, instances: list[Element]) -> Rows:
    word = re.sub(r"\.(train|test)$", "", root.tag)
    rows = Rows([instance.text or "" for instance in instances], [instance.tag for instance in instances], True)
    rows.words = [word] * len(instances)
    if root.xpath("boolean(*/*)"):
        rows.texts, rows.sentence = map(list, zip(*map(_text_and_sentence, instances), strict=True))
    else:
        rows.texts = [_with_brackets(text) if "B-" in text else text for text in rows.texts]
    return rows


def _text_and_sentence(instance: Element) -> tuple[str, Span]:
    text, sentence = _with_brackets(instance.text or ""), UNMARKED
    for child in instance:
        for part, is_inside in ((_text(child), True), (child.tail or "", False)):
            # An element's edge parts two words, even with no space beside it.
            if text[-1:].strip() and part[:1].strip():
                text += " "
            start, text = len(text), text + _with_brackets(part)
            if is_inside and child.tag == "TargetSentence" and sentence == UNMARKED:
                sentence = start, len(text)
    return text, sentence


def _with_brackets(text: str) -> str:
    return _BRACKET.sub(lambda name: _BRACKETS[name[0]], text)


def _rows_2013(source: OpenFile, root: Element, instances: list[Element]) -> Rows:
    texts = [_text(instance) for instance in instances]
    ids = [instance.get("id") or f"{source.name}:{instance.sourceline}" for instance in instances]
    words = [
        ".".join(filter(None, (instance.get(name) or root.get(name) for name in ("lemma", "partOfSpeech"))))
        for instance in instances
    ]
    return Rows(texts, ids, True, words, [_token(*pair) for pair in zip(instances, texts, strict=True)])


def _token(instance: Element, text: str) -> Span:
    """The offsets, or where they miss (they count UTF-16 units), the nearest place that holds the token."""
    start, end = (int(at) if at.isdecimal() else -1 for at in (instance.get(f"token{x}", "") for x in ("Start", "End")))
    token = instance.get("token")
    if token and text[start:end] != token:
        places = (match.span() for match in re.finditer(re.escape(token), text))
        return min(places, key=lambda span: abs(span[0] - start), default=UNMARKED)
    return (start, end) if 0 <= start < end <= len(text) else UNMARKED


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext()))
