"""A corpus, a word and settings, with each stage of the work cached under just what it depends on."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, TypeVar, cast

from hermit_core.base.errors import HermitError
from hermit_core.base.wording import counted, listed
from hermit_core.corpus.contexts import Contexts, Target
from hermit_core.corpus.corpus import Corpus
from hermit_core.scoring.metrics.gold import WordGold
from hermit_core.senses.fit import Evidence, Fit
from hermit_core.senses.induction import fit_word
from hermit_core.senses.params import Params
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

    def key(self, level: Level) -> CacheKey:
        corpus, word = (self.source.key, self.source.version), (self.target, self.params.method.name)
        return (corpus, word, self.params.fit_key, self.params)[: _LEVELS.index(level) + 1]

    @property
    def subject(self) -> Hashable:
        """Runs on the same subject have the same contexts, row for row."""
        return self.source.key, self.source.version, self.target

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
        with self.explaining_absence():
            return cached(self.key("word"), lambda: self.study.evidence(self.target, self.params))

    @contextmanager
    def explaining_absence(self) -> Iterator[None]:
        """Tell a word that does not occur from one whose every use has been left out."""
        try:
            yield
        except HermitError as error:
            word, pos, dropped = self.target.word, self.target.pos, self.target.drop_forms
            if not (pos or dropped):
                raise
            count = len(self.study.contexts(Target(word, self.target.add_forms)))
            causes = [f"the dropped forms ({', '.join(dropped)})"] if dropped else []
            causes += [f"the part of speech ({pos})"] if pos else []
            raise HermitError(
                f"“{word}” has {counted(count, 'context')}, but none is left after {listed(causes)}. "
                "Change that on the Corpus page."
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
