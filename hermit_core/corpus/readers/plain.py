"""Running text, cut into the paragraphs or lines that a window stays inside."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.rows import BATCH, Piece, Rows

_SENTENCE_END = re.compile(r"[.!?…。！？؟।॥։።][\s\"'”’»«“)\]」』]*$")
_PARAGRAPH_BREAK = re.compile(r"(\n(?:[^\S\n]*\n)+)")
_WIDE = re.compile(r"[\u3000-\u9fff\uac00-\ud7af\uff00-\uff60]")
_LONGEST_PASSAGE = 100_000


def read(source: OpenFile) -> Iterator[Piece]:
    source.report.layout = layout = source.options.layout or _layout(source.sample)
    source.report.documents = 1
    stream, line, carried, part = source.text(), 1, "", 0
    breaks = ("\n\n", "\n") if layout == "paragraphs" else ("\n",)
    while text := carried + (fresh := stream.read(BATCH)):
        cut = len(text) if len(fresh) < BATCH else _last_break(text, breaks)
        text, carried = text[:cut].lstrip("\ufeff"), text[cut:]
        yield partial(_passages, source.name, text, layout, line, part)
        line += text.count("\n")
        part = 0 if text.endswith("\n") else part + 1


def _layout(sample: str) -> str:
    """Lines are wrapped if most of those that another follows stop in mid-sentence, near a common margin."""
    inner = [
        line for line, following in pairwise(map(str.rstrip, sample.split("\n", 2000)[:2000])) if line and following
    ]
    if not inner:
        return "paragraphs"
    widths = [len(line) + len(_WIDE.findall(line[:200])) for line in inner]
    margin = sorted(widths)[len(widths) * 9 // 10]
    wrapped = sum(
        width > 0.7 * margin and not _SENTENCE_END.search(line[-8:]) for line, width in zip(inner, widths, strict=True)
    )
    return "paragraphs" if margin >= 30 and 2 * wrapped >= len(inner) else "lines"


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
            if len(passage) <= _LONGEST_PASSAGE:
                rows.texts.append(passage)
                rows.ids.append(label)
            else:
                for number, stretch in enumerate(_stretches(passage), 1):
                    rows.texts.append(stretch)
                    rows.ids.append(f"{label}.{number}")
        line += block.count("\n") if layout == "paragraphs" else 1
        part = 0
    return rows


def _stretches(passage: str) -> Iterator[str]:
    """Text with no paragraphs, in lengths that can be shown and exported with each of their contexts."""
    start = 0
    while start < len(passage):
        stretch = passage[start : start + _LONGEST_PASSAGE // 10]
        if start + len(stretch) < len(passage):
            stretch = stretch[: _last_break(stretch, (".\n",))]
        yield stretch
        start += len(stretch)
