"""How much a setting's senses owe to the seed, to the order of the corpus, and to its sample of contexts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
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


def rerun(word: Evidence, settings: Sequence[Params], number: int, varied: Sequence[str], progress: Progress) -> Array:
    """A row of labels for each setting, from one new fit with some of `VARIATIONS`.

    The labels are in the contexts' first order, and those left out of the learning are labelled too.
    """
    seed, order = settings[0].seed, np.arange(len(word.contexts))
    generator = np.random.default_rng([seed, number])

    def most_of(contexts: Contexts) -> Contexts:
        return contexts.take(np.sort(generator.permutation(len(contexts))[len(contexts) // 5 :]))

    if "seed" in varied:
        settings = [params.changed(seed=(seed + number) % (int(SEED.high) + 1)) for params in settings]
    if "order" in varied:
        order = generator.permutation(order)
        training = word.training and word.training.take(generator.permutation(len(word.training)))
        word = replace(word, contexts=word.contexts.take(order), training=training)
    if "sample" in varied:
        fewer = replace(word, contexts=most_of(word.contexts), training=word.training and most_of(word.training))
        fit = fit_word(fewer, settings[0], progress).applied_to(word, progress)
    else:
        fit = fit_word(word, settings[0], progress)
    return np.stack([fit.senses(params).labels for params in settings])[:, np.argsort(order)]


def stabilities(fit: Fit, settings: Sequence[Params], labels: Array, progress: Progress) -> list[float]:
    """For each setting the method's own measure, or else the ARI with a run on another seed and order."""
    own = [fit.clusterer.stability(params) for params in settings]
    if None not in own:
        return cast(list[float], own)
    again = rerun(fit.evidence, settings, 1, ("seed", "order"), progress)
    return list(map(adjusted_rand, labels, again))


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
        again = np.vstack([rerun(word, [params], number, [kind], told) for kind in VARIATIONS])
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
