"""What the parts of the page all draw on."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from hermit_core.analysis.groups import MOST_GROUPS, OTHERS, Groups, group
from hermit_core.base.columns import Array, strings
from hermit_core.output.palette import colour
from hermit_core.senses.gold import gold_names
from hermit_core.senses.senses import NOISE_NAME, Senses
from hermit_core.ui.keep.editor import Editor
from hermit_core.ui.run import Run

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Scene:
    """The senses in use, with the colours and the groups that the page draws them by."""

    editor: Editor
    slots: list[int]
    """Each sense's place in the palette."""

    @property
    def run(self) -> Run:
        return self.editor.run

    @cached_property
    def senses(self) -> Senses:
        """The run's, or the visitor's corrected ones."""
        return self.editor.senses

    @cached_property
    def colours(self) -> Array:
        """Each sense's, and last that of noise, so that labels can index it."""
        return strings(map(colour, [*self.slots, -1]))

    @property
    def context_names(self) -> Array:
        return np.asarray(strings([*self.senses.titles, NOISE_NAME])[self.senses.labels])

    @property
    def gold_names(self) -> Array:
        """Each context's gold sense, or the heaviest of several."""

        return self.of_word("gold names", lambda: gold_names(self.run.contexts))

    def groups(self, column: str, most: int = MOST_GROUPS) -> Groups:
        return self.of_word(("groups", column, most), lambda: group(self.run.contexts.metadata[column].tolist(), most))

    @property
    def columns(self) -> list[str]:
        """The metadata that divides the contexts, dates first."""

        def divides(column: str) -> bool:
            names, values = self.groups(column).names, self.run.contexts.metadata[column]
            return len(names) > 1 and (OTHERS not in names or 2 * len(set(values)) <= len(values))

        def choose() -> list[str]:
            dividing = filter(divides, self.run.contexts.metadata)
            return sorted(dividing, key=lambda name: not self.groups(name).periods)

        return self.of_word("dividing columns", choose)

    def of_word(self, name: Hashable, compute: Callable[[], Value]) -> Value:
        return self.run.cached(name, compute, "word")
