"""Which sense each context was put in, by a run or by another system, and how near it lies to the others."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hermit_core.analysis.diagnosis.confusion import Confusion
from hermit_core.base.columns import Array
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.key import Answer, Key, heaviest
from hermit_core.output import export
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


class Rivalry(NamedTuple):
    first: int
    second: int
    rows: Array


class Placement(ABC):
    """How each context's choice stood among some senses, which count from 0 by falling size. -1 is no answer."""

    second_hand = False
    """Whether the cosines only describe answers that something else decided."""
    self_made = False
    """Whether the centroids were made of these same contexts."""

    def __init__(self, contexts: Contexts, params: Params, fit: Fit, labels: Array, names: Sequence[str]) -> None:
        self.contexts, self.params, self.fit, self.labels, self.names = contexts, params, fit, labels, names

    @property
    @abstractmethod
    def key(self) -> Key: ...

    @property
    @abstractmethod
    def key_words(self) -> list[str]:
        """A few words for each of the largest senses."""

    @abstractmethod
    def similarity(self, rows: Array) -> Array:
        """These contexts' cosines with each sense."""

    @abstractmethod
    def centroid(self, sense: int, row: int) -> Array:
        """The unit vector that a context's cosine with a sense is taken with."""

    def label_of(self, instance: str) -> int:
        """The sense of an instance that the corpus lacks."""
        return -1

    def name(self, sense: int) -> str:
        return self.names[sense] if 0 <= sense < len(self.names) else NO_ANSWER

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
    def rivalries(self) -> list[Rivalry]:
        """The pairs of senses that the close calls were between, the commonest first."""
        rows = self.closest_calls()
        pairs: dict[tuple[int, int], list[int]] = {}
        for row, own, rival in zip(
            *(c.tolist() for c in (rows, self.labels[rows], self.calls.rivals[rows])), strict=True
        ):
            pairs.setdefault((min(own, rival), max(own, rival)), []).append(row)
        found = [Rivalry(*pair, np.array(between)) for pair, between in sorted(pairs.items())]
        return sorted(found, key=lambda rivalry: -len(rivalry.rows))

    def closest_calls(self) -> Array:
        """The contexts that were close, the closest first."""
        rows = np.flatnonzero(self.close)
        return rows[np.argsort(self.calls.leads[rows], kind="stable")]


class RunPlacement(Placement):
    """A run's own cosines, which are what decided."""

    def __init__(self, senses: Senses) -> None:
        names = [str(sense + 1) for sense in range(senses.count)]
        super().__init__(senses.contexts, senses.params, senses.fit, senses.labels, names)
        self._senses = senses
        self.self_made = senses.fit.own_centroids

    @property
    def key(self) -> Key:
        return export.key([self._senses])

    @cached_property
    def key_words(self) -> list[str]:
        return list(self._senses.names)

    def similarity(self, rows: Array) -> Array:
        return self._senses.similarity[rows]

    def centroid(self, sense: int, row: int) -> Array:
        return np.asarray(self._senses.clustering.centroids[sense])


class KeyPlacement(Placement):
    """Another system's answers. A key gives no reasons, so its senses are seen through one of our representations."""

    second_hand = True

    def __init__(self, key: Key, fit: Fit, params: Params) -> None:
        contexts = fit.evidence.contexts
        self._key, self._answers = key.only([contexts.word]), key.answers.get(contexts.word, {})
        self._numbers = numbered(list(self._answers.values()))
        labels = np.array([self.label_of(instance) for instance in contexts.ids], np.int64)
        super().__init__(contexts, params, fit, labels, short_names(list(self._numbers), contexts.word))

    @property
    def key(self) -> Key:
        return self._key

    @cached_property
    def key_words(self) -> list[str]:
        return key_words_of(self.contexts, self.fit, self.labels)

    def label_of(self, instance: str) -> int:
        return self._numbers[heaviest(self._answers[instance])] if instance in self._answers else -1

    def similarity(self, rows: Array) -> Array:
        return self.members.similarity(rows)

    def centroid(self, sense: int, row: int) -> Array:
        return self.members.centroid(sense, row)


def numbered(answers: Sequence[Answer]) -> dict[str, int]:
    """The labels that are some answer's heaviest, numbered by falling size."""
    sizes = Counter(map(heaviest, answers))
    return {label: number for number, label in enumerate(sorted(sizes, key=lambda label: (-sizes[label], label)))}


def short_names(labels: list[str], word: str) -> list[str]:
    """A key's labels without the word that they all start with."""
    names = [label.removeprefix(word).lstrip("._-") for label in labels]
    apart = all(names) and len(set(names)) == len(names)
    return names if apart and all(label.startswith(word) for label in labels) else labels


def key_words_of(contexts: Contexts, fit: Fit, labels: Array) -> list[str]:
    """A few words for each of the largest senses of any labelling."""
    descriptions = describe_labels(contexts, fit.vectors, np.minimum(labels, MOST_DESCRIBED), examples=0)
    return [", ".join(description.key_words[:NAME_WORDS]) for description in descriptions[:MOST_DESCRIBED]]
