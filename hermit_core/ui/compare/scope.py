"""The words that the page is about, and work on them that shows as it comes."""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TypeVar

import streamlit as st

from hermit_core.analysis.comparison.testbed import Testbed
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.key import Key
from hermit_core.senses.params import Params
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run
from hermit_core.ui.testbed import corpus_targets, corpus_testbed, word_testbed

Value = TypeVar("Value")
Step = TypeVar("Step", bound=Hashable)

_WORK_BETWEEN_DRAWINGS = 0.8


@dataclass(frozen=True, eq=False)
class Scope:
    run: Run
    whole: bool
    """Whether it is every word that the corpus names, or the chosen one."""

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        return corpus_targets(self.run) if self.whole else (self.run.target,)

    @property
    def identity(self) -> Hashable:
        return *self.run.key("corpus"), self.targets

    def cached(self, name: Hashable, compute: Callable[[], Value]) -> Value:
        return self.run.cached(("compare", self.targets, name), compute, "corpus")

    def testbed(self, params: Params, widest: int = 0) -> Testbed:
        run = replace(self.run, params=params)
        return corpus_testbed(run, widest) if self.whole else word_testbed(run)

    def key(self, params: Params) -> Key:
        """A run's answers for these words."""
        return self.cached(("key", params), lambda: self.testbed(params).key(params, progress))

    def fill_in(
        self,
        name: Hashable,
        steps: Sequence[Step],
        compute: Callable[[Step], Value],
        draw: Callable[[dict[Step, Value]], None],
    ) -> None:
        """Draw the steps that are done, then do some more and rerun the page.

        Nothing works in the background, so whatever the visitor does next ends the work.
        """
        if st.session_state.get("compare-filling") != (self.identity, name):
            st.session_state["compare-filling"], st.session_state["compare-filled"] = (self.identity, name), {}
        done: dict[Step, Value] = st.session_state["compare-filled"]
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
