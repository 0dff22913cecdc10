"""How much a setting's senses owe to the seed, to the order of the corpus, and to its sample of contexts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from hermit_core.analysis.comparison.outcome import Outcome, outcome_measures, outcomes
from hermit_core.base.columns import Array
from hermit_core.base.counting import adjusted_rand
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.scoring.metrics.scores import TITLES, format_score
from hermit_core.scoring.standard import GoldStandard
from hermit_core.senses.fit import Evidence, Fit
from hermit_core.senses.induction import Words, fit_word, map_words
from hermit_core.senses.params import SEED, Params

REPEATS = 10
VARIATIONS = {"seed": "Other seeds", "order": "Shuffled corpus", "sample": "A fifth left out"}


@dataclass(frozen=True, eq=False)
class Rerun:
    """A word fitted again with some of `VARIATIONS`. Contexts left out of the learning are still labelled."""

    fit: Fit
    seed: int
    order: Array

    @staticmethod
    def of(word: Evidence, params: Params, number: int, varied: Sequence[str], progress: Progress) -> Rerun:
        seed = (params.seed + number) % (int(SEED.high) + 1) if "seed" in varied else params.seed
        order = np.arange(len(word.contexts))
        generator = np.random.default_rng([params.seed, number])
        if "order" in varied:
            order = generator.permutation(order)
            training = word.training and word.training.take(generator.permutation(len(word.training)))
            word = replace(word, contexts=word.contexts.take(order), training=training)
        params = params.changed(seed=seed)
        if "sample" not in varied:
            return Rerun(fit_word(word, params, progress), seed, order)

        def most_of(contexts: Contexts) -> Contexts:
            return contexts.take(np.sort(generator.permutation(len(contexts))[len(contexts) // 5 :]))

        fewer = replace(word, contexts=most_of(word.contexts), training=word.training and most_of(word.training))
        return Rerun(fit_word(fewer, params, progress).applied_to(word, progress), seed, order)

    def labels(self, params: Params) -> Array:
        """In the contexts' first order."""
        return np.asarray(self.fit.senses(params.changed(seed=self.seed)).labels[np.argsort(self.order)])


def stabilities(fit: Fit, settings: Sequence[Params], labels: Array, progress: Progress) -> list[float]:
    """For each setting the method's own measure, or else the ARI with a run on another seed and order."""
    own = [fit.clusterer.stability(params) for params in settings]
    if None not in own:
        return cast(list[float], own)
    rerun = Rerun.of(fit.evidence, settings[0], 1, ("seed", "order"), progress)
    return [adjusted_rand(row, rerun.labels(params)) for params, row in zip(settings, labels, strict=True)]


def own_labels(words: Words, params: Params, jobs: int | None = None, progress: Progress = silent) -> dict[str, Array]:
    """Each word's labels with the seed and the order as they are."""
    return map_words(
        lambda word, told: fit_word(word, params, told).senses(params).labels, words, "Running", jobs, progress
    )


def repeat(
    words: Words,
    gold: GoldStandard | None,
    params: Params,
    labels: Mapping[str, Array],
    number: int,
    jobs: int | None = None,
    progress: Progress = silent,
) -> dict[str, Outcome]:
    """One more run of each of `VARIATIONS`, numbered from 1. Its stability is its ARI with the run's own `labels`."""

    def trial(word: Evidence, told: Progress) -> list[Outcome]:
        again = np.stack([Rerun.of(word, params, number, [kind], told).labels(params) for kind in VARIATIONS])
        stable = [adjusted_rand(labels[word.contexts.word], row) for row in again]
        return outcomes(word.contexts.word, gold, [params] * len(again), again, stable)

    by_word = map_words(trial, words, f"Repeat {number}", jobs, progress).values()
    return {kind: Outcome.mean(runs) for kind, runs in zip(VARIATIONS, zip(*by_word, strict=True), strict=True)}


def spread_measures(gold: GoldStandard | None) -> list[str]:
    return list(dict.fromkeys((*outcome_measures(gold), "stability")))


def spread_table(repeats: Sequence[Mapping[str, Outcome]], names: Sequence[str]) -> list[list[str]]:
    """A header, and for each variation the mean and standard deviation of each measure."""

    def cell(kind: str, name: str) -> str:
        values = np.array([runs[kind][name] for runs in repeats], np.float64)
        deviation = float(values.std(ddof=1)) if len(values) > 1 else None
        return f"{format_score(name, float(values.mean()))} ± {format_score(name, deviation)}"

    rows = [[title, *(cell(kind, name) for name in names)] for kind, title in VARIATIONS.items()]
    return [[f"{len(repeats)} runs each", *(TITLES[name] for name in names)], *rows]
