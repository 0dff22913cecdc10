"""The scores of one word or of many, and the official ways of averaging them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np

from hermit_core.scoring.metrics.labelling import Floats
from hermit_core.scoring.metrics.partition import harmonic_mean

TITLES = {
    "words": "Words",
    "instances": "Instances",
    "fuzzy_nmi": "Fuzzy NMI",
    "fuzzy_bcubed": "Fuzzy B³",
    "fuzzy_precision": "Fuzzy precision",
    "fuzzy_recall": "Fuzzy recall",
    "v_measure": "V-Measure",
    "homogeneity": "Homogeneity",
    "completeness": "Completeness",
    "f_score": "F-Score",
    "precision": "Precision",
    "recall": "Recall",
    "geometric_mean": "√(V·F)",
    "ari": "ARI",
    "ami": "AMI",
    "senses": "Senses",
    "supervised_recall_80_20": "SR 80/20",
    "supervised_recall_60_40": "SR 60/40",
    "stability": "Stability",
}
"""Every measure's name in files, and its name for people."""

SUPERVISED_SCORES = ("supervised_recall_80_20", "supervised_recall_60_40")

PARTS_OF_SPEECH = {"n": "Nouns", "v": "Verbs", "j": "Adjectives", "a": "Adjectives", "r": "Adverbs"}


@dataclass(frozen=True)
class Scores:
    """Fractions, apart from `senses`. The fuzzy scores need graded gold, and supervised recall needs splits."""

    words: int
    instances: int
    v_measure: float
    homogeneity: float
    completeness: float
    f_score: float
    precision: float
    recall: float
    ari: float
    ami: float
    senses: float
    fuzzy_nmi: float | None = None
    fuzzy_precision: float | None = None
    fuzzy_recall: float | None = None
    tallies: Mapping[str, Floats] = field(default_factory=dict, repr=False, compare=False)
    """For each ratio of splits, two rows with a column a split: right answers, and test instances."""

    @property
    def geometric_mean(self) -> float:
        """Of V-Measure, which rewards many senses, and F-Score, which rewards few."""
        return math.sqrt(self.v_measure * self.f_score)

    @property
    def fuzzy_bcubed(self) -> float | None:
        if self.fuzzy_precision is None or self.fuzzy_recall is None:
            return None
        return float(harmonic_mean(np.array(self.fuzzy_precision), np.array(self.fuzzy_recall)))

    @property
    def supervised_recall_80_20(self) -> float | None:
        return self._supervised_recall("80_20")

    @property
    def supervised_recall_60_40(self) -> float | None:
        return self._supervised_recall("60_40")

    def to_dict(self) -> dict[str, float]:
        """The counts, and the scores that apply."""
        values = {name: getattr(self, name, None) for name in TITLES}
        return {name: value for name, value in values.items() if value is not None}

    def _supervised_recall(self, ratio: str) -> float | None:
        if ratio not in self.tallies:
            return None
        right, tested = self.tallies[ratio]
        return float(np.mean(right / tested)) if tested.all() else None


_AVERAGED = [score.name for score in fields(Scores) if score.name not in ("words", "instances", "tallies")]


def average(words: Sequence[Scores]) -> Scores:
    """SemEval-2010 weights a word by its gold instances. Senses and the fuzzy scores are plain means."""
    sizes = np.array([word.instances for word in words])
    means: dict[str, Any] = {}
    for name in _AVERAGED:
        values = [getattr(word, name) for word in words]
        if None not in values:
            means[name] = float(np.average(values, weights=sizes if is_weighted(name) else None))
    tallies = {ratio: np.sum([word.tallies[ratio] for word in words], axis=0) for ratio in words[0].tallies}
    return Scores(words=len(words), instances=int(sizes.sum()), tallies=tallies, **means)


def mean_of_draws(draws: Sequence[Scores]) -> Scores:
    """The mean of several runs on the same words."""
    return replace(average(draws), words=draws[0].words, instances=draws[0].instances)


def main_scores(graded: bool) -> tuple[str, ...]:
    """The few that stand beside a word's senses."""
    usual = ("v_measure", "f_score", "ari")
    return ("fuzzy_nmi", "fuzzy_bcubed", *usual) if graded else usual


def headline(graded: bool) -> tuple[str, ...]:
    """The columns that a table of scores starts with."""
    return (*main_scores(graded), "ami", "senses")


def is_weighted(name: str) -> bool:
    """Whether a word counts by its gold instances in this score's average."""
    return name != "senses" and not name.startswith("fuzzy")


def word_groups(words: Iterable[str]) -> dict[str, list[str]]:
    """All the words, then those of each part of speech, as SemEval's names give it (`bank.n`)."""
    groups = {"all": list(words)}
    for tag in PARTS_OF_SPEECH:
        if tagged := [word for word in groups["all"] if word.endswith(f".{tag}")]:
            groups[tag] = tagged
    return groups


def group_title(group: str) -> str:
    return PARTS_OF_SPEECH.get(group, "All words")


def score_table(title: str, rows: Iterable[tuple[str, Scores]], names: Sequence[str]) -> list[list[str]]:
    """A header, and the named scores of each titled row as people see them."""
    body = [[row, *(format_score(name, getattr(scores, name)) for name in names)] for row, scores in rows]
    return [[title, *(TITLES[name] for name in names)], *body]


def format_score(name: str, value: float | None) -> str:
    """A measure as people see it: a percentage to one place, senses to two, or a count."""
    if value is None or math.isnan(value):
        return "–"
    if name in ("words", "instances"):
        return f"{value:,}"
    return f"{value:.2f}".removesuffix(".00") if name == "senses" else f"{100 * value:z.1f}"
