"""An inventory laid over the contexts at hand, which may be more or fewer than it was made on."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hermit_core.base.columns import Array, strings
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.key import Key
from hermit_core.inventory.inventory import Inventory, distinct_name
from hermit_core.inventory.tagger import Tagger
from hermit_core.senses.clustering import Clustering
from hermit_core.senses.describe import Description, describe_labels
from hermit_core.senses.fingerprints import fingerprints
from hermit_core.senses.fit import Evidence
from hermit_core.senses.senses import NOISE, Senses
from hermit_core.senses.vectors.matrix import TOLERANCE, Vectors, unit_length

_MOST_EXAMPLES = 10
_INTACT = 0.9
"""A cluster that keeps this share of its contexts keeps its centroid, which may have been learnt from far more text."""


@dataclass(frozen=True, eq=False)
class Overlay:
    inventory: Inventory
    contexts: Contexts
    vectors: Vectors
    """In the space of the inventory's draft."""
    rows: Array
    """Each context's row in the inventory."""

    @staticmethod
    def of(inventory: Inventory, contexts: Contexts, vectors: "Vectors | None" = None) -> "Overlay":
        """Contexts that the inventory has not seen join it, labelled as new text would be."""
        vectors = inventory.draft.tagger.encode(contexts) if vectors is None else vectors
        prints = fingerprints(contexts)
        rows = inventory.draft.rows(contexts.ids, prints)
        if len(new := np.flatnonzero(rows < 0)):
            labels = _tagger(inventory, vectors[rows >= 0], rows[rows >= 0]).nearest(vectors[new])
            rows[new] = len(inventory.labels) + np.arange(len(new))
            inventory = inventory.extended(contexts.ids[new], prints[new], labels)
        return Overlay(inventory, contexts, vectors, rows)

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
    def senses(self) -> Senses:
        """The corrected senses, as they are drawn and exported."""
        senses = self._prototypes.senses(self.contexts, self.vectors, self.labels, self._descriptions())
        return replace(senses, fixed=self.fixed)

    def annotated(self) -> Senses:
        """The senses, with the user's marks and notes among the contexts' metadata."""
        marks = {"fixed": _yes_where(self.fixed), "starred": _yes_where(self.starred)}
        sense_notes = strings([*(sense.note for sense in self.inventory.senses), ""])[self.labels]
        metadata = dict(self.contexts.metadata)
        for name, column in (marks | {"note": self.notes, "sense_note": sense_notes}).items():
            metadata[distinct_name(name, metadata)] = column
        evidence = Evidence(replace(self.contexts, metadata=metadata))
        return replace(self.senses, fit=replace(self.senses.fit, evidence=evidence))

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
        found = describe_labels(self.contexts, self.vectors, self.labels) if (self.labels != NOISE).any() else ()
        described = []
        for sense, name in enumerate(self.inventory.names):
            automatic = found[sense] if sense < len(found) else Description(sense, 0, name, (), ())
            stars = np.flatnonzero(self.starred & (self.labels == sense)).tolist()[:_MOST_EXAMPLES]
            examples = tuple(dict.fromkeys((*stars, *automatic.examples)))[: max(len(stars), len(automatic.examples))]
            key_words = self._prototypes.key_words(sense) or automatic.key_words
            described.append(
                Description(
                    sense, automatic.size, name, key_words, examples, tuple(stars), self.inventory.senses[sense].note
                )
            )
        return described


def _yes_where(mask: Array) -> Array:
    return strings("yes" if marked else "" for marked in mask.tolist())


def _tagger(inventory: Inventory, vectors: Vectors, rows: Array) -> Tagger:
    """Each cluster stands for the label of most of its contexts. Those that left make a prototype where they went."""
    draft, original = inventory.draft, inventory.draft.tagger.prototypes
    size, kinds, seen = len(original.centroids), np.arange(NOISE, len(inventory.senses)), draft.clusters >= 0
    # A row for each of the draft's clusters, and a column for noise and for each sense.
    cells = draft.clusters[seen] * len(kinds) + inventory.labels[seen] - NOISE
    counts = np.bincount(cells, minlength=size * len(kinds)).reshape(size, len(kinds))
    owners, intact = kinds[counts.argmax(axis=1)], counts.max(axis=1) >= _INTACT * counts.sum(axis=1)

    clusters, labels = draft.clusters[rows], inventory.labels[rows]
    # A context stays in its cluster's group if it has that cluster's label, and else joins its sense's newcomers.
    groups = np.where((clusters >= 0) & (owners[clusters] == labels), clusters, size + labels - NOISE)
    # A context that came after the draft tells nothing new, unless the user has placed it.
    unseen = (clusters < 0) & ~inventory.fixed[rows] & np.isin(labels, owners)
    groups[unseen | np.isin(groups, np.flatnonzero(intact))] = -1
    sums = vectors.group_sums(groups, size + len(kinds)).to_dense()
    lengths = np.linalg.norm(sums, axis=1)
    kept = np.flatnonzero((np.arange(len(sums)) < size) | (lengths > TOLERANCE))
    centroids = unit_length(sums[kept])
    centroids[:size] = np.where(lengths[:size, None] > TOLERANCE, centroids[:size], original.centroids)

    owners = np.append(owners, kinds)[kept]
    key_words = original.key_words and tuple(original.key_words[g] if g < size and intact[g] else () for g in kept)
    prototypes = Clustering(centroids, key_words=key_words)
    return replace(draft.tagger, prototypes=prototypes, owners=owners, names=inventory.names)
