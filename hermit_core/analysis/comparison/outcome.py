"""What comes of trying a setting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.scoring.metrics.scores import Scores, average, headline
from hermit_core.scoring.standard import GoldStandard
from hermit_core.senses.params import Params


@dataclass(frozen=True)
class Outcome:
    """What one setting gives, on a word or on average."""

    params: Params
    senses: float
    scores: Scores | None = None
    stability: float | None = None

    def __getitem__(self, name: str) -> float | None:
        return getattr(self if name in ("senses", "stability") else self.scores, name, None)

    @staticmethod
    def mean(words: Sequence[Outcome]) -> Outcome:
        """Where some words have gold labels, the scores and the number of senses are those words'."""
        scored = [word.scores for word in words if word.scores]
        scores = average(scored) if scored else None
        senses = scores.senses if scores else float(np.mean([word.senses for word in words]))
        stabilities = [word.stability for word in words if word.stability is not None]
        return Outcome(words[0].params, senses, scores, float(np.mean(stabilities)) if stabilities else None)


def outcomes(
    word: str,
    gold: GoldStandard | None,
    settings: Sequence[Params],
    labels: Array,
    stabilities: Sequence[float] | None = None,
) -> list[Outcome]:
    """The outcome of each setting on one word, from a row of `labels` for each."""
    unknown = [None for _ in settings]
    scores = gold.score(word, labels) if gold else None
    counts = (labels.max(axis=1) + 1).tolist()
    return [Outcome(*parts) for parts in zip(settings, counts, scores or unknown, stabilities or unknown, strict=True)]


def outcome_measures(gold: GoldStandard | None) -> tuple[str, ...]:
    """What an outcome has to show."""
    return headline(gold.graded) if gold else ("senses", "stability")
