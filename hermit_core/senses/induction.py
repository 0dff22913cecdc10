"""Running a method on one word or on many."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from typing import TypeVar

from threadpoolctl import threadpool_limits

from hermit_core.base.parallel import Progress, ordered_map, silent, using_jobs
from hermit_core.senses.fit import Evidence, Fit
from hermit_core.senses.params import Params
from hermit_core.senses.senses import Senses

Result = TypeVar("Result")
Words = Mapping[str, Evidence]
"""The evidence for each word, as `Study.gather` gives it."""
_SMALL_WORD = 500
"""With fewer contexts than this the time goes to Python itself, where threads only get in each other's way."""


def fit_word(evidence: Evidence, params: Params, progress: Progress = silent) -> Fit:
    """The slow half of a run. `Fit.senses` is the quick half."""
    return params.method.fit(evidence, params, progress)


def induce_words(
    words: Words, params: Params, jobs: int | None = None, progress: Progress = silent
) -> Iterator[Senses]:
    """Each word's senses, in order, `jobs` words at a time."""
    within_word = progress if len(words) == 1 or params.method.needs_corpus else silent

    def induce(word: Evidence) -> Senses:
        with using_jobs(jobs):
            return fit_word(word, params, within_word).senses(params).lean()

    # A model reads a word on all the threads. One more word is enough to fill the pauses while the first is clustered.
    has_model = params.method.sample_size is not None
    words_at_once = 2 if has_model and (jobs is None or jobs > 2) else jobs
    # After each product, the threads of the linear algebra library spin for a while, which slows a model by a tenth.
    with threadpool_limits(1, "blas") if has_model else nullcontext():
        for done, senses in enumerate(ordered_map(induce, words.values(), words_at_once), 1):
            progress("Finding senses", done, len(words))
            yield senses


def map_words(
    trial: Callable[[Evidence, Progress], Result], words: Words, task: str, jobs: int | None, progress: Progress
) -> dict[str, Result]:
    """A trial's result on each word. Progress counts the words as `task`, but a lone word reports its own."""

    def limited_trial(word: Evidence) -> Result:
        with using_jobs(jobs):
            return trial(word, progress if len(words) == 1 else silent)

    if len(words) == 1:
        return {name: limited_trial(word) for name, word in words.items()}
    contexts = sum(len(word.contexts) + len(word.training or ()) for word in words.values())
    words_at_once = 1 if jobs is None and contexts < _SMALL_WORD * len(words) else jobs
    results = {}
    for name, result in zip(words, ordered_map(limited_trial, words.values(), words_at_once), strict=True):
        results[name] = result
        progress(task, len(results), len(words))
    return results
