"""The corrections that the machine works out: splitting a sense, and relabelling from the fixed contexts."""

import math
from dataclasses import replace

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.inventory.corrections import with_room_for
from hermit_core.inventory.inventory import Inventory, Sense
from hermit_core.inventory.overlay import Overlay
from hermit_core.output.projection.layout import pca_layout
from hermit_core.senses.clustering import Clustering
from hermit_core.senses.describe import describe_labels
from hermit_core.senses.senses import NOISE
from hermit_core.senses.vectors.matrix import TOLERANCE
from hermit_core.senses.vectors.members import Members

# Chosen on SemEval-2013 and the sample words.
_FIXED_WEIGHT = 6
"""A fixed context counts for so many others in its sense's centroid."""
_NEIGHBOUR_WEIGHT = 0.5
"""Of the cosine with a sense's nearest fixed context, beside that with its centroid."""
_INERTIA = 0.7
"""The lead that a context needs to change its sense, in standard deviations of a context's scores."""
_MOST_NEIGHBOURS = 100


def split(overlay: Overlay, sense: int) -> Inventory:
    """Divide a sense along its first principal component. Its name and its fixed contexts stay with one part."""
    inventory, members = overlay.inventory, np.flatnonzero(overlay.labels == sense)
    vectors, fixed = overlay.vectors[members], overlay.fixed[members]
    leaving = np.zeros(len(members), bool)
    if len(members) > 1:
        axis = pca_layout(vectors)[:, 0]
        sides = Clustering(vectors.centroids((axis > axis.mean()).astype(int), 2)).label(vectors)
        # The side with more fixed contexts stays, and of two with as many the larger.
        staying = np.bincount(sides, np.where(fixed, 1 + len(members), 1)).argmax()
        leaving = (sides != staying) & ~fixed
    if not leaving.any():
        raise HermitError(f"“{inventory.names[sense]}” cannot be split: its contexts are too few, alike or all fixed.")
    labels = np.array(inventory.labels)
    labels[overlay.rows[members[leaving]]] = len(inventory.senses)
    namer = inventory.params.method.namer
    described = describe_labels(overlay.contexts, overlay.vectors, labels[overlay.rows], namer=namer)
    names = [description.name for description in described]
    senses = list(with_room_for(inventory, Sense(names[-1], shaped=True)))
    senses[sense] = replace(senses[sense], shaped=True)
    if not senses[sense].named:
        senses[sense] = replace(senses[sense], name=names[sense])
    return inventory.relabelled(labels, senses).with_distinct_names()


def learn(overlay: Overlay) -> Inventory:
    """Give each context that is not fixed the sense that the fixed ones, and then the others, speak for."""
    if not (overlay.fixed & (overlay.labels != NOISE)).any():
        raise HermitError("There is nothing to learn from yet. Move, confirm or star some contexts first.")
    free = overlay.scorable() & ~overlay.vectors.blank
    labels = np.array(overlay.inventory.labels)
    labels[overlay.rows[free]] = _support(overlay)[free].argmax(axis=1)
    return overlay.inventory.relabelled(labels)


def least_certain(overlay: Overlay, count: int) -> Array:
    """The contexts most worth checking: those whose two best senses are nearest to a tie."""
    free, support = np.flatnonzero(overlay.scorable()), np.sort(_support(overlay), axis=1)
    lead = support[:, -1] - (support[:, -2] if support.shape[1] > 1 else 0)
    return np.asarray(free[np.argsort(lead[free], kind="stable")[:count]])


def _support(overlay: Overlay) -> Array:
    """What speaks for each sense of each context. A context is left out of its own sense, or none would ever move."""
    vectors, count = overlay.vectors, len(overlay.inventory.senses)
    weights, own = np.where(overlay.fixed, _FIXED_WEIGHT, 1.0), overlay.labels[:, None] == np.arange(count)
    support = Members(vectors, overlay.labels, count, weights).similarity()
    for sense in range(count):
        if len(examples := np.flatnonzero(overlay.fixed & own[:, sense])):
            examples = examples[:: math.ceil(len(examples) / _MOST_NEIGHBOURS)]
            nearest = vectors.products(vectors[examples]).max(axis=1)
            # Only nearness above the median counts. Else every context would drift to the senses that have fixed ones.
            support[:, sense] += _NEIGHBOUR_WEIGHT * (nearest - np.median(nearest))
    inertia = _INERTIA * support.std(axis=1).mean() + TOLERANCE
    return np.where(own, support + inertia, support)
