"""What the Committees page is looking at, with each stage cached under just what it depends on."""

from dataclasses import dataclass
from functools import cached_property

from hermit_core.api.thesaurus import Thesaurus
from hermit_core.base.columns import Array
from hermit_core.senses.committees.counts import Entry
from hermit_core.senses.committees.grouping import CommitteeSense, Grouping
from hermit_core.senses.committees.space import FeatureSpace
from hermit_core.senses.committees.vectors import WordVectors
from hermit_core.senses.methods import cbc
from hermit_core.senses.params import Params
from hermit_core.ui.cache import CacheKey, cached
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run
from hermit_core.ui.state import set_view


@dataclass(frozen=True, eq=False)
class Lookup:
    run: Run
    """The corpus that contexts come from, on the word that is looked up."""
    key: CacheKey
    """That of the counts in the cache."""
    own_counts: bool
    thesaurus: Thesaurus
    entry: Entry

    @property
    def grouping(self) -> Grouping:
        return self.thesaurus.grouping(self.entry.word_class)

    @property
    def space_key(self) -> CacheKey:
        return (*self.key, self.entry.word_class)

    @property
    def grouping_key(self) -> CacheKey:
        return (*self.space_key, _settings(self.thesaurus.params))

    @property
    def lemma(self) -> str:
        return str(self.grouping.space.words[self.entry.row])

    @cached_property
    def senses(self) -> list[CommitteeSense]:
        return self.grouping.senses(self.entry.row, self.thesaurus.params)

    @property
    def context_space(self) -> FeatureSpace:
        """The columns in which contexts meet the committees."""
        # Only a corpus that was counted has been parsed already, and a look-up should not wait for a parser.
        thesaurus, features = self.thesaurus, self.grouping.space.features
        params = thesaurus.params if self.own_counts else thesaurus.params.changed(features="neighbours")
        return cached(
            (*self.space_key, "contexts"), lambda: FeatureSpace(features, thesaurus.counts.grammatical, params)
        )

    @property
    def centroids(self) -> Array:
        """Those of the word's senses, in `context_space`."""
        return self.context_space.centroids(self.grouping, self.entry.row, [sense.committee for sense in self.senses])

    def go_to(self, row: int) -> None:
        """Look up another word of the same class. The other pages stay on theirs."""
        suffix = f".{self.entry.word_class}" if self.entry.word_class else ""
        word = self.grouping.space.words[row]
        commonest = self.thesaurus.entry(word).word_class == self.entry.word_class
        set_view("lookup", word if commonest else word + suffix)


@dataclass(frozen=True, eq=False, repr=False)
class SharedThesaurus(Thesaurus):
    """One whose committees lie in the cache of all visitors, under the `key` of their counts."""

    key: CacheKey = ()

    def grouping(self, word_class: str) -> Grouping:
        space = cached((*self.key, word_class), lambda: WordVectors.of(self.counts, word_class))
        key = (*self.key, word_class, _settings(self.params))
        return cached(key, lambda: Grouping.of(space, self.params, progress))


def _settings(params: Params) -> tuple[object, ...]:
    return tuple(params.values_of(cbc.GROUPING_SETTINGS).values())
