"""The senses of one word, and the sense of each of its contexts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.sizes import Sized
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.clustering import Clustering
from hermit_core.senses.describe import Description, describe
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.matrix import Vectors

if TYPE_CHECKING:
    from hermit_core.senses.fit import Fit

NOISE = -1
"""The label of a context that was set aside."""
NOISE_NAME = "noise"


@dataclass(frozen=True, eq=False, repr=False)
class Senses(Sized):
    """What every page and export reads, whether it comes from a run, a corrected inventory or a saved model.

    Senses count from 0 here, and from 1 wherever people see them. A run numbers them by falling size.
    """

    params: Params
    fit: Fit
    clustering: Clustering
    """In a run, a centroid for each sense, and then any that only the training text has. Corrected senses may have
    several each: their `Tagger` says whose they are."""
    similarity: Array
    """Each context's cosine with each sense."""
    labels: Array
    """Each context's sense, or `NOISE`."""
    saved_descriptions: tuple[Description, ...] = ()
    """Those of an inventory or a saved model, whose senses have their names already."""
    fixed: Array | None = None
    """Whether the user has settled each context's sense."""

    @property
    def contexts(self) -> Contexts:
        return self.fit.evidence.contexts

    @property
    def vectors(self) -> Vectors:
        return self.fit.vectors

    @property
    def count(self) -> int:
        return int(self.similarity.shape[1])

    @cached_property
    def sizes(self) -> Array:
        return np.bincount(self.labels[self.labels != NOISE], minlength=self.count)

    @cached_property
    def membership(self) -> Array:
        """Each context's share in each sense. A row adds up to 1, and a fixed context is wholly in its own sense."""
        shares = softmax(self.similarity, self.params.method.temperature)
        if self.fixed is not None:
            shares[self.fixed] = self.labels[self.fixed, None] == np.arange(self.count)
        return shares

    @cached_property
    def confidence(self) -> Array:
        """Each context's share in its own sense. Noise is certain, since only a user sets a context aside."""
        return np.where(self.labels == NOISE, 1.0, self.membership[np.arange(len(self.labels)), self.labels])

    @cached_property
    def descriptions(self) -> tuple[Description, ...]:
        """Each sense's name, size, key words and examples."""
        if self.saved_descriptions:
            return self.saved_descriptions
        typicality = self.similarity[np.arange(len(self.labels)), self.labels]
        centroids, key_words = self.clustering.centroids, self.clustering.key_words
        return describe(self.contexts, self.labels, typicality, centroids, key_words, self.params.method.namer)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(description.name for description in self.descriptions)

    @property
    def titles(self) -> list[str]:
        """Each name after its sense's number."""
        return [f"{number} {name}" for number, name in enumerate(self.names, 1)]

    def lean(self) -> Senses:
        """The same senses in less memory, for keeping those of many words. They can still be cut again."""
        return replace(self, fit=replace(self.fit, clusterer=self.fit.clusterer.lean()))

    def __repr__(self) -> str:
        return f"Senses({self.contexts.word!r}, sizes {self.sizes.tolist()})"


def softmax(similarity: Array, temperature: float) -> Array:
    """Each row as shares that add up to 1, in proportion to exp(cosine / temperature) (Bridle, 1990)."""
    odds = np.exp((similarity - similarity.max(axis=1, keepdims=True)) / temperature)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
