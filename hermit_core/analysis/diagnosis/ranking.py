"""A corpus's words, the worst first."""

from collections.abc import Mapping

from hermit_core.analysis.diagnosis.placement import Placement
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.key import Key
from hermit_core.scoring.evaluation import evaluate
from hermit_core.senses.fit import Evidence
from hermit_core.senses.induction import Words, fit_word, map_words
from hermit_core.senses.params import Params

CLEAR = "clear"

Measures = Mapping[str, Mapping[str, float]]


def word_scores(key: Key, gold: Key, graded: bool) -> Measures:
    return {word: scores.to_dict() for word, scores in evaluate(key, gold, None, graded).words.items()}


def word_clarity(words: Words, params: Params, key: Key | None, progress: Progress = silent) -> Measures:
    """What can be said without gold: how much of each word is clear, in the key's answers or else in the run's."""

    def trial(word: Evidence, told: Progress) -> dict[str, float]:
        fit = fit_word(word, params, told)
        placement = Placement.of_run(fit.senses(params)) if key is None else Placement.of_key(key, fit, params)
        return {CLEAR: float(placement.clear.mean())}

    return map_words(trial, words, "Ranking the words", None, progress)


def worst_first(measures: Measures, name: str) -> dict[str, float]:
    return {word: measures[word][name] for word in sorted(measures, key=lambda word: (measures[word][name], word))}
