"""The three phases put together for one class of words, and what they say about a word."""

from dataclasses import dataclass

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, silent
from hermit_core.senses.committees.assign import Committees, Round, entries
from hermit_core.senses.committees.counts import Counts
from hermit_core.senses.committees.discover import discover, most_similar
from hermit_core.senses.committees.vectors import WordVectors
from hermit_core.senses.params import Params

AUTOMATIC_COUNT = (50, 200)
WANTED_WORDS = 1000
"""The automatic least count is that of the thousandth word, within the bounds above."""

LEAST_COVER = 0.45
"""The share of all counts that frequent words must have. English text reaches it by about 100,000 words."""

SHOWN_FEATURES = 10


@dataclass(frozen=True)
class CommitteeSense:
    similarity: float
    members: tuple[str, ...]
    """The committee's, the most central first, without the word itself."""
    features: tuple[str, ...]
    """Those that the word shares with them, the weightiest first."""
    committee: int


@dataclass(frozen=True, eq=False)
class Grouping:
    space: WordVectors
    min_count: int
    eligible: int
    """How many words, from the first on, were counted often enough to sit on a committee."""
    committees: Committees

    @staticmethod
    def of(space: WordVectors, params: Params, progress: Progress = silent) -> "Grouping":
        min_count = params.min_count or int(np.clip(space.totals[:WANTED_WORDS][-1], *AUTOMATIC_COUNT))
        eligible = int((space.totals >= min_count).sum())
        groups = []
        if eligible:
            vectors = space.vectors[:eligible]
            groups = discover(vectors, most_similar(vectors, params.similar_words, progress), params, progress)
        return Grouping(space, min_count, eligible, Committees(space.vectors, groups))

    def senses(self, word: int, params: Params) -> list[CommitteeSense]:
        steps = self.committees.steps(word, params)
        return [self._sense(word, step.committee, step) for step in steps if step.committee is not None]

    def members(self, committee: int, without: int = -1) -> tuple[str, ...]:
        return tuple(self.space.words[self.committees.others(committee, without)])

    def features(self, committee: int) -> tuple[str, ...]:
        """The weightiest of a committee's centroid."""
        return self._weightiest(*entries(self.committees.sums, committee))

    def similar(self, word: int, count: int) -> list[tuple[int, float]]:
        """The eligible words most like a word, with their cosines."""
        vectors = self.space.vectors
        cosines = (vectors @ vectors[[word]].toarray()[0])[: self.eligible]
        best = np.argsort(-cosines, kind="stable")[: count + 1]
        return [(int(other), float(cosines[other])) for other in best if other != word and cosines[other] > 0][:count]

    def _sense(self, word: int, committee: int, step: Round) -> CommitteeSense:
        features = self._weightiest(entries(self.space.vectors, word)[0], step.shares)
        return CommitteeSense(float(step.similarities[committee]), self.members(committee, word), features, committee)

    def _weightiest(self, features: Array, weights: Array) -> tuple[str, ...]:
        best = np.argsort(-weights, kind="stable")[:SHOWN_FEATURES]
        return tuple(self.space.features[features[best[weights[best] > 0]]])


def is_enough(counts: Counts, params: Params) -> bool:
    """Whether committees can be found. In a small corpus most of the text is words that are too rare to compare."""
    frequent = counts.totals[counts.totals >= (params.min_count or AUTOMATIC_COUNT[0])]
    covered = params.min_count is not None or frequent.sum() >= LEAST_COVER * counts.totals.sum()
    return bool(len(frequent) >= 2 * params.min_members and covered)


def check_size(counts: Counts, params: Params) -> None:
    if not is_enough(counts, params):
        least = params.min_count or AUTOMATIC_COUNT[0]
        size = "" if counts.tokens is None else f"This corpus has {counts.tokens:,} words. "
        raise HermitError(
            "There is too little text for Clustering by Committee: it needs about 100,000 words at the least, and a "
            f"million or more for good senses. {size}Of {len(counts.words):,} different words, "
            f"{(counts.totals >= least).sum():,} reach the least count of {least:,} features. "
            "Add text, lower the least count, or use the sample counts."
        )
