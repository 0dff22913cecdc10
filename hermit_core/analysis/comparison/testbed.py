"""The words that settings are tried on, and what comes of a trial."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress, ordered_map, silent
from hermit_core.corpus.key import Key, Splits
from hermit_core.output import export
from hermit_core.scoring.metrics.baselines import BASELINES
from hermit_core.scoring.metrics.gold import WordGold
from hermit_core.scoring.metrics.labelling import UNANSWERED
from hermit_core.scoring.metrics.scores import Scores, average, headline
from hermit_core.scoring.metrics.supervised import split_rows
from hermit_core.senses.induction import induce_words
from hermit_core.senses.method import Evidence
from hermit_core.senses.params import Params

Result = TypeVar("Result")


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


@dataclass(frozen=True, eq=False)
class Testbed:
    evidence: Mapping[str, Evidence]
    given_gold: Key | None = None
    """The study's key. Without one, the contexts' own labels are the gold."""
    splits: Splits | None = None
    jobs: int | None = None

    @cached_property
    def gold(self) -> Key | None:
        """For these words, if any of their contexts has a label."""
        own = export.gold_key(word.contexts for word in self.evidence.values())
        given = self.given_gold and self.given_gold.only(self.evidence)
        return given if given and own else own

    @cached_property
    def graded(self) -> bool:
        return bool(self.gold and (self.given_gold or self.gold).graded)

    @property
    def title(self) -> str:
        """The words that the figures are about."""
        words = list(self.gold.words if self.gold else self.evidence)
        return f"“{words[0]}”" if len(words) == 1 else f"{len(words):,} words"

    @property
    def measures(self) -> tuple[str, ...]:
        """What an outcome has to show."""
        return headline(self.graded) if self.gold else ("senses", "stability")

    @cached_property
    def baselines(self) -> dict[str, Scores]:
        words = [gold.baselines for gold in self._word_golds.values()]
        return {name: average([word[name] for word in words]) for name in BASELINES if words}

    def key(self, params: Params, progress: Progress = silent) -> Key:
        return export.key(list(induce_words(self.evidence, params, self.jobs, progress)))

    def map(self, trial: Callable[[Evidence, Progress], Result], task: str, progress: Progress) -> list[Result]:
        """A trial's result on each word. A lone word reports its own progress."""
        if len(self.evidence) == 1:
            return [trial(word, progress) for word in self.evidence.values()]
        # On small words the time goes to Python itself, where threads only get in each other's way.
        contexts = sum(len(word.contexts) + len(word.training or ()) for word in self.evidence.values())
        jobs = 1 if self.jobs is None and contexts < 500 * len(self.evidence) else self.jobs
        results = []
        for result in ordered_map(lambda word: trial(word, silent), self.evidence.values(), jobs):
            results.append(result)
            progress(task, len(results), len(self.evidence))
        return results

    def outcomes(
        self, word: str, settings: Sequence[Params], labels: Array, stabilities: Sequence[float] | None = None
    ) -> list[Outcome]:
        """Score a row of labels for each setting, as `evaluation.score` would score the run."""
        unknown: list[Any] = [None] * len(settings)
        scores = unknown
        if gold := self._word_golds.get(word):
            rows = np.full((len(labels), len(gold)), UNANSWERED)
            rows[:, : labels.shape[1]] = labels
            scores = gold.score_many(rows)
        counts = (labels.max(axis=1) + 1).tolist()
        return [Outcome(*parts) for parts in zip(settings, counts, scores, stabilities or unknown, strict=True)]

    @cached_property
    def _word_golds(self) -> dict[str, WordGold]:
        """Gold instances that the corpus lacks come after its contexts, and stay unanswered."""
        golds = {}
        for word, answers in self.gold.answers.items() if self.gold else ():
            ids = self.evidence[word].contexts.ids.tolist()
            ids += sorted(answers.keys() - ids)
            labelled = {name: row for row, name in enumerate(ids) if name in answers}
            splits = split_rows(word, labelled, self.splits or {})
            golds[word] = WordGold([answers.get(name) for name in ids], self.graded, splits)
        return golds
