"""Contexts as vectors: a model's hidden states, followed by a column for each substitute."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hermit_core.base.columns import Array, bounds_of
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.vectors.contextual.features import STATE_WEIGHTS, Features, read_features
from hermit_core.senses.vectors.matrix import Vectors


class _Stacked(NamedTuple):
    """Features in arrays, with the substitutes numbered as they came."""

    states: list[Array]
    numbers: list[Array]
    weights: list[Array]
    words: dict[str, int]

    @staticmethod
    def of(features: Iterable[Features]) -> "_Stacked":
        rows = _Stacked([], [], [], {})
        for states, substitutes in features:
            rows.states.append(states.sum(axis=0))
            rows.numbers.append(np.array([rows.words.setdefault(word, len(rows.words)) for word in substitutes], int))
            rows.weights.append(np.fromiter(substitutes.values(), np.float32))
        return rows


@dataclass(frozen=True, eq=False)
class ContextualSpace:
    language_model: str
    language: str
    window: int
    dimensions: int
    """Those of the model's hidden states, which are the first columns."""
    substitutes: Array
    """Sorted lemmas, which name the next columns. One more holds the weight of all other substitutes."""

    @staticmethod
    def fit(
        contexts: Contexts, language_model: str, window: int, progress: Progress
    ) -> tuple["ContextualSpace", Vectors]:
        """The space of some contexts, and their vectors in it."""
        rows = _Stacked.of(read_features(contexts, language_model, window, progress))
        dimensions = len(rows.states[0]) if rows.states else 0
        space = ContextualSpace(
            language_model, contexts.language, window, dimensions, np.array(sorted(rows.words), str)
        )
        return space, space._vectors(rows)

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors:
        return self._vectors(_Stacked.of(self._features(contexts, progress)))

    def explain(self, contexts: Contexts, row: int, direction: Array) -> dict[str, float]:
        ((states, substitutes),) = self._features(contexts.take(np.array([row])), silent)
        shares = dict(zip(STATE_WEIGHTS, (states @ direction[: self.dimensions]).tolist(), strict=True))
        pulls = direction[self.dimensions + self._columns(substitutes)].tolist()
        return shares | {word: weight * pull for (word, weight), pull in zip(substitutes.items(), pulls, strict=True)}

    def state(self) -> Mapping[str, Array]:
        language, dimensions = np.array([self.language]), np.array([self.dimensions])
        return {"language": language, "dimensions": dimensions, "substitutes": self.substitutes}

    def _features(self, contexts: Contexts, progress: Progress) -> Iterable[Features]:
        return read_features(replace(contexts, language=self.language), self.language_model, self.window, progress)

    def _columns(self, words: Iterable[str]) -> Array:
        """Counted from the first substitute's."""
        known = {word: column for column, word in enumerate(self.substitutes.tolist())}
        return np.array([known.get(word, len(known)) for word in words], np.int32)

    def _vectors(self, rows: _Stacked) -> Vectors:
        from scipy.sparse import csr_array

        width = len(self.substitutes) + 1
        if not rows.states:
            return Vectors(np.empty((0, self.dimensions), np.float32), csr_array((0, width), dtype=np.float32))
        columns = self._columns(rows.words)[np.concatenate(rows.numbers)]
        bounds = bounds_of(np.array([len(numbers) for numbers in rows.numbers])).astype(np.int32)
        # Unknown substitutes share a column, which holds the root of their summed squares: the vector keeps its length.
        squares = csr_array((np.square(np.concatenate(rows.weights)), columns, bounds), (len(rows.states), width))
        squares.sum_duplicates()
        return Vectors(np.array(rows.states), squares.sqrt())
