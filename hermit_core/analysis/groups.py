"""Contexts grouped by a column of metadata, and the share of each sense in each group."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hermit_core.base.columns import Array

MISSING, OTHERS = "(none)", "(others)"
_YEAR = re.compile(r"(?<![^\W_])(1\d{3}|20\d{2})(?:[01]\d[0-3]\d)?(?![^\W_])")
_NUMBER = re.compile(r"^\s*(-?\d{1,15}(?:\.\d+)?)\s*$")
MOST_GROUPS, _MOST_RANGES = 12, 10
_FEWEST_ESTABLISHED, _ESTABLISHED_SHARE = 5, 0.1
"""A sense is established in a period where it has so many contexts, and this part of the share that it has at most."""
_MOST_STRAYS, _SIGNIFICANCE = 0.05, 0.01


@dataclass(frozen=True, eq=False)
class Groups:
    labels: Array
    """Each context's group."""
    names: tuple[str, ...]
    periods: bool = False
    """Whether the groups follow one another in time."""

    def counts(self, senses: Array, count: int, rows: Array) -> Array:
        """How many of `rows` each of `count` senses has in each group, a row a group. Noise is left out."""
        rows = rows[senses[rows] >= 0]
        cells = np.bincount(self.labels[rows] * count + senses[rows], minlength=len(self.names) * count)
        return cells.reshape(-1, count)

    def late_senses(self, counts: Array) -> dict[str, list[int]]:
        """The senses that are clearly new in each period, in order. A few stray contexts date nothing."""
        dated = counts[:-1] if self.names[-1] == MISSING else counts
        onsets = [_onset(dated[:, sense], dated.sum(axis=1)) for sense in range(dated.shape[1])]
        return {
            self.names[period]: [sense for sense, onset in enumerate(onsets) if onset == period]
            for period in sorted({onset for onset in onsets if onset is not None})
        }


def _onset(counts: Array, totals: Array) -> int | None:
    """The first period in which a sense is established, if it is rarer before than chance would have it."""
    from scipy.stats import hypergeom

    shares = np.where(counts >= _FEWEST_ESTABLISHED, counts / np.maximum(totals, 1), 0)
    if not shares.any():
        return None
    period = int(np.argmax(shares >= _ESTABLISHED_SHARE * shares.max()))
    strays = counts[:period].sum()
    # Fisher's exact test, one-sided: the chance of so few among the earlier contexts.
    chance = hypergeom.cdf(strays, totals.sum(), counts.sum(), totals[:period].sum())
    return period if strays <= _MOST_STRAYS * counts.sum() and chance < _SIGNIFICANCE else None


def group(values: Sequence[str], most: int = MOST_GROUPS) -> Groups:
    """Dates fall into periods and numbers into ranges, in order. Other values are grouped by name."""
    counts = Counter(filter(str.strip, values))
    years = _read(_YEAR, counts)
    if numbers := years or _read(_NUMBER, counts):
        return _named(values, _ranges(numbers), periods=bool(years))
    return group_by_name(values, most)


def group_by_name(values: Sequence[str], most: int) -> Groups:
    """The commonest first. Past `most` groups, the last holds all the others."""
    ranked = [value for value, _ in Counter(filter(str.strip, values)).most_common()]
    alone = most if len(ranked) <= most else most - 1
    return _named(values, {value: value if rank < alone else OTHERS for rank, value in enumerate(ranked)})


def _named(values: Sequence[str], name_of: dict[str, str], periods: bool = False) -> Groups:
    named = [name_of.get(value, MISSING) for value in values]
    places = {name: place for place, name in enumerate(dict.fromkeys([*name_of.values(), *named]))}
    return Groups(np.array([places[name] for name in named], np.int64), tuple(places), periods)


def _read(pattern: re.Pattern[str], counts: Counter[str]) -> dict[str, float]:
    """The number in each value, provided that nine contexts in ten have one."""
    numbers = {value: float(found[1]) for value in counts if (found := pattern.search(value))}
    return numbers if sum(counts[value] for value in numbers) >= 0.9 * counts.total() else {}


def _ranges(numbers: dict[str, float]) -> dict[str, str]:
    ordered = sorted(numbers, key=numbers.__getitem__)
    if len(set(numbers.values())) <= _MOST_RANGES:
        return {value: f"{numbers[value]:.15g}" for value in ordered}
    low, high = numbers[ordered[0]], numbers[ordered[-1]]
    whole = all(number.is_integer() for number in numbers.values())
    widths = (step * 10.0**power for power in range(0 if whole else -6, 17) for step in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < _MOST_RANGES)
    starts = {value: np.floor(numbers[value] / width + 1e-9) * width for value in ordered}
    span = width - 1 if whole else width  # Whole numbers end where they are last included: 1990–1999.
    return {value: f"{start:.12g}–{start + span:.12g}" for value, start in starts.items()}
