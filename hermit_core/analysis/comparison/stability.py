"""How much a setting's senses owe to the seed, to the order of the corpus, and to its sample of contexts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hermit_core.analysis.comparison.difference import agreement
from hermit_core.analysis.comparison.testbed import Outcome, Testbed
from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.scoring.metrics.partition import adjusted_rand
from hermit_core.scoring.metrics.scores import TITLES, format_score
from hermit_core.senses.induction import Prepared, prepare
from hermit_core.senses.method import Evidence
from hermit_core.senses.params import PARAMETERS, Params

REPEATS = 10
VARIATIONS = {"seed": "Other seeds", "order": "Shuffled corpus", "sample": "A fifth left out"}


@dataclass(frozen=True, eq=False)
class Rerun:
    """A word prepared again with some of `VARIATIONS`. Contexts left out of the learning are still labelled."""

    prepared: Prepared
    seed: int
    order: Array

    @staticmethod
    def of(word: Evidence, params: Params, number: int, varied: Sequence[str], progress: Progress) -> Rerun:
        seed = (params.seed + number * ("seed" in varied)) % (int(PARAMETERS["seed"].high) + 1)
        order = np.arange(len(word.contexts))
        generator = np.random.default_rng([params.seed, number])
        if "order" in varied:
            order = generator.permutation(order)
            training = word.training and word.training.take(generator.permutation(len(word.training)))
            word = replace(word, contexts=word.contexts.take(order), training=training)
        params = replace(params, seed=seed)
        if "sample" not in varied:
            return Rerun(prepare(word, params, progress), seed, order)

        def most_of(contexts: Contexts) -> Contexts:
            return contexts.take(np.sort(generator.permutation(len(contexts))[len(contexts) // 5 :]))

        fewer = replace(word, contexts=most_of(word.contexts), training=word.training and most_of(word.training))
        fit = prepare(fewer, params, progress).fit
        return Rerun(Prepared(word, replace(fit, vectors=fit.space.encode(word.contexts, progress))), seed, order)

    def labels(self, params: Params) -> Array:
        """In the contexts' first order."""
        return np.asarray(self.prepared.senses(replace(params, seed=self.seed)).labels[np.argsort(self.order)])


def stabilities(prepared: Prepared, settings: Sequence[Params], labels: Array, progress: Progress) -> list[float]:
    """For each setting the method's own measure, or else the ARI with a run on another seed and order."""
    if own := prepared.fit.stability:
        return [own(params) for params in settings]
    rerun = Rerun.of(prepared.evidence, settings[0], 1, ("seed", "order"), progress)
    return [agreement(row, rerun.labels(params)) for params, row in zip(settings, labels, strict=True)]


def own_labels(testbed: Testbed, params: Params, progress: Progress = silent) -> dict[str, Array]:
    """Each word's labels with the seed and the order as they are."""
    labels = testbed.map(lambda word, told: prepare(word, params, told).senses(params).labels, "Running", progress)
    return dict(zip(testbed.evidence, labels, strict=True))


def repeat(
    testbed: Testbed, params: Params, labels: Mapping[str, Array], number: int, progress: Progress = silent
) -> dict[str, Outcome]:
    """One more run of each of `VARIATIONS`, numbered from 1. Its stability is its ARI with the run's own `labels`."""

    def trial(word: Evidence, told: Progress) -> list[Outcome]:
        again = np.stack([Rerun.of(word, params, number, [kind], told).labels(params) for kind in VARIATIONS])
        stable = adjusted_rand(labels[word.contexts.word], again).tolist()
        return testbed.outcomes(word.contexts.word, [params] * len(again), again, stable)

    words = testbed.map(trial, f"Repeat {number}", progress)
    return {kind: Outcome.mean(runs) for kind, runs in zip(VARIATIONS, zip(*words, strict=True), strict=True)}


def spread_measures(testbed: Testbed) -> list[str]:
    return list(dict.fromkeys((*testbed.measures, "stability")))


def spread_table(repeats: Sequence[Mapping[str, Outcome]], names: Sequence[str]) -> list[list[str]]:
    """A header, and for each variation the mean and standard deviation of each measure."""

    def cell(kind: str, name: str) -> str:
        values = np.array([runs[kind][name] for runs in repeats], np.float64)
        deviation = float(values.std(ddof=1)) if len(values) > 1 else None
        return f"{format_score(name, float(values.mean()))} ± {format_score(name, deviation)}"

    rows = [[title, *(cell(kind, name) for name in names)] for kind, title in VARIATIONS.items()]
    return [[f"{len(repeats)} runs each", *(TITLES[name] for name in names)], *rows]
