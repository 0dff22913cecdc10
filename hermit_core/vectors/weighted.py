"""Contexts as weighted counts of the stems around the target, with its nearest neighbours marked by position."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hermit_core.columns import Array, number_words
from hermit_core.contexts import Contexts
from hermit_core.method import Vectors
from hermit_core.parallel import Progress, silent
from hermit_core.text.forms import stemmer
from hermit_core.text.stop_words import stop_words
from hermit_core.text.tokeniser import word_codes

_DISTANCE_DECAY = 0.25
_STOP_WORD_WEIGHT = 0.6
_FULL_LENGTH = 6
"""Shorter words count less. They tend to be common, which a hundred contexts are too few to show."""
_NEIGHBOURS = {-2: (0.5, "two before"), -1: (1.0, "just before"), 1: (1.0, "just after"), 2: (0.5, "two after")}


class _Occurrences(NamedTuple):
    """Each time that a feature occurs in a context. A word beside the target occurs twice: as such, and by position."""

    rows: Array
    tokens: Array
    positions: Array
    """The distance from the target where the feature is marked by it, and otherwise 0."""
    weights: Array
    features: Array
    """Places in `codes`."""
    codes: Array
    """The distinct features, sorted, so that no column depends on the order of the input."""


@dataclass(frozen=True, eq=False)
class WeightedSpace:
    """A column for each feature of the contexts that it was fitted on."""

    language: str
    window: int
    codes: Array
    rarity: Array
    """The square root of each feature's inverse document frequency."""

    @staticmethod
    def fit(contexts: Contexts, window: int) -> tuple["WeightedSpace", Vectors]:
        """The space of some contexts, and their vectors in it."""
        found = _occurrences(contexts, window, contexts.language)
        counts = _count(found.rows, found.features, found.weights, (len(contexts), len(found.codes)))
        frequency = np.bincount(counts.indices, minlength=len(found.codes))
        rarity = np.sqrt(np.log((len(contexts) + 1) / (frequency + 0.5)))
        return WeightedSpace(contexts.language, window, found.codes, rarity), _weigh(counts, rarity)

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors:
        found = _occurrences(contexts, self.window, self.language)
        known, columns = self._columns(found)
        counts = _count(found.rows[known], columns, found.weights[known], (len(contexts), len(self.codes)))
        return _weigh(counts, self.rarity)

    def explain(self, contexts: Contexts, row: int, direction: Array) -> dict[str, float]:
        context = contexts.take(np.array([row]))
        found = _occurrences(context, self.window, self.language)
        known, columns = self._columns(found)
        first = np.flatnonzero(known)[np.unique(columns, return_index=True)[1]]
        words, positions = context.passages.spell(found.tokens[first]), found.positions[first].tolist()
        names = [f"{word} ({_NEIGHBOURS[at][1]})" if at else word for word, at in zip(words, positions, strict=True)]
        vector = self.encode(context)
        return dict(zip(names, (vector.data * direction[vector.indices]).tolist(), strict=True))

    def state(self) -> Mapping[str, Array]:
        return {"language": np.array([self.language]), "codes": self.codes, "rarity": self.rarity}

    def _columns(self, found: _Occurrences) -> tuple[Array, Array]:
        """Which occurrences are of features that the space has, and their columns."""
        known = np.isin(found.codes, self.codes, assume_unique=True)[found.features]
        return known, np.searchsorted(self.codes, found.codes)[found.features[known]]


def _occurrences(contexts: Contexts, window: int, language: str) -> _Occurrences:
    windows = contexts.windows(window)
    numbers, firsts = number_words(contexts.passages.words[windows.tokens])
    words = contexts.passages.spell(windows.tokens[firsts])
    stem = stemmer(language)
    stem_codes = word_codes(["0" if word[:1].isdigit() else stem(word) for word in words])
    decay = np.maximum(np.arange(window + 1), 1) ** -_DISTANCE_DECAY
    weights = _word_weights(words, language)[numbers] * decay[np.abs(windows.distances)]

    beside = [np.flatnonzero(windows.distances == position) for position in _NEIGHBOURS]
    near = np.concatenate(beside)
    near_weights = np.repeat([weight for weight, _ in _NEIGHBOURS.values()], [len(places) for places in beside])
    # Codes are hashes, so a code plus a small number is as good as a new one.
    near_codes = stem_codes[numbers[near]] + windows.distances[near].astype(np.int64).view(np.uint64)
    codes, features = np.unique(np.concatenate((stem_codes, near_codes)), return_inverse=True)
    features, rows = features.astype(np.int32), windows.rows.astype(np.int32)
    return _Occurrences(
        np.concatenate((rows, rows[near])),
        np.concatenate((windows.tokens, windows.tokens[near])),
        np.concatenate((np.zeros_like(windows.distances), windows.distances[near])),
        np.concatenate((weights, near_weights)),
        np.concatenate((features[numbers], features[len(words) :])),
        codes,
    )


def _word_weights(words: list[str], language: str) -> Array:
    common = stop_words(language)
    lengths = np.fromiter(map(_length, words), np.float64)
    is_common = np.fromiter((word in common for word in words), bool)
    return np.asarray(np.sqrt(np.minimum(lengths / _FULL_LENGTH, 1)) * np.where(is_common, _STOP_WORD_WEIGHT, 1))


def _length(word: str) -> int:
    """In letters. A Chinese, Japanese or Korean character says about as much as three."""
    return len(word) * (3 if unicodedata.east_asian_width(word[:1] or " ") == "W" else 1)


def _count(rows: Array, columns: Array, weights: Array, shape: tuple[int, int]) -> Vectors:
    """Repeats add up in squares, so that a word said four times counts twice."""
    from scipy.sparse import csr_array

    counts = csr_array((np.square(weights), (rows, columns)), shape=shape)
    np.sqrt(counts.data, out=counts.data)
    return counts


def _weigh(counts: Vectors, rarity: Array) -> Vectors:
    counts.data *= rarity[counts.indices]
    counts.data /= np.repeat(np.sqrt(counts.power(2).sum(axis=1)), np.diff(counts.indptr))
    return counts
