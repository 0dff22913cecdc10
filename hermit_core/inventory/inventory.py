"""An inventory: the senses of one word as its user wants them."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from secrets import token_hex

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.corpus.contexts import Target
from hermit_core.inventory.tagger import Tagger
from hermit_core.senses.fingerprints import fingerprints
from hermit_core.senses.params import Params
from hermit_core.senses.senses import NOISE, Senses


@dataclass(frozen=True)
class Sense:
    name: str
    named: bool = False
    """Whether the user chose the name."""
    note: str = ""
    shaped: bool = False
    """Whether the user made it by a merge or a split. New settings then take no context from it."""


@dataclass(frozen=True, eq=False)
class Draft:
    """The run that an inventory started from. It stays as it was, whatever becomes of the corpus."""

    tagger: Tagger
    ids: Array
    fingerprints: Array
    clusters: Array
    """The run's sense for each context, or -1 for one that it did not see."""
    id: str = field(default_factory=lambda: token_hex(8))

    def rows(self, ids: Array, fingerprints: Array) -> Array:
        """Where these contexts stand in the draft, or -1.

        An id that counts lines means another context once the file has been edited. So a context is known by its
        wording, and its id tells it from any copies.
        """
        if np.array_equal(fingerprints, self.fingerprints) and np.array_equal(ids, self.ids):
            return np.arange(len(ids))
        own = self.fingerprints.tolist()
        exact = {pair: row for row, pair in enumerate(zip(self.ids.tolist(), own, strict=True))}
        rows = np.array([exact.pop(pair, -1) for pair in zip(ids.tolist(), fingerprints.tolist(), strict=True)])
        unclaimed: dict[int, list[int]] = {}
        for row in reversed(exact.values()):
            unclaimed.setdefault(own[row], []).append(row)
        for place in np.flatnonzero(rows < 0).tolist():
            rows[place] = (unclaimed.get(int(fingerprints[place])) or [-1]).pop()
        return rows


@dataclass(frozen=True, eq=False)
class Inventory:
    """Its columns have a row for each context of the draft. No sense is empty."""

    draft: Draft
    senses: tuple[Sense, ...]
    labels: Array
    fixed: Array
    """Whether the user has settled the context's sense, which nothing automatic may then change."""
    starred: Array
    notes: Mapping[int, str] = field(default_factory=dict)
    """On contexts, by their rows."""

    @staticmethod
    def freeze(senses: Senses, names: Sequence[str], target: Target | None = None) -> "Inventory":
        """A run as an inventory with no correction yet. Senses that only the training text has are left behind."""
        used = replace(senses, clustering=senses.clustering.reordered(np.arange(senses.count)))
        draft = Draft(Tagger.of(used, target, names), senses.contexts.ids, fingerprints(senses.contexts), senses.labels)
        unmarked = np.zeros(len(senses.labels), bool)
        return Inventory(draft, tuple(map(Sense, names)), senses.labels, unmarked, unmarked).with_distinct_names()

    @property
    def params(self) -> Params:
        return self.draft.tagger.params

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sense.name for sense in self.senses)

    @property
    def sizes(self) -> Array:
        return np.bincount(self.labels[self.labels != NOISE], minlength=len(self.senses))

    @property
    def in_shaped_sense(self) -> Array:
        return np.asarray(np.array([*(sense.shaped for sense in self.senses), False])[self.labels])

    def same_as(self, other: "Inventory") -> bool:
        columns = (self.labels, other.labels), (self.fixed, other.fixed), (self.starred, other.starred)
        alike = self.draft.id == other.draft.id and self.senses == other.senses and self.notes == other.notes
        return alike and all(np.array_equal(*pair) for pair in columns)

    def relabelled(self, labels: Array, senses: Sequence[Sense] | None = None) -> "Inventory":
        """The inventory with other labels, rid of the senses that are then empty."""
        senses = senses or self.senses
        if not len(kept := np.flatnonzero(np.bincount(labels[labels != NOISE]))):
            raise HermitError("Not every context can be noise: an inventory needs one sense.")
        renumbered = np.where(labels == NOISE, NOISE, np.searchsorted(kept, labels))
        return replace(self, senses=tuple(senses[sense] for sense in kept.tolist()), labels=renumbered)

    def with_distinct_names(self) -> "Inventory":
        """Automatic names are numbered where they repeat another, since gold labels go by name."""
        taken, senses = {sense.name for sense in self.senses if sense.named}, []
        for sense in self.senses:
            senses.append(sense if sense.named else replace(sense, name=distinct_name(sense.name, taken)))
            taken.add(senses[-1].name)
        return replace(self, senses=tuple(senses))

    def extended(self, ids: Array, prints: Array, labels: Array) -> "Inventory":
        """The inventory with more contexts."""
        draft, unmarked = self.draft, np.zeros(len(ids), bool)
        columns = (draft.ids, ids), (draft.fingerprints, prints), (draft.clusters, np.full(len(ids), -1))
        all_ids, all_prints, clusters = (np.append(*pair) for pair in columns)
        return replace(
            self,
            draft=Draft(draft.tagger, all_ids, all_prints, clusters),
            labels=np.append(self.labels, labels),
            fixed=np.append(self.fixed, unmarked),
            starred=np.append(self.starred, unmarked),
        )


def overlap_of(first: Array, second: Array, rows: int, columns: int) -> Array:
    """How many contexts have each pair of labels."""
    return np.bincount(first * columns + second, minlength=rows * columns).reshape(rows, columns)


def distinct_name(name: str, taken: Container[str]) -> str:
    candidates = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)
