"""One word's gold senses, prepared once so that any number of clusterings can be scored against them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hermit_core.base.columns import Array
from hermit_core.corpus.key import Answer, is_graded
from hermit_core.scoring.metrics.baselines import baseline_labels
from hermit_core.scoring.metrics.fuzzy import fuzzy_bcubed, fuzzy_nmi
from hermit_core.scoring.metrics.labelling import UNANSWERED, Floats, Integers, Labelling
from hermit_core.scoring.metrics.partition import partition_scores
from hermit_core.scoring.metrics.scores import Scores, mean_of_draws
from hermit_core.scoring.metrics.supervised import SplitRows, right_answers


class WordGold:
    """The gold label, or weighted labels, of each of a word's contexts. A context may have none.

    Scoring needs at least one labelled context: see `instances`. `graded` turns the fuzzy scores on or off for a
    word of a larger key, and `splits` turns supervised recall on.
    """

    def __init__(
        self,
        answers: Sequence[str | Answer | None],
        graded: bool | None = None,
        splits: Mapping[str, Sequence[SplitRows]] | None = None,
    ) -> None:
        self._answers = [{answer: 1.0} if answer and isinstance(answer, str) else answer or {} for answer in answers]
        self._labelling = Labelling.from_answers(self._answers)
        self._known = np.flatnonzero(self._labelling.best != UNANSWERED)
        self._splits = splits or {}
        self.graded = any(map(is_graded, self._answers)) if graded is None else graded

    def __len__(self) -> int:
        return len(self._answers)

    @property
    def instances(self) -> int:
        """The number of contexts with a gold label."""
        return len(self._known)

    def score(self, labels: ArrayLike) -> Scores:
        """Score a sense number for each context, −1 standing for no answer."""
        return self.score_many(np.asarray(labels)[None, :])[0]

    def score_many(self, clusterings: ArrayLike) -> list[Scores]:
        """Score each row. A hundred rows cost little more than ten."""
        labels = np.asarray(clusterings, np.int64)
        has_extras = self.graded or self._splits
        return self._scores(labels, [self._extras(Labelling.from_labels(row)) if has_extras else {} for row in labels])

    def score_answers(self, answers: Sequence[Answer]) -> Scores:
        """Score an answer for each context, which may have weights or be empty."""
        system = Labelling.from_answers(answers)
        return self._scores(system.best[None, :], [self._extras(system)])[0]

    @cached_property
    def baselines(self) -> dict[str, Scores]:
        """The scores of `BASELINES`, which answer the contexts that have gold labels."""
        if self.instances < len(self):
            return WordGold([answer for answer in self._answers if answer], self.graded).baselines
        draws = baseline_labels(self._labelling.best)
        scores = iter(self.score_many(np.vstack(list(draws.values()))))
        return {name: mean_of_draws([next(scores) for _ in rows]) for name, rows in draws.items()}

    def _scores(self, labels: Integers, extras: Sequence[Mapping[str, Any]]) -> list[Scores]:
        columns = partition_scores(self._labelling.best[self._known], labels[:, self._known])
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        return [
            Scores(words=1, instances=self.instances, **dict(zip(columns, row, strict=True)), **extra)
            for row, extra in zip(rows, extras, strict=True)
        ]

    def _extras(self, system: Labelling) -> dict[str, Any]:
        """The scores that read an answer's weights: supervised recall, and the fuzzy ones."""
        extras: dict[str, Any] = {"tallies": {ratio: self._tally(system, ratio) for ratio in self._splits}}
        if self.graded:
            extras["fuzzy_nmi"] = fuzzy_nmi(self._labelling, system)
            extras["fuzzy_precision"], extras["fuzzy_recall"] = fuzzy_bcubed(self._labelling, system)
        return extras

    def _tally(self, system: Labelling, ratio: str) -> Floats:
        splits = self._splits[ratio]
        right = right_answers(self._labelling.best, system, splits)
        return np.array([right, [len(test) for _, test in splits]], np.float64)


@dataclass(frozen=True, eq=False)
class Scoring:
    """Labels, what they are scored against, and a sentence that says so where it is not the whole gold."""

    labels: Array
    gold: WordGold
    about: str = ""
