"""An inventory laid over the contexts at hand, which may be more or fewer than it was made on."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hermit_core.base.columns import Array, strings
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.key import Key
from hermit_core.inventory.inventory import Inventory, distinct_name
from hermit_core.inventory.tagger import NOISE, Tagger, fingerprints
from hermit_core.output.export import Labelled
from hermit_core.senses.describe import Description, describe_labels
from hermit_core.senses.method import TOLERANCE, Clustering, Vectors

_MOST_EXAMPLES = 10
_INTACT = 0.9
"""A cluster that keeps this share of its contexts keeps its centroid, which may have been learnt from far more text."""


@dataclass(frozen=True, eq=False)
class View:
    inventory: Inventory
    contexts: Contexts
    vectors: Vectors
    """In the space of the inventory's draft."""
    rows: Array
    """Each context's row in the inventory."""

    @staticmethod
    def of(inventory: Inventory, contexts: Contexts, vectors: "Vectors | None" = None) -> "View":
        """Contexts that the inventory has not seen join it, labelled as new text would be."""
        vectors = inventory.draft.tagger.encode(contexts) if vectors is None else vectors
        prints = fingerprints(contexts)
        rows = inventory.draft.rows(contexts.ids, prints)
        if len(new := np.flatnonzero(rows < 0)):
            labels = _tagger(inventory, vectors[rows >= 0], rows[rows >= 0]).nearest(vectors[new])
            rows[new] = len(inventory.labels) + np.arange(len(new))
            inventory = inventory.extended(contexts.ids[new], prints[new], labels)
        return View(inventory, contexts, vectors, rows)

    @cached_property
    def labels(self) -> Array:
        return np.asarray(self.inventory.labels[self.rows])

    @cached_property
    def fixed(self) -> Array:
        return np.asarray(self.inventory.fixed[self.rows])

    @cached_property
    def starred(self) -> Array:
        return np.asarray(self.inventory.starred[self.rows])

    @cached_property
    def notes(self) -> Array:
        return strings(self.inventory.notes.get(row, "") for row in self.rows.tolist())

    @cached_property
    def labelled(self) -> Labelled:
        """The corrected labels, in the form that is drawn and exported. A fixed context is wholly in its sense."""
        own = self.labels[:, None] == np.arange(len(self.inventory.senses))
        membership = np.where(self.fixed[:, None], own, self._prototypes.membership(self.vectors))
        return Labelled(self.contexts, self.inventory.params, self.labels, self._descriptions(), membership)

    def annotated(self) -> Labelled:
        """Likewise, with the user's marks among the metadata."""
        marks = {name: strings("yes" * mark for mark in getattr(self, name).tolist()) for name in ("fixed", "starred")}
        sense_notes = strings([*(sense.note for sense in self.inventory.senses), ""])[self.labels]
        metadata = dict(self.contexts.metadata)
        for name, column in (marks | {"note": self.notes, "sense_note": sense_notes}).items():
            metadata[distinct_name(name, metadata)] = column
        return replace(self.labelled, contexts=replace(self.contexts, metadata=metadata))

    def tagger(self) -> Tagger:
        """For new text. Where that repeats one of these contexts word for word, it gets the label that it has here."""
        wrong = self._prototypes.nearest(self.vectors) != self.labels
        # The fixed contexts come last, and so prevail over copies of them that were not corrected.
        rows = np.append(np.flatnonzero(wrong & ~self.fixed), np.flatnonzero(self.fixed))
        prints = self.inventory.draft.fingerprints[self.rows[rows]]
        exceptions = zip(prints.tolist(), self.labels[rows].tolist(), strict=True)
        return replace(self._prototypes, exceptions=dict(exceptions))

    def corrections(self) -> Key:
        """The fixed contexts as gold labels. Noise has none."""
        inventory, rows = self.inventory, np.flatnonzero(self.fixed & (self.labels != NOISE))
        names = [inventory.senses[sense].name for sense in self.labels[rows]]
        return Key.from_rows((self.contexts.word, *row) for row in zip(self.contexts.ids[rows], names, strict=True))

    def scorable(self) -> Array:
        """The contexts whose labels here may be scored: never one that is held fixed, and no noise."""
        return np.asarray(~self.fixed & (self.labels != NOISE))

    @cached_property
    def _prototypes(self) -> Tagger:
        return _tagger(self.inventory, self.vectors, self.rows)

    def _descriptions(self) -> list[Description]:
        """Under the inventory's names, with starred examples first."""
        found = describe_labels(self.contexts, self.vectors, self.labels) if (self.labels != NOISE).any() else []
        described = []
        for sense, name in enumerate(self.inventory.names):
            automatic = found[sense] if sense < len(found) else Description(sense, 0, name, (), ())
            stars = np.flatnonzero(self.starred & (self.labels == sense)).tolist()[:_MOST_EXAMPLES]
            examples = tuple(dict.fromkeys((*stars, *automatic.examples)))[: max(len(stars), len(automatic.examples))]
            key_words = self._prototypes.key_words(sense) or automatic.key_words
            described.append(replace(automatic, name=name, key_words=key_words, examples=examples))
        return described


def _tagger(inventory: Inventory, vectors: Vectors, rows: Array) -> Tagger:
    """Each cluster stands for the label of most of its contexts. Those that left make a prototype where they went."""
    draft, original = inventory.draft, inventory.draft.tagger.prototypes
    size, kinds, seen = len(original.centroids), np.arange(NOISE, len(inventory.senses)), draft.clusters >= 0
    cells = draft.clusters[seen] * len(kinds) + inventory.labels[seen] - NOISE
    counts = np.bincount(cells, minlength=size * len(kinds)).reshape(size, len(kinds))
    owners, intact = kinds[counts.argmax(axis=1)], counts.max(axis=1) >= _INTACT * counts.sum(axis=1)

    clusters, labels = draft.clusters[rows], inventory.labels[rows]
    groups = np.where((clusters >= 0) & (owners[clusters] == labels), clusters, size + labels - NOISE)
    # A context that came after the draft tells nothing new, unless the user has placed it.
    unseen = (clusters < 0) & ~inventory.fixed[rows] & np.isin(labels, owners)
    groups[unseen | np.isin(groups, np.flatnonzero(intact))] = -1
    sums = group_sums(vectors, groups, size + len(kinds))
    lengths = np.linalg.norm(sums, axis=1)
    kept = np.flatnonzero((np.arange(len(sums)) < size) | (lengths > TOLERANCE))
    centroids = sums[kept] / np.maximum(lengths[kept], TOLERANCE)[:, None]
    centroids[:size] = np.where(lengths[:size, None] > TOLERANCE, centroids[:size], original.centroids)

    bias = original.bias
    if bias is not None:
        bias = np.append(bias, [bias[clusters[groups == group]].mean() for group in kept[size:]])
    owners = np.append(owners, kinds)[kept]
    key_words = original.key_words and tuple(original.key_words[g] if g < size and intact[g] else () for g in kept)
    prototypes = Clustering(centroids, bias, key_words=key_words)
    return replace(draft.tagger, prototypes=prototypes, owners=owners, names=inventory.names)


def group_sums(vectors: Vectors, groups: Array, count: int, weights: Array | None = None) -> Array:
    """The sum of each group's vectors. A negative group is none."""
    from scipy.sparse import csr_array

    rows = np.flatnonzero(groups >= 0)
    values = np.ones(len(rows)) if weights is None else weights[rows]
    members = csr_array((values, (groups[rows], rows)), shape=(count, len(groups)))
    return np.asarray((members @ vectors).toarray())
