"""Colours that colour-blind readers can tell apart, on a light or a dark ground."""

import numpy as np

from hermit_core.base.columns import Array

# Okabe and Ito's set without its yellow and black, which each vanish in one theme, and then some of Paul Tol's.
_COLOURS = (
    *("#1f7fc9", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"),
    *("#8a6fdf", "#999933", "#aa4499", "#44aa99", "#cc6677", "#a6761d"),
)
_SYMBOLS = ("circle", "diamond", "square", "triangle-up", "cross")

GREY = "#8c929b"
SEQUENTIAL = [[0, "#00336c"], [0.25, "#4c556c"], [0.5, "#7d7c78"], [0.75, "#bcae6c"], [1, "#fee838"]]
"""Cividis, as a Plotly colour scale."""


def colour(slot: int) -> str:
    """A negative slot is for what belongs nowhere."""
    return GREY if slot < 0 else _COLOURS[slot % len(_COLOURS)]


def symbol(slot: int) -> str:
    """A marker's shape, which changes where the colours begin to resemble each other."""
    return "x" if slot < 0 else _SYMBOLS[slot // 6 % len(_SYMBOLS)]


def carry_slots(old_labels: Array, old_slots: list[int], labels: Array, count: int) -> list[int]:
    """A slot for each of `count` senses: that of the old sense which it overlaps most, or else the first free one."""
    both = (old_labels >= 0) & (labels >= 0)
    overlap = np.bincount(old_labels[both] * count + labels[both], minlength=len(old_slots) * count)
    slots: dict[int, int] = {}
    for cell in np.argsort(-overlap, kind="stable")[: np.count_nonzero(overlap)].tolist():
        old, new = divmod(cell, count)
        if new not in slots and old_slots[old] not in slots.values():
            slots[new] = old_slots[old]
    free = (slot for slot in range(count + len(slots)) if slot not in slots.values())
    return [slots[sense] if sense in slots else next(free) for sense in range(count)]
