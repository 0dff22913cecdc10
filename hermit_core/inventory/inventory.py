"""An inventory: the senses of one word as its user wants them."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from secrets import token_hex

import numpy as np

from hermit_core.columns import Array
from hermit_core.contexts import Target
from hermit_core.errors import HermitError
from hermit_core.inventory.tagger import NOISE, Tagger
from hermit_core.params import Params
from hermit_core.senses import Senses


@dataclass(frozen=True)
class Sense:
    name: str
    named: bool = False
    """Whether the user chose the name."""
    note: str = ""


@dataclass(frozen=True, eq=False)
class Draft:
    """The run that an inventory started from. It stays as it was, whatever becomes of the corpus."""

    tagger: Tagger
    ids: Array
    clusters: Array
    """The run's sense for each context, or -1 for one that it did not see."""
    id: str = field(default_factory=lambda: token_hex(8))

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.ids.tolist())}

    def rows(self, ids: Array) -> Array:
        """Where these contexts stand in the draft, or -1."""
        if ids is self.ids or np.array_equal(ids, self.ids):
            return np.arange(len(ids))
        return np.array([self._row_of.get(name, -1) for name in ids.tolist()], np.int64)


@dataclass(frozen=True, eq=False)
class Inventory:
    """Its columns have a row for each context of the draft. No sense is empty."""

    draft: Draft
    senses: tuple[Sense, ...]
    labels: Array
    fixed: Array
    """Whether the user has settled the context's sense, which nothing automatic may then change."""
    starred: Array
    notes: Mapping[str, str] = field(default_factory=dict)
    """On contexts, by their ids."""

    @staticmethod
    def freeze(senses: Senses, names: Sequence[str], target: Target | None = None) -> "Inventory":
        """A run as an inventory with no correction yet. Senses that only the training text has are left behind."""
        used = replace(senses, clustering=senses.clustering.reordered(np.arange(senses.count)))
        draft = Draft(Tagger.of(used, target, names), senses.contexts.ids, senses.labels)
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

    def relabelled(self, labels: Array, senses: Sequence[Sense] | None = None) -> "Inventory":
        """The inventory with other labels, rid of the senses that are then empty."""
        senses = senses or self.senses
        if not len(kept := np.flatnonzero(np.bincount(labels[labels != NOISE]))):
            raise HermitError("Not every context can be noise: an inventory needs one sense.")
        renumbered = np.where(labels == NOISE, NOISE, np.searchsorted(kept, labels))
        return replace(self, senses=tuple(senses[sense] for sense in kept), labels=renumbered)

    def with_distinct_names(self) -> "Inventory":
        """Automatic names are numbered where they repeat another, since gold labels go by name."""
        taken, senses = {sense.name for sense in self.senses if sense.named}, []
        for sense in self.senses:
            senses.append(sense if sense.named else replace(sense, name=distinct_name(sense.name, taken)))
            taken.add(senses[-1].name)
        return replace(self, senses=tuple(senses))

    def extended(self, ids: Array, labels: Array) -> "Inventory":
        """The inventory with more contexts."""
        draft, unmarked = self.draft, np.zeros(len(ids), bool)
        return replace(
            self,
            draft=Draft(draft.tagger, np.append(draft.ids, ids), np.append(draft.clusters, np.full(len(ids), -1))),
            labels=np.append(self.labels, labels),
            fixed=np.append(self.fixed, unmarked),
            starred=np.append(self.starred, unmarked),
        )


def distinct_name(name: str, taken: Container[str]) -> str:
    candidates = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)
