"""The corrections that the machine works out: splitting a sense, and relabelling from the fixed contexts."""

from dataclasses import replace

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.inventory.corrections import with_room_for
from hermit_core.inventory.inventory import Inventory, Sense
from hermit_core.inventory.tagger import NOISE
from hermit_core.inventory.view import View, group_sums
from hermit_core.output.projection.layout import pca_layout
from hermit_core.senses.describe import describe_labels
from hermit_core.senses.method import TOLERANCE, Clustering

# Chosen on SemEval-2013 and the sample words.
_FIXED_WEIGHT = 6
"""A fixed context counts for so many others in its sense's centroid."""
_NEIGHBOUR_WEIGHT = 0.5
"""Of the cosine with a sense's nearest fixed context, beside that with its centroid."""
_INERTIA = 0.7
"""The lead that a context needs to change its sense, in standard deviations of a context's scores."""
_MOST_NEIGHBOURS = 100


def split(view: View, sense: int) -> Inventory:
    """Divide a sense along its first principal component. Its name and its fixed contexts stay with one part."""
    inventory, members = view.inventory, np.flatnonzero(view.labels == sense)
    vectors, fixed = view.vectors[members], view.fixed[members]
    leaving = np.zeros(len(members), bool)
    if len(members) > 1:
        axis = pca_layout(vectors)[:, 0]
        sums = group_sums(vectors, (axis > axis.mean()).astype(int), 2)
        halves = Clustering(sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), TOLERANCE))
        sides = halves.label(halves.similarity(vectors))
        leaving = (sides != np.bincount(sides, 1 + len(members) * fixed).argmax()) & ~fixed
    if not leaving.any():
        raise HermitError(f"“{inventory.names[sense]}” cannot be split: its contexts are too few, alike or all fixed.")
    labels = np.array(inventory.labels)
    labels[view.rows[members[leaving]]] = len(inventory.senses)
    names = [found.name for found in describe_labels(view.contexts, view.vectors, labels[view.rows])]
    senses = list(with_room_for(inventory, Sense(names[-1])))
    if not senses[sense].named:
        senses[sense] = replace(senses[sense], name=names[sense])
    return inventory.relabelled(labels, senses).with_distinct_names()


def learn(view: View) -> Inventory:
    """Give each context that is not fixed the sense that the fixed ones, and then the others, speak for."""
    if not (view.fixed & (view.labels != NOISE)).any():
        raise HermitError("There is nothing to learn from yet. Move, confirm or star some contexts first.")
    free = view.scorable() & (np.diff(view.vectors.indptr) > 0)
    labels = np.array(view.inventory.labels)
    labels[view.rows[free]] = _support(view)[free].argmax(axis=1)
    return view.inventory.relabelled(labels)


def least_certain(view: View, count: int) -> Array:
    """The contexts most worth checking: those whose two best senses are nearest to a tie."""
    free, support = np.flatnonzero(view.scorable()), np.sort(_support(view), axis=1)
    lead = support[:, -1] - (support[:, -2] if support.shape[1] > 1 else 0)
    return np.asarray(free[np.argsort(lead[free], kind="stable")[:count]])


def _support(view: View) -> Array:
    """What speaks for each sense of each context. A context is left out of its own sense, or none would ever move."""
    vectors, count = view.vectors, len(view.inventory.senses)
    weights, own = np.where(view.fixed, _FIXED_WEIGHT, 1.0), view.labels[:, None] == np.arange(count)
    sums = group_sums(vectors, view.labels, count, weights)
    products, share = vectors @ sums.T, own * (weights * (np.diff(vectors.indptr) > 0))[:, None]
    squares = np.square(sums).sum(axis=1) - 2 * share * products + np.square(share)
    support = np.where(squares > 1e-4, (products - share) / np.sqrt(np.maximum(squares, 1e-4)), 0)
    for sense in range(count):
        if len(examples := np.flatnonzero(view.fixed & own[:, sense])):
            examples = examples[:: -(-len(examples) // _MOST_NEIGHBOURS)]
            nearest = (vectors @ vectors[examples].T).max(axis=1).toarray().ravel()
            # Less the usual, or every context would drift to the senses that happen to have fixed ones.
            support[:, sense] += _NEIGHBOUR_WEIGHT * (nearest - np.median(nearest))
    return np.asarray(support + (_INERTIA * support.std(axis=1).mean() + TOLERANCE) * own)
