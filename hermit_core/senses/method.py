"""What a method is: a representation that turns contexts into vectors, and a clusterer that finds senses in them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeAlias

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.corpus import Corpus
from hermit_core.senses.params import Params

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Vectors: TypeAlias = "csr_array"
"""A row for each context: of unit length, or without entries where the context says nothing."""

TOLERANCE = 1e-9
"""Cosines this close are equal: rounding must not decide a tie."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that a method may learn a word's senses from."""

    contexts: Contexts
    training: Contexts | None = None
    corpora: tuple[Corpus, ...] = ()
    """The corpus and its training text, for a method that `needs_corpus`."""


class Space(Protocol):
    """A fitted representation. It gives new contexts vectors in the same columns."""

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors: ...

    def explain(self, contexts: Contexts, row: int, direction: Array) -> dict[str, float]:
        """The dot product of a context's vector with `direction`, shared out exactly among its named features."""

    def state(self) -> Mapping[str, Array]:
        """What `Method.restore` needs beside the settings: arrays of numbers or strings, no objects."""


@dataclass(frozen=True, eq=False)
class Clustering:
    """Senses as a clusterer finds them. A context belongs to the highest cosine plus bias."""

    centroids: Array
    """A unit row for each sense, at least one, the largest first."""
    bias: Array | None = None
    capped: bool = False
    """Whether "most senses" decided the count."""
    automatic_threshold: float | None = None
    key_words: tuple[tuple[str, ...], ...] | None = None
    """Where the method has better words for each sense than those of the windows."""

    def similarity(self, vectors: Vectors) -> Array:
        """Each context's cosine with each sense."""
        return np.asarray(vectors @ self.centroids.T)

    def scores(self, similarity: Array) -> Array:
        """Cosine plus bias, for the contexts that say anything."""
        return similarity if self.bias is None else similarity + self.bias * similarity.any(axis=1, keepdims=True)

    def label(self, similarity: Array, order: Array | slice = slice(None)) -> Array:
        """Each context's sense, by its place in `order`. A tie, and a context that says nothing, go to the first."""
        scores = self.scores(similarity)[:, order]
        return np.asarray(np.argmax(scores >= scores.max(axis=1, keepdims=True) - TOLERANCE, axis=1))

    def reordered(self, order: Array) -> "Clustering":
        return Clustering(
            self.centroids[order],
            None if self.bias is None else self.bias[order],
            self.capped,
            self.automatic_threshold,
            self.key_words and tuple(self.key_words[sense] for sense in order),
        )


@dataclass(frozen=True, eq=False)
class Fit:
    """The slow part of a run, which stays while the threshold moves."""

    space: Space
    vectors: Vectors
    """Those of the evidence's contexts."""
    cut: Callable[[Params], Clustering]
    notes: tuple[str, ...] = ()
    stability: Callable[[Params], float] | None = None
    """How well the senses survive a change in the contexts, from 0 to 1."""


@dataclass(frozen=True)
class Method:
    fit: Callable[[Evidence, Params, Progress], Fit]
    restore: Callable[[Mapping[str, Array], Params], Space]
    fit_parameters: tuple[str, ...]
    cut_parameters: tuple[str, ...]
    """The settings that apply to the method, as they change the fit or only the cut."""
    automatic: bool = True
    """Whether it can choose its own threshold."""
    uses_training: bool = True
    needs_corpus: bool = False
    window_only: bool = False
    """Whether it looks at nothing outside the window, so that the rest of the training text can be let go."""
    temperature: float = 0.05
    """The lead in cosine that makes one sense e times as likely as another."""

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.fit_parameters + self.cut_parameters
