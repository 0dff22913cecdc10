"""A corpus, a word and settings, with each stage of the work cached under just what it depends on."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal, TypeVar, cast

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.base.wording import counted
from hermit_core.corpus.contexts import Contexts, Target
from hermit_core.corpus.corpus import Corpus
from hermit_core.scoring.metrics.gold import WordGold
from hermit_core.senses.fit import Evidence, Fit
from hermit_core.senses.induction import fit_word
from hermit_core.senses.params import Params
from hermit_core.senses.sampling import limited_rows
from hermit_core.senses.senses import Senses
from hermit_core.senses.study import Study
from hermit_core.ui.cache import CacheKey, cached
from hermit_core.ui.progress import progress
from hermit_core.ui.source import Source

Value = TypeVar("Value")
Level = Literal["corpus", "word", "fit", "senses"]
_LEVELS = ("corpus", "word", "fit", "senses")


@dataclass(frozen=True, eq=False)
class Run:
    source: Source
    target: Target
    params: Params
    sampled: bool = False
    """Whether it has only the sample of a frequent word's contexts that the senses come from."""

    def key(self, level: Level) -> CacheKey:
        corpus, word = (self.source.key, self.source.version), (self.target, self.params.method.name, self.sampled)
        return (corpus, word, self.params.fit_key, self.params)[: _LEVELS.index(level) + 1]

    @property
    def subject(self) -> Hashable:
        """Runs on the same subject have the same contexts when they are `whole`, row for row."""
        return self.source.key, self.source.version, self.target

    @property
    def whole(self) -> "Run":
        return replace(self, sampled=False)

    def on_sample(self) -> "Run":
        """On the sample, if the method is costly and the word is frequent."""
        size = self.params.method.sample_size
        return replace(self, sampled=bool(size and len(self.whole.contexts) > size))

    @property
    def rows(self) -> Array:
        """The place of each of its contexts among those of the `whole` run."""
        contexts, size = self.whole.contexts, self.params.method.sample_size
        if not (self.sampled and size and len(contexts) > size):
            return np.arange(len(contexts))
        return self.whole.cached("sample", lambda: limited_rows(contexts, size), "word")

    def cached(self, name: Hashable, compute: Callable[[], Value], level: Level = "senses") -> Value:
        """Keep a result for everyone, for as long as what it depends on is kept.

        Names belong to the module that computes the result, so that two pages cannot take each other's.
        """
        return cached((*self.key(level), (compute.__module__, name)), compute)

    @property
    def study(self) -> Study:
        return cached(self.key("corpus"), lambda: self.source.load(progress))

    @property
    def words(self) -> dict[str, int]:
        return cast(Corpus, self.study.corpus).words

    @property
    def evidence(self) -> Evidence:
        if not self.target.word:
            raise HermitError("Type a word in the sidebar. The Corpus page suggests some to start from.")
        if self.sampled:
            whole = self.whole.evidence
            return cached(self.key("word"), lambda: replace(whole, contexts=whole.contexts.take(self.rows)))
        with self.explaining_absence():
            return cached(self.key("word"), lambda: self.study.evidence(self.target, self.params))

    @contextmanager
    def explaining_absence(self) -> Iterator[None]:
        """Tell a word that does not occur from one whose every use has been left out."""
        try:
            yield
        except HermitError as error:
            if not self.target.drop_forms:
                raise
            count = len(self.study.contexts(replace(self.target, drop_forms=())))
            raise HermitError(
                f"“{self.target.word}” has {counted(count, 'context')}, but none is left after the dropped forms "
                f"({', '.join(self.target.drop_forms)}). Take one back on the Corpus page."
            ) from error

    @property
    def contexts(self) -> Contexts:
        return self.evidence.contexts

    @property
    def fit(self) -> Fit:
        return cached(self.key("fit"), lambda: fit_word(self.evidence, self.params, progress))

    @property
    def senses(self) -> Senses:
        return cached(self.key("senses"), lambda: self.fit.senses(self.params))

    @property
    def gold(self) -> WordGold | None:
        def read() -> WordGold | None:
            return WordGold(self.contexts.gold.tolist()) if self.contexts.has_gold else None

        return self.cached("gold", read, "word")
