"""A run's word, or all the words of its corpus, ready to be tried with any settings of its method."""

from hermit_core.analysis.comparison.testbed import Testbed
from hermit_core.corpus.contexts import Target
from hermit_core.senses.methods import method_of
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run

_USUAL_WIDEST = 10


def word_testbed(run: Run) -> Testbed:
    return run.cached(
        ("testbed", run.params.method), lambda: Testbed({run.contexts.word: run.evidence}, run.study.gold), "word"
    )


def corpus_testbed(run: Run, widest: int = 0) -> Testbed:
    """Every word that the corpus names, for windows up to the run's own or `widest`. Running text has its one word."""
    if not run.words:
        return word_testbed(run)
    params, targets = run.params, corpus_targets(run)
    # Training text is cut to the window, and one cut serves all the usual windows.
    reach = max(widest, params.window, _USUAL_WIDEST) if method_of(params).window_only else None
    return run.cached(
        ("testbed", targets, params.method, reach),
        lambda: Testbed(run.study.gather(targets, params, None, progress, reach), run.study.gold),
        "corpus",
    )


def corpus_targets(run: Run) -> tuple[Target, ...]:
    return tuple(map(run.source.target, run.words))
