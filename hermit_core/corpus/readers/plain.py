"""Running text, cut into the paragraphs or lines that a window stays inside."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, pairwise
from unicodedata import normalize

from hermit_core.corpus.readers.front_matter import without_front_matter
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.rows import BATCH, Piece, Rows

LONGEST_PASSAGE = 100_000
_NARROWEST_MARGIN, _WIDEST_MARGIN = 30, 200
_SPARE_SPACE = re.compile(r"(?<=\s)\s+|(?<=\w-)\n")
"""What wrapping adds to a text, or takes away."""
SENTENCE_END = re.compile(r"[.!?…。！？؟।॥։።][\s\"'”’»«“)\]」』]*$")
_PARAGRAPH_BREAK = re.compile(r"(\n(?:[^\S\n]*\n)+)")
_WIDE = re.compile(r"[\u3000-\u9fff\uac00-\ud7af\uff00-\uff60]")


def read(source: OpenFile) -> Iterator[Piece]:
    source.report.layout = source.options.layout or layout_of(source.sample)
    source.report.documents = 1
    return read_text(source, source.blocks(BATCH), source.report.layout)


def read_paragraphs(source: OpenFile, paragraphs: Iterable[str]) -> Iterator[Piece]:
    """The text of a document, as if it had been saved with a blank line after each of its `paragraphs`."""
    source.report.documents = 1
    return read_text(source, (f"{paragraph}\n\n" for paragraph in paragraphs), "paragraphs")


def read_text(source: OpenFile, parts: Iterable[str], layout: str) -> Iterator[Callable[[], Rows]]:
    """The passages of a text that comes in `parts` of any length."""
    line, earlier_pieces = 1, 0
    for text in without_front_matter(source, _pieces(parts, layout)):
        yield partial(_passages, source.name, text, layout, line, earlier_pieces)
        line += text.count("\n")
        earlier_pieces = 0 if text.endswith("\n") else earlier_pieces + 1


def _pieces(parts: Iterable[str], layout: str) -> Iterator[str]:
    """The text in lengths of about a batch, which end where a passage does if they can."""
    breaks = ("\n\n", "\n") if layout == "paragraphs" else ("\n",)
    carried, waiting, size = "", [], 0
    for part in parts:
        waiting.append(part)
        if (size := size + len(part)) >= BATCH:
            text = "".join([carried, *waiting])
            cut = _last_break(text, breaks)
            yield text[:cut].lstrip("\ufeff")
            carried, waiting, size = text[cut:], [], 0
    if text := "".join([carried, *waiting]):
        yield text.lstrip("\ufeff")


def layout_of(sample: str) -> str:
    """Lines are wrapped if most of those that another follows stop in mid-sentence, near a common margin."""
    inner = [
        line for line, following in pairwise(map(str.rstrip, sample.split("\n", 2000)[:2000])) if line and following
    ]
    if not inner:
        return "paragraphs"
    widths = [len(normalize("NFC", line[: _WIDEST_MARGIN * 2])) + len(_WIDE.findall(line[:200])) for line in inner]
    margin = sorted(widths)[len(widths) * 9 // 10]
    wrapped = sum(
        width > 0.7 * margin and not SENTENCE_END.search(line[-8:]) for line, width in zip(inner, widths, strict=True)
    )
    return "paragraphs" if _NARROWEST_MARGIN <= margin <= _WIDEST_MARGIN and 2 * wrapped >= len(inner) else "lines"


def _last_break(text: str, breaks: tuple[str, ...]) -> int:
    """Where to cut: after the best kind of break that the second half has."""
    for mark in (*breaks, ". ", "。", " "):
        if (at := text.rfind(mark, len(text) // 2)) >= 0:
            return at + len(mark)
    return len(text)


def _passages(name: str, text: str, layout: str, line: int, part: int) -> Rows:
    """A passage's id is its file and first line. `part` counts the earlier pieces that this first line spans."""
    rows = Rows(given_ids=False)
    blocks = _PARAGRAPH_BREAK.split(text) if layout == "paragraphs" else text.split("\n")
    for block in blocks:
        if passage := block.strip():
            first = line + block.count("\n", 0, block.find(passage[0]))
            label = f"{name}:{first}+{part}" if part else f"{name}:{first}"
            if len(passage) <= LONGEST_PASSAGE:  # Nearly always, and quicker without the call.
                rows.texts.append(passage)
                rows.ids.append(label)
            else:
                for stretch_name, stretch in passages_of(label, passage):
                    rows.texts.append(stretch)
                    rows.ids.append(stretch_name)
        line += block.count("\n") if layout == "paragraphs" else 1
        part = 0
    return rows


def passages_of(name: str, paragraph: str) -> list[tuple[str, str]]:
    """A `paragraph` with its `name`, or its numbered stretches if it is very long."""
    if len(paragraph) <= LONGEST_PASSAGE:
        return [(name, paragraph)]
    return [(f"{name}.{number}", stretch) for number, stretch in enumerate(_stretches(paragraph), 1)]


def _stretches(passage: str) -> Iterator[str]:
    """Text with no paragraphs, in lengths that can be shown and exported with each of their contexts.

    The cuts are chosen as if the text stood on one line with single spaces, so that wrapping does not move them.
    """
    parts = _SPARE_SPACE.split(passage)
    text = "".join(parts).replace("\n", " ")
    part_ends = list(accumulate(map(len, parts)))
    spare_before = [0, *accumulate(map(len, _SPARE_SPACE.findall(passage)))]
    cuts, cut = [0], 0
    while cut + LONGEST_PASSAGE // 10 < len(text):
        cut += _last_break(text[cut : cut + LONGEST_PASSAGE // 10], ())
        cuts.append(cut + spare_before[bisect_left(part_ends, cut)])
    return (passage[start:end] for start, end in pairwise([*cuts, len(passage)]))
