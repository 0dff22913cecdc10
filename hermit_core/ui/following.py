"""Senses change their numbers with each setting and correction. Their colours, and the chosen sense, follow them."""

from dataclasses import replace

import numpy as np

from hermit_core.output.palette import carry_slots
from hermit_core.senses.senses import NOISE, Senses
from hermit_core.ui.run import Run
from hermit_core.ui.state import Seen, set_state, set_view, state, viewed, viewed_number


def follow_senses(run: Run, senses: Senses) -> list[int]:
    """Make the view refer to these senses. Gives each one's place in the palette."""
    labels = np.full(len(run.whole.contexts), NOISE)
    labels[run.rows] = senses.labels
    seen, now = state().seen, Seen(run.subject, labels, senses.names)
    slots = _slots(senses.count)
    if seen and seen.subject == now.subject and not np.array_equal(seen.labels, now.labels):
        slots = carry_slots(seen.labels, _slots(len(seen.names)), now.labels, senses.count)
        for name in ("sense", "editing"):
            if (sense := viewed_sense(name, len(seen.names))) is not None and sense != NOISE:
                set_view_sense(name, successor(seen, now, sense))
    set_view("colours", None if slots == list(range(senses.count)) else "-".join(map(str, slots)))
    set_state(replace(state(), seen=now))
    return slots


def successor(before: Seen, after: Seen, sense: int) -> int | None:
    """What has become of a sense: the one with its name, or else the one with most of its contexts."""
    if before.names[sense] in after.names:
        return after.names.index(before.names[sense])
    labels = after.labels[(before.labels == sense) & (after.labels != NOISE)]
    return int(np.bincount(labels).argmax()) if len(labels) else None


def viewed_sense(name: str, count: int) -> int | None:
    """In the address senses count from 1, as on the page, and noise is 0."""
    number = viewed_number(name, range(count + 1))
    return None if number is None else number - 1


def set_view_sense(name: str, sense: int | None) -> None:
    set_view(name, None if sense is None else sense + 1)


def _slots(count: int) -> list[int]:
    """Those of the view, if they are for so many senses."""
    slots = [int(text) for text in viewed("colours").split("-") if text.isdecimal() and len(text) <= 3]
    return slots if len(slots) == len(set(slots)) == count else list(range(count))
