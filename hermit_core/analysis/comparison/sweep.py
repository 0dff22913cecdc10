"""Every combination of some windows and thresholds."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from hermit_core.analysis.comparison.stability import stabilities
from hermit_core.analysis.comparison.testbed import Outcome, Testbed
from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, silent
from hermit_core.scoring.metrics.scores import SUPERVISED_SCORES
from hermit_core.senses.induction import prepare
from hermit_core.senses.method import Evidence
from hermit_core.senses.methods import method_of
from hermit_core.senses.params import PARAMETERS, Params

MOST_VALUES = 100

_WINDOWS = {
    "hermit": tuple(range(1, 11)),
    "weighted": (1, 2, 3, 5, 8, 12, 20, 30, 50, 100),
    # Each window costs this method a whole pass of the model.
    "contextual": (5, 10, 20),
}
_THRESHOLDS: dict[str, tuple[float | None, ...]] = {
    "hermit": (0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.3, 0.55, 0.75),
    "weighted": (None, 0.04, 0.06, 0.07, 0.08, 0.09, 0.1, 0.12, 0.15, 0.2),
    "contextual": (None, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6),
    "cbc": (0.005, 0.01, 0.02, 0.03, 0.04, 0.06, 0.08, 0.1, 0.15, 0.25),
}
_ANY_THRESHOLDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)


@dataclass(frozen=True)
class Grid:
    windows: tuple[int, ...]
    thresholds: tuple[float | None, ...]
    """None lets the method choose."""

    @staticmethod
    def suited_to(params: Params) -> Grid:
        """The range in which the method's senses change."""
        return Grid(
            _WINDOWS.get(params.method, (params.window,)),
            _THRESHOLDS.get(params.method, _ANY_THRESHOLDS),
        )

    def changed(self, windows: str | None, thresholds: str | None) -> Grid:
        """With values as people type them, such as `1,2,5` or `auto, 0.1`. An empty list keeps this grid's."""
        return Grid(_read("window", windows) or self.windows, _read("threshold", thresholds) or self.thresholds)


def threshold_name(params: Params) -> str:
    """The setting that a sweep's thresholds stand for. CBC has several, of which σ decides the number of senses."""
    return "threshold" if "threshold" in method_of(params).parameters else "sense_threshold"


def threshold_of(params: Params) -> float | None:
    threshold: float | None = getattr(params, threshold_name(params))
    return threshold


def setting_at(params: Params, window: int, threshold: float | None) -> Params:
    changes: dict[str, Any] = {"window": window, threshold_name(params): threshold}
    return replace(params, **changes)


def sweep_window(
    testbed: Testbed, params: Params, window: int, thresholds: Sequence[float | None], progress: Progress = silent
) -> list[Outcome]:
    """One row of a sweep. Its thresholds share each word's vectors, and are scored together."""
    settings = [setting_at(params, window, threshold) for threshold in thresholds]
    scored = bool(testbed.gold)

    def trial(word: Evidence, told: Progress) -> list[Outcome]:
        prepared = prepare(word, settings[0], told)
        labels = np.stack([prepared.senses(setting).labels for setting in settings])
        stable = None if scored else stabilities(prepared, settings, labels, told)
        return testbed.outcomes(word.contexts.word, settings, labels, stable)

    words = testbed.map(trial, f"Window ±{window}", progress)
    return [Outcome.mean(cell) for cell in zip(*words, strict=True)]


def sweep_columns(cells: Sequence[Outcome]) -> dict[str, list[Any]]:
    """A row for each setting, with scores as fractions. Without gold labels those are empty."""
    names = ["v_measure", "f_score", "senses", "ari", "ami", "geometric_mean"]
    optional = ("fuzzy_nmi", "fuzzy_bcubed", *SUPERVISED_SCORES, "words", "stability")
    names += [name for name in optional if cells[0][name] is not None]
    return {
        "window": [cell.params.window for cell in cells],
        "threshold": [threshold_text(threshold_of(cell.params)) for cell in cells],
        **{name: [cell[name] for cell in cells] for name in names},
    }


def mean_over_thresholds(row: Iterable[Outcome], name: str) -> float:
    return float(np.array([cell[name] for cell in row], np.float64).mean())


def best(cells: Iterable[Outcome], name: str) -> Outcome:
    """The first of the cells that are highest in a measure."""
    return max(cells, key=lambda cell: cell[name] or 0.0)


def frontier(cells: Iterable[Outcome]) -> list[Outcome]:
    """The settings that no other beats on both V-Measure and F-Score, by rising F-Score."""
    kept, highest = [], -1.0
    for cell in sorted(cells, key=lambda cell: (cell["v_measure"], cell["f_score"]), reverse=True):
        if cell.scores and cell.scores.f_score > highest:
            kept.append(cell)
            highest = cell.scores.f_score
    return kept


def threshold_text(threshold: float | None) -> str:
    return "auto" if threshold is None else str(threshold).removesuffix(".0")


def setting_text(params: Params) -> str:
    return f"window ±{params.window}, threshold {threshold_text(threshold_of(params))}"


def run_name(params: Params) -> str:
    """The preset, with what was changed in it."""
    changes = (
        f"{PARAMETERS[name].label.lower()} {PARAMETERS[name].unset if value is None else value}"
        for name, value in params.changes.items()
    )
    return ", ".join((params.preset, *changes))


def _read(name: str, text: str | None) -> tuple[Any, ...]:
    parameter = PARAMETERS[name]
    values = {parameter.check(parameter.parse(part)) for part in re.split(r"[,;\s]+", text or "") if part}
    if len(values) > MOST_VALUES:
        raise HermitError(f"A sweep takes up to {MOST_VALUES} {name}s, not {len(values):,}.")
    return tuple(sorted(values, key=lambda value: -1 if value is None else value))
