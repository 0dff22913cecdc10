"""Two systems side by side: how far apart their scores are, on which words, and where the contexts went."""

from collections.abc import Mapping, Sequence

import numpy as np

from hermit_core.base.wording import counted
from hermit_core.scoring.evaluation import Evaluation
from hermit_core.scoring.metrics.labelling import Floats
from hermit_core.scoring.metrics.partition import harmonic_mean
from hermit_core.scoring.metrics.scores import TITLES, Scores, format_score, headline, is_weighted

RESAMPLES = 2000
CONFIDENCE = 0.95


def change_interval(first: Mapping[str, Scores], second: Mapping[str, Scores], name: str) -> list[float]:
    """The ends of the change in a score's average, by a paired bootstrap over shared words. One word gives none."""
    words = sorted(first.keys() & second.keys())
    if len(words) < 2:
        return []
    draws = np.random.default_rng(0).multinomial(len(words), np.full(len(words), 1 / len(words)), RESAMPLES)
    before, after = (averages([side[word] for word in words], name, draws.astype(float)) for side in (first, second))
    return list(np.quantile(after - before, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]))


def difference_table(titles: tuple[str, str], first: Evaluation, second: Evaluation) -> list[list[str]]:
    """A header, and a row for each main score with its change and the interval of that change. Both have one gold."""
    words = first.all.words
    rows = [[counted(words, "word"), *titles, "Change", f"{CONFIDENCE:.0%} interval"]]
    for name in ("geometric_mean", *headline(first.graded)):
        before, after = getattr(first.all, name), getattr(second.all, name)
        interval = " to ".join(_signed(name, end) for end in change_interval(first.words, second.words, name))
        values = format_score(name, before), format_score(name, after)
        rows.append([TITLES[name], *values, _signed(name, after - before), interval or "–"])
    return rows


def word_changes(first: Mapping[str, Scores], second: Mapping[str, Scores], name: str) -> dict[str, float]:
    """What each shared word gains in a score from the first system to the second, the largest gain first."""
    changes = {word: getattr(second[word], name) - getattr(first[word], name) for word in first if word in second}
    return dict(sorted(changes.items(), key=lambda item: (-item[1], item[0])))


def flows(first: Sequence[str], second: Sequence[str]) -> dict[tuple[str, str], list[int]]:
    """The rows that have each pair of senses, one from each system, the largest flow first."""
    moved: dict[tuple[str, str], list[int]] = {}
    for row, pair in enumerate(zip(first, second, strict=True)):
        moved.setdefault(pair, []).append(row)
    return dict(sorted(moved.items(), key=lambda item: (-len(item[1]), item[0])))


def _signed(name: str, change: float) -> str:
    return f"+{format_score(name, change)}" if change > 0 else format_score(name, change)


def averages(words: list[Scores], name: str, draws: Floats) -> Floats:
    """The official average for each row of `draws`, which says how often each word counts."""
    if name == "geometric_mean":
        return np.sqrt(averages(words, "v_measure", draws) * averages(words, "f_score", draws))
    if name == "fuzzy_bcubed":
        return harmonic_mean(averages(words, "fuzzy_precision", draws), averages(words, "fuzzy_recall", draws))
    weights = np.array([word.instances if is_weighted(name) else 1 for word in words], np.float64)
    values = np.array([getattr(word, name) for word in words], np.float64)
    return draws @ (weights * values) / (draws @ weights)
