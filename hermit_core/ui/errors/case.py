"""What the page examines: one word, in the current run or in a stored key."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from hermit_core.analysis.diagnosis.marking import Marking
from hermit_core.analysis.diagnosis.placement import NO_ANSWER, Placement
from hermit_core.base.columns import Array, strings
from hermit_core.inventory.workspace.runs import PinnedRun
from hermit_core.output.palette import GREY, colour
from hermit_core.ui.following import follow_senses
from hermit_core.ui.run import Run
from hermit_core.ui.scope import Scope

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Case:
    run: Run
    stored: PinnedRun | None

    @property
    def identity(self) -> Hashable:
        return self.run.key("senses"), self.stored and self.stored.id

    def cached(self, name: Hashable, compute: Callable[[], Value]) -> Value:
        if self.stored:
            return self.run.cached(("errors", self.stored.id, name), compute, "fit")
        return self.run.cached(("errors", name), compute)

    @cached_property
    def placement(self) -> Placement:
        run, stored = self.run, self.stored
        return self.cached(
            "placement",
            lambda: Placement.of_key(stored.key, run.fit, run.params) if stored else Placement.of_run(run.senses),
        )

    @cached_property
    def marking(self) -> Marking | None:
        gold = Scope(self.run, whole=False).gold
        return self.cached("marking", lambda: Marking(self.placement, gold.key, gold.graded)) if gold else None

    @cached_property
    def names(self) -> Array:
        """Of each sense, and last of no answer."""
        return strings([*self.placement.names, NO_ANSWER])

    @cached_property
    def colours(self) -> Array:
        """Likewise. A run's are those that Explore shows."""
        slots = range(len(self.placement.names)) if self.stored else follow_senses(self.run, self.run.senses)
        return np.array([*map(colour, slots), GREY], object)
