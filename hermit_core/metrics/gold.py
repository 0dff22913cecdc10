"""One word's gold senses, prepared once so that any number of clusterings can be scored against them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hermit_core.key import Answer, is_graded
from hermit_core.metrics.baselines import baseline_labels
from hermit_core.metrics.fuzzy import fuzzy_bcubed, fuzzy_nmi
from hermit_core.metrics.labelling import UNANSWERED, Floats, Labelling
from hermit_core.metrics.partition import partition_scores
from hermit_core.metrics.scores import Scores, mean_of_draws
from hermit_core.metrics.supervised import SplitRows, right_answers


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
        return self.score_labellings([Labelling.from_labels(row) for row in np.asarray(clusterings, np.int64)])

    def score_labellings(self, systems: Sequence[Labelling]) -> list[Scores]:
        """Score answers that may have weights."""
        gold = self._labelling.best
        columns = partition_scores(gold[self._known], np.stack([system.best for system in systems])[:, self._known])
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        return [
            Scores(words=1, instances=self.instances, **dict(zip(columns, row, strict=True)), **self._extras(system))
            for system, row in zip(systems, rows, strict=True)
        ]

    @cached_property
    def baselines(self) -> dict[str, Scores]:
        """The scores of `BASELINES`, which answer the contexts that have gold labels."""
        if self.instances < len(self):
            return WordGold([answer for answer in self._answers if answer], self.graded).baselines
        return {
            name: mean_of_draws(self.score_many(clusterings))
            for name, clusterings in baseline_labels(self._labelling.best).items()
        }

    def _extras(self, system: Labelling) -> dict[str, Any]:
        extras: dict[str, Any] = {"tallies": {ratio: self._tally(system, ratio) for ratio in self._splits}}
        if self.graded:
            extras["fuzzy_nmi"] = fuzzy_nmi(self._labelling, system)
            extras["fuzzy_precision"], extras["fuzzy_recall"] = fuzzy_bcubed(self._labelling, system)
        return extras

    def _tally(self, system: Labelling, ratio: str) -> Floats:
        splits = self._splits[ratio]
        right = [right_answers(self._labelling.best, system, split) for split in splits]
        return np.array([right, [len(test) for _, test in splits]], np.float64)
