"""What the Committees page is looking at, with each stage cached under just what it depends on."""

from dataclasses import dataclass
from functools import cached_property

import streamlit as st

from hermit_core.api.thesaurus import Thesaurus
from hermit_core.senses.committees.counts import Entry
from hermit_core.senses.committees.grouping import CommitteeSense, Grouping
from hermit_core.senses.committees.vectors import WordVectors
from hermit_core.senses.methods import cbc
from hermit_core.senses.params import Params
from hermit_core.ui.cache import CacheKey, cached
from hermit_core.ui.choice import choose
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run


@dataclass(frozen=True, eq=False)
class Lookup:
    run: Run
    """The corpus that contexts come from."""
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

    def go_to(self, row: int) -> None:
        """Look up another word of the same class."""
        suffix = f".{self.entry.word_class}" if self.entry.word_class else ""
        word = self.grouping.space.words[row]
        commonest = self.thesaurus.entry(word).word_class == self.entry.word_class
        choose(target=self.run.source.target(word if commonest else word + suffix))
        st.rerun()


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
