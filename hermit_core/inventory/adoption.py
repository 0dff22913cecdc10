"""Carrying an inventory's corrections and names over to a run with other settings."""

from dataclasses import replace

import numpy as np

from hermit_core.inventory.inventory import Inventory, Sense
from hermit_core.senses.senses import NOISE


def adopt(old: Inventory, new: Inventory) -> Inventory:
    """The newly frozen run, in which each fixed context has the sense that it had.

    Senses are paired one to one so as to share the most contexts, and pass on their notes and the names that the user
    chose. A sense with no partner lives on if it has fixed contexts.
    """
    from scipy.optimize import linear_sum_assignment

    places = new.draft.rows(old.draft.ids, old.draft.fingerprints)
    both = (places >= 0) & (old.labels != NOISE)
    before, after = len(old.senses), len(new.senses)
    overlap = np.bincount(old.labels[both] * after + new.labels[places[both]], minlength=before * after)
    overlap = overlap.reshape(before, after)

    senses, numbers = list(old.senses), np.full(after, -1)
    for sense, partner in zip(*linear_sum_assignment(overlap, maximize=True), strict=True):
        if overlap[sense, partner]:
            numbers[partner] = sense
            if not senses[sense].named:
                senses[sense] = replace(senses[sense], name=new.senses[partner].name)
    for partner in np.flatnonzero(numbers < 0):
        numbers[partner] = len(senses)
        senses.append(new.senses[partner])
    adopted = replace(new, labels=numbers[new.labels])

    # What the user marked is kept even where the corpus no longer has it.
    noted = np.isin(np.arange(len(places)), list(old.notes))
    if len(hidden := np.flatnonzero((places < 0) & (old.fixed | noted))):
        places[hidden] = len(adopted.labels) + np.arange(len(hidden))
        adopted = adopted.extended(old.draft.ids[hidden], old.draft.fingerprints[hidden], old.labels[hidden])
    labels, fixed, starred = adopted.labels.copy(), adopted.fixed.copy(), adopted.starred.copy()
    held = places[old.fixed]
    labels[held], fixed[held], starred[held] = old.labels[old.fixed], True, old.starred[old.fixed]
    notes = {int(places[row]): note for row, note in old.notes.items()}
    return replace(adopted, fixed=fixed, starred=starred, notes=notes).relabelled(labels, senses).with_distinct_names()


def lost_senses(old: Inventory, adopted: Inventory) -> list[Sense]:
    """The senses with a name or a note from the user that have no place in what was adopted."""
    names, notes = set(adopted.names), {sense.note for sense in adopted.senses} | {""}
    return [sense for sense in old.senses if (sense.named and sense.name not in names) or sense.note not in notes]
