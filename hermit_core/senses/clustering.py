"""Senses as centroids, and the one rule that labels a context: it takes the sense of the closest."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.matrix import TOLERANCE, Vectors


class Clusterer(ABC):
    """What a fit has learnt, ready to be cut into senses at any threshold. It holds plain data, so that it pickles."""

    @abstractmethod
    def cut(self, params: Params) -> "Clustering": ...

    def stability(self, params: Params) -> float | None:
        """How well the senses survive a change in the contexts, from 0 to 1, if it has a quick way to tell."""
        return None

    def lean(self) -> "Clusterer":
        """One that cuts alike, without what is too large to keep for each of many words."""
        return self


@dataclass(frozen=True, eq=False)
class Clustering(Clusterer):
    """The result of a cut. Saved senses use it as their clusterer too, which no setting moves."""

    centroids: Array
    """A unit row for each sense, at least one, the largest first."""
    capped: bool = False
    """Whether "most senses" decided the count."""
    automatic_threshold: float | None = None
    key_words: tuple[tuple[str, ...], ...] = ()
    """For each sense, where the method has better words than those of the windows."""

    def cut(self, params: Params) -> "Clustering":
        return self

    def similarity(self, vectors: Vectors) -> Array:
        """Each context's cosine with each centroid."""
        return vectors.dot(self.centroids)

    def label(self, vectors: Vectors) -> Array:
        """Each context's closest centroid."""
        return closest(self.similarity(vectors))

    def reordered(self, order: Array) -> "Clustering":
        """With just these senses, in this order."""
        key_words = tuple(self.key_words[sense] for sense in order) if self.key_words else ()
        return replace(self, centroids=self.centroids[order], key_words=key_words)


def closest(similarity: Array) -> Array:
    """The highest column of each row. A tie, and so a context that says nothing, goes to the first."""
    return np.asarray(np.argmax(similarity >= similarity.max(axis=1, keepdims=True) - TOLERANCE, axis=1))
