"""The HTML of a table of senses, of a bar, and of a context with its window."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hermit_core.analysis.diagnosis.confusion import Confusion
from hermit_core.analysis.diagnosis.reason import Piece
from hermit_core.ui.picker import pick
from hermit_core.ui.text import chip, html_text

MOST_SENSES = 30
_ROOMY_COLUMNS, _ROOMY_ROWS = 8, 4
"""A table with more is set tighter."""


class Axis(NamedTuple):
    title: str
    names: Sequence[str]
    key_words: Sequence[str] = ()
    colours: Sequence[str] = ()

    def about(self, sense: int) -> str:
        return html_text(self.key_words[sense]) if sense < len(self.key_words) else ""

    def label(self, sense: int) -> str:
        name = self.names[sense]
        return chip(name, self.colours[sense]) if len(self.colours) else f"<bdi>{html_text(name)}</bdi>"


def sense_table(confusion: Confusion, rows: Axis, columns: Axis, chosen: str | None, square: bool = False) -> str:
    """Columns stand under the row that they hold most of, so that agreement runs down the diagonal.

    A `square` table has the same senses on both sides. Cells can be clicked unless `chosen` is None.
    """
    golds, senses = (_largest(sizes.tolist()) for sizes in (confusion.gold_sizes, confusion.sense_sizes))
    golds.sort()
    senses.sort(key=lambda sense: (0 if square else confusion.main_gold[sense], sense))
    shown = np.isin(confusion.cells.gold, golds) & np.isin(confusion.cells.sense, senses)
    counts = {(g, s): n for g, s, n in zip(*(column[shown].tolist() for column in confusion.cells), strict=True)}
    most = max(counts.values(), default=1)

    def choice(value: str) -> str:
        return "" if chosen is None else pick(value, value == chosen)

    def cell(gold: int, sense: int) -> str:
        if not (count := counts.get((gold, sense))):
            return "<td></td>"
        kind = "agrees" if gold == (sense if square else confusion.main_gold[sense]) else "strays"
        depth = 14 + 46 * (count / most) ** 0.5
        return f'<td class="{kind}" style="--depth:{depth:.0f}%" {choice(f"cell {gold} {sense}")}>{count:,}</td>'

    head = "".join(
        f'<th title="{html_text(columns.names[sense])}: {columns.about(sense)}" {choice(f"column {sense}")}>'
        f"{columns.label(sense)}</th>"
        for sense in senses
    )
    body = "".join(
        f'<tr><th title="{html_text(rows.names[gold])}: {rows.about(gold)}" {choice(f"row {gold}")}>'
        f"{rows.label(gold)} <small>{rows.about(gold)}</small></th>{''.join(cell(gold, sense) for sense in senses)}"
        f'<td class="total">{confusion.gold_sizes[gold]:,}</td></tr>'
        for gold in golds
    )
    foot = "".join(f'<td class="total">{confusion.sense_sizes[sense]:,}</td>' for sense in senses)
    wide, tall = " wide" if len(senses) > _ROOMY_COLUMNS else "", " tall" if len(golds) > _ROOMY_ROWS else ""
    return (
        f'<table class="sense-table{wide}{tall}">'
        f"<thead><tr><td>{rows.title} ↓ {columns.title} →</td>"
        f'{head}<td></td></tr></thead><tbody>{body}<tr><td></td>{foot}<td class="total">'
        f"{confusion.gold_sizes.sum():,}</td></tr></tbody></table>"
    )


def bar(value: float, longest: float, colour: str, text: str | None = None) -> str:
    """A figure on a bar of its length. A negative one has none."""
    width = 100 * max(value, 0) / (longest or 1)
    figure = f"{value:z.3f}".replace("-", "−") if text is None else text
    return f'<span class="figure-bar" style="--length:{width:.0f}%;--colour:{colour}">{figure}</span>'


def sentence(pieces: Sequence[Piece], shades: Mapping[str, tuple[str, float]] | None = None) -> str:
    """A context with what lies outside its window faint, and some words shaded in a colour, from 0 to 1."""

    def html(piece: Piece) -> str:
        text = html_text(piece.text)
        if piece.kind == "target":
            return f"<mark>{text}</mark>"
        if shades and piece.word in shades:
            colour, depth = shades[piece.word]
            return f'<span class="shaded" style="--colour:{colour};--depth:{55 * depth:.0f}%">{text}</span>'
        return text if piece.kind == "between" else f'<span class="{piece.kind}">{text}</span>'

    return f'<span class="sentence" dir="auto">{"".join(map(html, pieces))}</span>'


def _largest(sizes: list[int]) -> list[int]:
    return sorted((sense for sense, size in enumerate(sizes) if size), key=lambda sense: -sizes[sense])[:MOST_SENSES]
