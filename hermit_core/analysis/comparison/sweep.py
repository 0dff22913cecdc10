"""Every combination of some windows and thresholds."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from hermit_core.analysis.comparison.outcome import Outcome, outcomes
from hermit_core.analysis.comparison.stability import stabilities
from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, silent
from hermit_core.scoring.metrics.scores import SUPERVISED_SCORES
from hermit_core.scoring.standard import GoldStandard
from hermit_core.senses.fit import Evidence
from hermit_core.senses.induction import Words, fit_word, map_words
from hermit_core.senses.method import Grid
from hermit_core.senses.methods import SETTINGS
from hermit_core.senses.params import THRESHOLD, WINDOW, Params, Setting

MOST_VALUES = 100


def typed_grid(usual: Grid, windows: str | None, thresholds: str | None) -> Grid:
    """A grid from values as people type them, such as `1,2,5` or `auto, 0.1`. An empty list keeps the usual ones."""
    return Grid(_read(WINDOW, windows) or usual.windows, _read(THRESHOLD, thresholds) or usual.thresholds)


def threshold_of(params: Params) -> float | None:
    threshold: float | None = params.values[params.method.threshold.name]
    return threshold


def setting_at(params: Params, window: int, threshold: float | None) -> Params:
    return params.changed(window=window).with_threshold(threshold)


def sweep_window(
    words: Words,
    gold: GoldStandard | None,
    params: Params,
    window: int,
    thresholds: Sequence[float | None],
    jobs: int | None = None,
    progress: Progress = silent,
) -> list[Outcome]:
    """One row of a sweep. Its thresholds share each word's vectors, and are scored together."""
    settings = [setting_at(params, window, threshold) for threshold in thresholds]

    def trial(word: Evidence, told: Progress) -> list[Outcome]:
        fit = fit_word(word, settings[0], told)
        labels = np.stack([fit.senses(setting).labels for setting in settings])
        stable = None if gold else stabilities(fit, settings, labels, told)
        return outcomes(word.contexts.word, gold, settings, labels, stable)

    by_word = map_words(trial, words, f"Window ±{window}", jobs, progress).values()
    return [Outcome.mean(cell) for cell in zip(*by_word, strict=True)]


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
    changes = (f"{SETTINGS[name].label.lower()} {SETTINGS[name].show(value)}" for name, value in params.changes.items())
    return ", ".join((params.preset, *changes))


def _read(setting: Setting, text: str | None) -> tuple[Any, ...]:
    values = {setting.check(setting.parse(part)) for part in re.split(r"[,;\s]+", text or "") if part}
    if len(values) > MOST_VALUES:
        raise HermitError(f"A sweep takes up to {MOST_VALUES} {setting.name}s, not {len(values):,}.")
    return tuple(sorted(values, key=lambda value: -1 if value is None else value))
