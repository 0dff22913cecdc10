"""Carrying an inventory's corrections and names over to a run with other settings."""

from dataclasses import replace

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.inventory.inventory import Inventory, Sense, overlap_of
from hermit_core.senses.senses import NOISE


def adopt(old: Inventory, new: Inventory) -> Inventory:
    """The newly frozen run, in which the fixed contexts and those of merged or split senses stay where they were.

    The other senses are paired one to one so as to share the most contexts, and pass on their notes and the names that
    the user chose. A sense with no partner lives on if it has fixed contexts.
    """
    places = new.draft.rows(old.draft.ids, old.draft.fingerprints)
    senses, numbers = _paired(old, new, places)
    adopted = replace(new, labels=numbers[new.labels])

    # What the user marked is kept even where the corpus no longer has it.
    held, noted = old.fixed | old.in_shaped_sense, np.isin(np.arange(len(places)), list(old.notes))
    if len(hidden := np.flatnonzero((places < 0) & (held | noted))):
        places[hidden] = len(adopted.labels) + np.arange(len(hidden))
        adopted = adopted.extended(old.draft.ids[hidden], old.draft.fingerprints[hidden], old.labels[hidden])
    labels, fixed, starred = adopted.labels.copy(), adopted.fixed.copy(), adopted.starred.copy()
    labels[places[held]] = old.labels[held]
    fixed[places[old.fixed]], starred[places[old.fixed]] = True, old.starred[old.fixed]
    notes = {int(places[row]): note for row, note in old.notes.items()}
    return replace(adopted, fixed=fixed, starred=starred, notes=notes).relabelled(labels, senses).with_distinct_names()


def lost_senses(old: Inventory, changed: Inventory) -> list[Sense]:
    """The senses with a name or a note from the user that have no place in the changed inventory."""
    names, notes = set(changed.names), [sense.note for sense in changed.senses]
    return [
        sense
        for sense in old.senses
        if (sense.named and sense.name not in names) or not any(sense.note in note for note in notes)
    ]


def learnt_labels(inventory: Inventory) -> int:
    """How many contexts have left their cluster's sense with nothing to hold them, so that new settings undo it."""
    free = ~inventory.fixed & ~inventory.in_shaped_sense & (inventory.draft.clusters >= 0) & (inventory.labels != NOISE)
    shape = len(inventory.draft.tagger.owners), len(inventory.senses)
    counts = overlap_of(inventory.draft.clusters[free], inventory.labels[free], *shape)
    return int(counts.sum() - counts.max(axis=1).sum())


def _paired(old: Inventory, new: Inventory, places: Array) -> tuple[list[Sense], Array]:
    """The old senses and then the further ones, and the number among them of each new sense."""
    from scipy.optimize import linear_sum_assignment

    both = (places >= 0) & (old.labels != NOISE)
    overlap = overlap_of(old.labels[both], new.labels[places[both]], len(old.senses), len(new.senses))
    shaped = np.array([sense.shaped for sense in old.senses])
    open_overlap = np.where(shaped[:, None], 0, overlap)
    senses, numbers = list(old.senses), np.full(len(new.senses), -1)
    for sense, partner in zip(*linear_sum_assignment(open_overlap, maximize=True), strict=True):
        if open_overlap[sense, partner]:
            numbers[partner] = sense
            if not senses[sense].named:
                senses[sense] = replace(senses[sense], name=new.senses[partner].name)
    for partner in np.flatnonzero(numbers < 0):
        in_shaped = np.where(shaped, overlap[:, partner], 0)
        if 2 * in_shaped.sum() > overlap[:, partner].sum():
            # Most of it stays in merged or split senses, and the few others would make a sense of scraps.
            numbers[partner] = in_shaped.argmax()
        else:
            numbers[partner] = len(senses)
            senses.append(new.senses[partner])
    return senses, numbers
