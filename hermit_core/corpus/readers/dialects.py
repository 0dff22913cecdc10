"""How each concordancer writes its lines when it does not write a table.

A dialect divides a file into records, and finds in each the left side, the hit, the right side and the references.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from hermit_core.corpus.readers.dates import date_in
from hermit_core.corpus.readers.hits import Parts, split_at_brackets, split_at_marks
from hermit_core.corpus.readers.markup import attributes, decode
from hermit_core.corpus.text.tokeniser import is_unspaced

Record = tuple[int, str]
"""The number of the line on which a record starts, and its text."""
Parse = Callable[[str], tuple[Parts, dict[str, str]] | None]


class Dialect(NamedTuple):
    sign: str
    """A pattern that the beginning of such a file has."""
    records: Callable[[Iterable[str]], Iterator[Record]]
    parser: Callable[[Sequence[str]], Parse]
    """Given the first records, which can show where the hit is, the function that takes one apart."""
    evidence: Literal["sign", "lines", "text", "hits"]
    """What tells such a file from others: the sign alone; nearly all its lines being readable; also their having text
    on both sides; or also their hits being alike."""


_HEADER_LINE = re.compile(
    r"[#\s\"]*(sub)?(corpus|concordance size|size|hits|relative|query|user|processed query)\b[^:\t,]{0,12}[:\t,]"
    r"|#(\s|-|$)|Reference,(Sentence|Left)",
    re.IGNORECASE,
)
_HEADER_WITHIN = 30
_SEPARATOR = re.compile(r"\t|[ \xa0]\|[ \xa0]")
_WORD = re.compile(r"[^\s.,;:!?\"“”«»()\[\]]+")


def _lines(lines: Iterable[str]) -> Iterator[Record]:
    """Each line below the block that tells of the corpus and the query."""
    for number, line in enumerate(lines, 1):
        if line.strip() and not (number <= _HEADER_WITHIN and _HEADER_LINE.match(line)):
            yield number, line.rstrip("\n")


def _referenced_line(line: str) -> tuple[Parts, dict[str, str]] | None:
    """Sketch Engine, NoSketch Engine and CQPweb: references, and then the line with its hit marked or set apart."""
    fields = _SEPARATOR.split(line.rstrip("\t") if "<" in line else line)
    for place, field in enumerate(fields):
        # A hit in a field of its own has its left side in the field before.
        is_alone = field.strip().startswith("<") and field.strip().endswith(">") and 0 < place < len(fields) - 1
        first = place - 1 if is_alone and " </" not in field else min(place, 2 if fields[0].strip().isdigit() else 1)
        if split_at_marks(field) or split_at_brackets(field):
            text = " ".join(fields[first:])
            parts = split_at_marks(text) or split_at_brackets(text)
            return (parts, _reference(" ".join(fields[:first]))) if parts else None
    if len(fields) in (3, 4) and 0 < len(fields[-2].split()) <= 5:
        return (fields[-3], fields[-2], fields[-1]), _reference("".join(fields[:-3]))
    return None


def _reference(text: str) -> dict[str, str]:
    dated = re.search(r"(?<![\w/-])\d{4}-\d\d-\d\d(?![\w/-])", text)
    return {"Reference": text} | (date_in(dated[0]) if dated else {})


_CQP_LINE = re.compile(r"\s*(\d+):\s*(?:((?:<\w+(?: [^<>]*)?>)+):)?(.*)")


def _cqp_line(line: str) -> tuple[Parts, dict[str, str]] | None:
    """`1000: <text_year 1900>: left <hit> right`."""
    if not (found := _CQP_LINE.fullmatch(line)):
        return None
    position, structures, text = found.groups("")
    parts = split_at_brackets(text) or (_referenced_line(text.strip("\t")) or [None])[0]
    references = {name.removeprefix("text_"): value for name, value in re.findall(r"<(\w+) ([^<>]*)>", structures)}
    return (parts, {"corpus position": position} | references) if parts else None


_ANTCONC_LINE = re.compile(r"(?:\s*(\d+)\t)?(.*?)(?:\t([^\t]*\.[A-Za-z]\w{1,4})(?:\t\d+)*)?\s*")


def _antconc_parser(sample: Sequence[str]) -> Parse:
    """AntConc 3: the line's number, its text and its file. By default only the hit's beginning is shown.

    That is a tab, or in older versions the same column in each line. The hit is as many words as all lines share.
    """
    bodies = [found[2] for found in map(_ANTCONC_LINE.fullmatch, sample) if found]
    starts = Counter(
        (word.start(), word[0][:3].lower()) for body in bodies for word in _WORD.finditer(body) if word.start() >= 10
    )
    (column, _), count = starts.most_common(1)[0] if starts else ((0, ""), 0)
    is_aligned = len(bodies) > 2 and 5 * count > 3 * len(bodies)

    def halves(body: str) -> tuple[str, str] | None:
        if body.count("\t") == 1:
            return body.partition("\t")[::2]
        return (body[:column], body[column:]) if is_aligned and "\t" not in body else None

    rests = [pair[1].lstrip().lower() for pair in map(halves, bodies) if pair]
    hit_pattern = re.compile(rf"\s*(?:{_shared_beginning(rests)})")

    def parse(line: str) -> tuple[Parts, dict[str, str]] | None:
        found = _ANTCONC_LINE.fullmatch(line)
        number, body, file = found.groups("") if found else ("", "", "")
        references = {name: value for name, value in (("line", number), ("file", file)) if value}
        if not references or (not file and (split_at_marks(body) or split_at_brackets(body))):
            return None
        if body.count("\t") == 2:
            left, hit, right = body.split("\t")
            return ((left, hit, right), references) if 0 < len(hit.split()) <= 5 and file else None
        if (pair := halves(body)) and (marked := hit_pattern.match(pair[1])):
            return (pair[0], marked[0], pair[1][marked.end() :]), references
        return None

    return parse


def _shared_beginning(rests: Sequence[str]) -> str:
    """A pattern for the hit, from lines that begin with it."""
    if (shared := os.path.commonprefix(list(rests))) and is_unspaced(shared) and len(rests) > 1:  # noqa: RUF071
        return f".{{{len(shared)}}}"
    words, length = [rest.split() for rest in rests], 1
    while len(words) >= 5:
        following = Counter(line[length].rstrip(".,;:!?") for line in words if len(line) > length)
        if max(following.values(), default=0) < 0.98 * len(words):
            break
        length += 1
    return rf"(?:\S+\s+){{{length - 1}}}[^\w\s]*\w[\w\u0300-\u036f\u0900-\u0dff]*|\S+"


_XML_FIELD = re.compile(r"<(left|kwic|right|sentence|ref)(?:_context|s|erence)?\b[^<>]*>(.*?)</\1\w*>", re.DOTALL)


def _xml_records(lines: Iterable[str]) -> Iterator[Record]:
    """By pattern and not by a parser, since NoSketch Engine leaves the corpus's own tags and ampersands unescaped."""
    waiting: list[str] = []
    for number, line in enumerate(lines, 1):
        *ends, rest = line.split("</line>")
        for end in ends:
            if opening := re.search(r"<line[\s>]", text := "".join([*waiting, end])):
                yield number, text[opening.start() :]
            waiting = []
        waiting.append(rest)
    if re.search(r"<line[\s>]", "".join(waiting)):
        raise EOFError


def _xml_line(record: str) -> tuple[Parts, dict[str, str]] | None:
    fields: dict[str, str] = {}
    for name, text in _XML_FIELD.findall(record):
        fields[name] = f"{fields.get(name, '')} {decode(text)}".strip()
    parts = split_at_marks(fields.get("sentence", ""))
    if not parts and fields.get("kwic"):
        parts = fields.get("left", ""), fields["kwic"], fields.get("right", "")
    own = attributes(record.partition(">")[0])
    return (parts, _reference(fields.get("ref") or own.get("refs") or own.get("ref", ""))) if parts else None


_COSMAS_SIGLE = r"[\w-]{2,8}/[\w-]{3}\.\d{5}\b"
_COSMAS_REFERENCE = re.compile(rf"\(({_COSMAS_SIGLE}.*)\)\s*\Z|\A\s*({_COSMAS_SIGLE}.*)\n", re.MULTILINE)
_COSMAS_KWIC = re.compile(r"([A-Z][\w/.-]{1,20}) +(.*)")


def _cosmas_records(lines: Iterable[str]) -> Iterator[Record]:
    """An export can list its hits twice: as lines under KWIC, and with more text under Belege, which then count."""
    kwic: list[Record] = []
    paragraph: list[str] = []
    in_passages = False
    for number, line in enumerate([*lines, ""], 1):
        if not in_passages:
            in_passages = bool(re.match(r"Belege\b", line))
            kwic += [(number, line.strip())] if "<B>" in line else []
        elif line.strip():
            paragraph.append(line)
        elif paragraph and "".join(paragraph).count("<B>") <= "".join(paragraph).count("</"):
            if "<B>" in (text := "".join(paragraph)):
                kwic = []
                yield number - len(paragraph), text
            # A reference may stand apart, above its passage.
            paragraph = paragraph if "<B>" not in text and re.match(_COSMAS_SIGLE, text) else []
    yield from kwic


def _cosmas_record(record: str) -> tuple[Parts, dict[str, str]] | None:
    if found := _COSMAS_REFERENCE.search(record):
        reference, text = found[1] or found[2], record[: found.start()] + record[found.end() :]
    else:
        reference, text = found.groups() if (found := _COSMAS_KWIC.fullmatch(record)) else ("", record)
    if not (parts := split_at_marks(decode(text))):
        return None
    # COSMAS marks a word together with the punctuation around it.
    before, hit, after = re.split(r"(\w(?:.*\w)?|$)", parts[1], maxsplit=1, flags=re.DOTALL)
    date = re.search(r"\d\d\.\d\d\.\d{4}|(?<=[ ,])(1\d|20)\d\d\b", reference)
    references = {"Reference": decode(reference)} | date_in(date[0] if date else "")
    return (parts[0] + before, hit, after + parts[2]), references


DIALECTS = {
    "Sketch Engine XML": Dialect(r"<line[\s>][\s\S]{0,5000}?(<kwic|coll)", _xml_records, lambda _: _xml_line, "sign"),
    "COSMAS": Dialect(r"COSMAS II-|(?m:^(KWIC|Belege) \()", _cosmas_records, lambda _: _cosmas_record, "sign"),
    "CQP": Dialect(r"(?m)^ *\d+:\s.*[<\t]", _lines, lambda _: _cqp_line, "lines"),
    "AntConc 3": Dialect(r"(?m)^ *\d+\t|\t[^\t\n]+\.[A-Za-z]\w{1,4}\s*$", _lines, _antconc_parser, "text"),
    "Sketch Engine": Dialect(r"[<\t]| \| ", _lines, lambda _: _referenced_line, "hits"),
}


def has_header_block(lines: Sequence[str]) -> bool:
    """Whether a file's first `lines` tell of a corpus and a query."""
    return sum(bool(_HEADER_LINE.match(line)) and line[1:2] != "-" and ":" in line for line in lines[:12]) > 1
