"""Which sense each context was put in, by a run or by another system, and how near it lies to the others."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hermit_core.analysis.diagnosis.confusion import Confusion
from hermit_core.base.columns import Array
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.key import Answer, Key, heaviest
from hermit_core.senses.describe import NAME_WORDS, describe_labels
from hermit_core.senses.fit import Fit
from hermit_core.senses.params import Params
from hermit_core.senses.senses import Senses
from hermit_core.senses.vectors.matrix import TOLERANCE
from hermit_core.senses.vectors.members import Members, blocks

NO_ANSWER = "no answer"
MOST_DESCRIBED = 30


class Calls(NamedTuple):
    """How each context's choice stood."""

    rivals: Array
    """The best of the other senses; -1 where there is no other, or no answer, or the context is blank."""
    leads: Array
    """Its own sense's lead over that one; NaN where there is none."""
    blank: Array
    """Whether it has nothing in common with any sense, as when its window is empty."""


@dataclass(frozen=True, eq=False)
class Placement:
    """How each context's choice stood among some senses, which count from 0 by falling size. -1 is no answer."""

    source: Senses | Key
    """A run, whose own cosines decided, or another system's key, whose senses are seen through our vectors."""
    fit: Fit
    params: Params
    labels: Array
    names: Sequence[str]

    @staticmethod
    def of_run(senses: Senses) -> "Placement":
        names = [str(sense + 1) for sense in range(senses.count)]
        return Placement(senses, senses.fit, senses.params, senses.labels, names)

    @staticmethod
    def of_key(key: Key, fit: Fit, params: Params) -> "Placement":
        word, ids = fit.evidence.contexts.word, fit.evidence.contexts.ids
        names, labels = numbered(key.answers.get(word, {}), ids)
        return Placement(key.only([word]), fit, params, labels, short_names(names, word))

    @property
    def contexts(self) -> Contexts:
        return self.fit.evidence.contexts

    @property
    def second_hand(self) -> bool:
        """Whether the cosines only describe answers that something else decided."""
        return isinstance(self.source, Key)

    @cached_property
    def key_words(self) -> Sequence[str]:
        """A few words for each of the largest senses."""
        return key_words_of(self.fit, self.labels) if isinstance(self.source, Key) else self.source.names

    def similarity(self, rows: Array) -> Array:
        """These contexts' cosines with each sense."""
        return self.members.similarity(rows) if isinstance(self.source, Key) else self.source.similarity[rows]

    def centroid(self, sense: int, row: int) -> Array:
        """The unit vector that a context's cosine with a sense is taken with."""
        if isinstance(self.source, Key):
            return self.members.centroid(sense, row)
        return np.asarray(self.source.clustering.centroids[sense])

    @cached_property
    def members(self) -> Members:
        return Members(self.fit.vectors, self.labels, len(self.names))

    @cached_property
    def calls(self) -> Calls:
        count = len(self.labels)
        rivals, leads, blank = np.full(count, -1), np.full(count, np.nan), self.fit.vectors.blank
        for rows in blocks(np.flatnonzero(self.labels >= 0), len(self.names)):
            similarity, own = self.similarity(rows), (np.arange(len(rows)), self.labels[rows])
            blank[rows] = ~(np.abs(similarity) > TOLERANCE).any(axis=1)
            scores = similarity.copy()
            leads[rows], scores[own] = scores[own], -np.inf
            rivals[rows] = scores.argmax(axis=1)
            leads[rows] -= scores.max(axis=1)
        unopposed = blank | np.isinf(leads)
        rivals[unopposed], leads[unopposed] = -1, np.nan
        return Calls(rivals, np.round(leads, 9) + 0.0, blank)  # Adding zero turns a rounded −0.0 into 0.0.

    @property
    def close(self) -> Array:
        """Whether each context's own sense is less than e times as likely as its rival."""
        return np.asarray(self.calls.leads < self.params.method.temperature)

    @property
    def clear(self) -> Array:
        """Whether each context was answered, and was neither a close call nor blank."""
        return np.asarray(~self.close & ~self.calls.blank & (self.labels >= 0))

    @cached_property
    def hesitation(self) -> Confusion:
        """Runners-up in place of gold senses: close calls lie off the diagonal, and clear ones on it."""
        second = np.where(self.close, self.calls.rivals, np.where(self.clear, self.labels, -1))
        return Confusion(second, np.maximum(self.labels, 0))

    @cached_property
    def rivalries(self) -> list[tuple[int, int, Array]]:
        """Each two senses that close calls were between, with those contexts. The commonest pair comes first."""
        rows = self.closest_calls()
        pairs: dict[tuple[int, int], list[int]] = {}
        for row, own, rival in np.column_stack((rows, self.labels[rows], self.calls.rivals[rows])).tolist():
            pairs.setdefault((min(own, rival), max(own, rival)), []).append(row)
        commonest_first = sorted(pairs, key=lambda pair: (-len(pairs[pair]), pair))
        return [(*pair, np.array(pairs[pair])) for pair in commonest_first]

    def closest_calls(self) -> Array:
        """The contexts that were close, the closest first."""
        rows = np.flatnonzero(self.close)
        return rows[np.argsort(self.calls.leads[rows], kind="stable")]


def numbered(answers: Mapping[str, Answer], ids: Iterable[str]) -> tuple[list[str], Array]:
    """The labels that are some answer's heaviest, by falling size, and each id's place among them, or -1."""
    sizes = Counter(map(heaviest, answers.values()))
    numbers = {label: number for number, label in enumerate(sorted(sizes, key=lambda label: (-sizes[label], label)))}
    return list(numbers), np.array([numbers[heaviest(answers[id_])] if id_ in answers else -1 for id_ in ids], np.int64)


def short_names(labels: list[str], word: str) -> list[str]:
    """A key's labels without the word, and the word “sense”, that they all start with."""
    for lead in (word, "sense"):
        names = [label[len(lead) :].lstrip("._- ") for label in labels]
        apart = all(names) and len(set(names)) == len(names)
        if apart and all(re.match(rf"{re.escape(lead)}(?![^\W\d_])", label, re.IGNORECASE) for label in labels):
            labels = names
    return labels


def key_words_of(fit: Fit, labels: Array) -> list[str]:
    """A few words for each of the largest senses of any labelling."""
    descriptions = describe_labels(fit.evidence.contexts, fit.vectors, np.minimum(labels, MOST_DESCRIBED), examples=0)
    return [", ".join(description.key_words[:NAME_WORDS]) for description in descriptions[:MOST_DESCRIBED]]
