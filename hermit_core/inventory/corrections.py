"""The corrections made by hand. Each gives a new inventory; `rows` are rows of the inventory's draft."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.inventory.inventory import Inventory, Sense
from hermit_core.senses.senses import NOISE, NOISE_NAME

NAME_LENGTH, NOTE_LENGTH, MOST_SENSES = 80, 2000, 200


def rename(inventory: Inventory, sense: int, name: str) -> Inventory:
    if name.strip() == inventory.senses[sense].name:
        return inventory
    others = inventory.names[:sense] + inventory.names[sense + 1 :]
    return _with_sense(inventory, sense, replace(inventory.senses[sense], name=_new_name(name, others), named=True))


def annotate_sense(inventory: Inventory, sense: int, note: str) -> Inventory:
    # The joined notes of a merge may be over the limit, and stay until they are changed.
    if note == inventory.senses[sense].note:
        return inventory
    return _with_sense(inventory, sense, replace(inventory.senses[sense], note=_note(note)))


def merge(inventory: Inventory, senses: Sequence[int]) -> Inventory:
    """One sense in the place of the lowest. It has all the notes, and the name of the first that the user named."""
    lowest, *others = sorted(set(senses))
    if not others:
        raise HermitError("Choose two senses or more to merge.")
    parts = [inventory.senses[sense] for sense in senses]
    named = next((part for part in parts if part.named), parts[0])
    note = "\n".join(filter(None, (inventory.senses[sense].note for sense in (lowest, *others))))
    inventory = _with_sense(inventory, lowest, replace(named, note=note, shaped=True))
    return inventory.relabelled(np.where(np.isin(inventory.labels, others), lowest, inventory.labels))


def move(inventory: Inventory, rows: Array, sense: int | str) -> Inventory:
    """Hold contexts fixed in a sense, or in a new one of this name."""
    if isinstance(sense, str):
        senses = with_room_for(inventory, Sense(_new_name(sense, inventory.names), named=True))
        inventory, sense = replace(inventory, senses=senses), len(inventory.senses)
    return confirm(inventory, rows).relabelled(_with(inventory.labels, rows, sense))


def mark_noise(inventory: Inventory, rows: Array) -> Inventory:
    return move(star(inventory, rows, False), rows, NOISE)


def confirm(inventory: Inventory, rows: Array) -> Inventory:
    """Hold contexts fixed in the senses that they have."""
    return replace(inventory, fixed=_with(inventory.fixed, rows, True))


def release(inventory: Inventory, rows: Array) -> Inventory:
    """Let learning and new settings relabel these contexts again."""
    return replace(star(inventory, rows, False), fixed=_with(inventory.fixed, rows, False))


def release_senses(inventory: Inventory, rows: Array, present: Array) -> Inventory:
    """Let new settings divide the merged or split senses again of which `rows` are all that is `present`."""
    whole = np.setdiff1d(inventory.labels[rows], inventory.labels[np.setdiff1d(present, rows)]).tolist()
    senses = (replace(sense, shaped=False) if at in whole else sense for at, sense in enumerate(inventory.senses))
    return replace(inventory, senses=tuple(senses))


def star(inventory: Inventory, rows: Array, starred: bool = True) -> Inventory:
    """A good example of a sense belongs to it, so a star also holds the context fixed."""
    return replace(confirm(inventory, rows) if starred else inventory, starred=_with(inventory.starred, rows, starred))


def annotate(inventory: Inventory, rows: Array, note: str) -> Inventory:
    """An empty note removes the one that was there."""
    notes = {**inventory.notes, **dict.fromkeys(map(int, rows), _note(note))}
    return replace(inventory, notes={row: text for row, text in notes.items() if text})


def with_room_for(inventory: Inventory, sense: Sense) -> tuple[Sense, ...]:
    if len(inventory.senses) >= MOST_SENSES:
        raise HermitError(f"An inventory can have {MOST_SENSES} senses at most.")
    return (*inventory.senses, sense)


def _with(column: Array, rows: Array, value: int) -> Array:
    changed = np.array(column)
    changed[rows] = value
    return changed


def _with_sense(inventory: Inventory, number: int, sense: Sense) -> Inventory:
    return replace(inventory, senses=(*inventory.senses[:number], sense, *inventory.senses[number + 1 :]))


def _new_name(typed: str, taken: Sequence[str]) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= NAME_LENGTH:
        raise HermitError(f"A sense's name must have from 1 to {NAME_LENGTH} characters.")
    if name == NOISE_NAME:
        raise HermitError(f"The name “{name}” is kept for contexts that are marked as noise.")
    if name in taken:
        raise HermitError(f"There is already a sense named “{name}”. Merge the two, or choose another name.")
    return name


def _note(typed: str) -> str:
    if len(note := typed.strip()) > NOTE_LENGTH:
        raise HermitError(f"A note can have {NOTE_LENGTH:,} characters at most.")
    return note
