"""The senses of one word, and the sense of each of its contexts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.method import Clustering, Fit
from hermit_core.senses.params import Params


@dataclass(frozen=True, eq=False)
class Senses:
    """Senses are numbered by falling size: from 0 here, and from 1 wherever people see them."""

    contexts: Contexts
    params: Params
    fit: Fit
    clustering: Clustering
    """After the senses in use come any that only the training text has, which can still label new text."""
    similarity: Array
    """Each context's cosine with each of the clustering's senses."""
    labels: Array
    temperature: float
    trained_on: int
    """The number of training contexts, or 0 where the word has no training text."""

    @cached_property
    def sizes(self) -> Array:
        return np.bincount(self.labels)

    @property
    def count(self) -> int:
        return len(self.sizes)

    @cached_property
    def membership(self) -> Array:
        """Each context's share in each sense in use. A row adds up to 1, and is highest at the context's own sense."""
        return shares(self.clustering.scores(self.similarity)[:, : self.count], self.temperature)

    @property
    def confidence(self) -> Array:
        """Each context's share in its own sense."""
        return np.asarray(self.membership[np.arange(len(self.labels)), self.labels])


def shares(scores: Array, temperature: float) -> Array:
    """Each row's scores as shares that add up to 1: a softmax."""
    odds = np.exp((scores - scores.max(axis=1, keepdims=True)) / temperature)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
