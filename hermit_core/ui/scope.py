"""The words that a page is about, and work on them that shows as it comes."""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TypeVar

import streamlit as st

from hermit_core.corpus.contexts import Target
from hermit_core.corpus.key import Key
from hermit_core.output import export
from hermit_core.scoring.standard import GoldStandard
from hermit_core.senses.induction import Words, induce_words
from hermit_core.senses.params import Params
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run

Value = TypeVar("Value")
Task = TypeVar("Task", bound=Hashable)

_WORK_BETWEEN_DRAWINGS = 0.8
"""In seconds."""
_USUAL_WIDEST = 10


@dataclass(frozen=True, eq=False)
class Scope:
    run: Run
    whole: bool
    """Whether it is every word that the corpus names, or the chosen one. Running text has only that one."""

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        words = self.run.words if self.whole else ()
        return tuple(self._target(word) for word in words) or (self.run.target,)

    def _target(self, word: str) -> Target:
        chosen = self.run.target
        return chosen if word == chosen.word else self.run.source.targets.get(word, Target(word))

    @property
    def identity(self) -> Hashable:
        return *self.run.key("corpus"), self.targets, self.run.sampled

    def cached(self, name: Hashable, compute: Callable[[], Value]) -> Value:
        return self.run.cached(("compare", self.targets, self.run.sampled, name), compute, "corpus")

    def words(self, params: Params, widest: int = 0) -> Words:
        """The evidence for any settings of one method, with windows up to their own or `widest`."""
        size = params.method.sample_size if self.run.sampled else None
        run = replace(self.run, params=params, sampled=size is not None)
        if not (self.whole and run.words):
            return {run.contexts.word: run.evidence}
        # Training text is cut to the window, and one cut serves all the usual windows.
        reach = max(widest, params.window, _USUAL_WIDEST) if params.method.window_only else None
        study = replace(run.study, sample=size)
        return self.cached(
            ("words", params.method.name, reach), lambda: study.gather(self.targets, params, None, progress, reach)
        )

    @cached_property
    def gold(self) -> GoldStandard | None:
        def read() -> GoldStandard | None:
            contexts = [word.contexts for word in self.words(self.run.params).values()]
            return GoldStandard.of(contexts, None if self.run.sampled else self.run.study.gold)

        return self.cached("gold", read)

    @property
    def title(self) -> str:
        """The words that the figures are about."""
        words = list(self.gold.key.words if self.gold else self.words(self.run.params))
        title = f"“{words[0]}”" if len(words) == 1 else f"{len(words):,} words"
        size = self.run.params.method.sample_size
        return f"{title} (a sample of up to {size:,} contexts a word)" if self.run.sampled else title

    def on_samples(self) -> "Scope":
        """With frequent words cut down to their samples, if the current method is costly. Other methods still read
        every context, and are scored on the same samples."""
        run, size = self.run.whole, self.run.params.method.sample_size
        if not (self.whole and run.words):
            return Scope(run.on_sample(), self.whole)
        return Scope(replace(run, sampled=bool(size and max(run.words.values()) > size)), self.whole)

    def key(self, params: Params) -> Key:
        """A run's answers for these words."""
        return self.cached(
            ("key", params), lambda: export.key(list(induce_words(self.words(params), params, None, progress)))
        )

    def fill_in(
        self,
        name: Hashable,
        steps: Sequence[Task],
        compute: Callable[[Task], Value],
        draw: Callable[[dict[Task, Value]], None],
    ) -> None:
        """Draw the steps that are done, then do some more and rerun the page.

        Nothing works in the background, so whatever the visitor does next ends the work.
        """
        if st.session_state.get("compare-filling") != (self.identity, name):
            st.session_state["compare-filling"], st.session_state["compare-filled"] = (self.identity, name), {}
        done: dict[Task, Value] = st.session_state["compare-filled"]
        draw({step: done[step] for step in steps if step in done})
        waiting = [step for step in steps if step not in done]
        deadline = time.monotonic() + _WORK_BETWEEN_DRAWINGS
        for step in waiting:
            done[step] = self.cached((name, step), partial(compute, step))
            if time.monotonic() > deadline:
                break
            progress("Comparing", sum(step in done for step in steps), len(steps))
        if waiting:
            st.rerun()
