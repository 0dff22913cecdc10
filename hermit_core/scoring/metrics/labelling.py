"""One word's answers as arrays, which is what every metric reads."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hermit_core.corpus.key import Answer, heaviest

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

UNANSWERED = -1


@dataclass(frozen=True)
class Labelling:
    """A sparse instance × sense matrix of weights, with its entries in the order of their rows."""

    best: Integers
    """Each instance's heaviest sense, or `UNANSWERED`."""
    rows: Integers
    senses: Integers
    weights: Floats

    @classmethod
    def from_answers(cls, answers: Sequence[Answer]) -> Labelling:
        """Senses are numbered in the sorted order of their labels, which settles supervised recall's ties."""
        number = {label: index for index, label in enumerate(sorted(set().union(*answers)))}
        return cls(
            best=np.array([number[heaviest(answer)] if answer else UNANSWERED for answer in answers], np.int64),
            rows=np.repeat(np.arange(len(answers)), np.array([len(answer) for answer in answers], np.int64)),
            senses=np.array([number[label] for answer in answers for label in answer], np.int64),
            weights=np.array([weight for answer in answers for weight in answer.values()], np.float64),
        )

    @classmethod
    def from_labels(cls, labels: Integers) -> Labelling:
        rows = np.flatnonzero(labels != UNANSWERED)
        return cls(labels, rows, labels[rows], np.ones(len(rows)))

    @property
    def sense_count(self) -> int:
        return int(self.senses.max(initial=-1)) + 1

    def scaled_weights(self) -> Floats:
        """The weights divided by their instance's largest."""
        largest = np.zeros(len(self.best))
        np.maximum.at(largest, self.rows, self.weights)
        return self.weights / largest[self.rows]
