"""Contexts as weighted counts of the stems around the target, with its nearest neighbours marked by position."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hermit_core.base.columns import Array, number_words
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.text.forms import stemmer
from hermit_core.corpus.text.language import UNKNOWN, macrolanguage
from hermit_core.corpus.text.stop_words import stop_words
from hermit_core.corpus.text.tokeniser import word_codes
from hermit_core.senses.vectors.matrix import Vectors

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_DISTANCE_DECAY = 0.25
"""A word counts by its distance from the target to the minus this power."""
_STOP_WORD_WEIGHT = 0.3
_FULL_LENGTH = 6
"""Shorter words count less. They tend to be common, which a hundred contexts are too few to show."""
_PLACES: dict[str, dict[int, float]] = {
    " (just before)": {-1: 0.8},
    " (just after)": {1: 0.8},
    " (two before)": {-2: 0.3},
    " (two after)": {2: 0.3},
    " (before)": {-distance: 0.4 / distance for distance in range(1, 7)},
    " (after)": {distance: 0.4 / distance for distance in range(1, 7)},
}
"""A word near the target is one more feature for each place that it is in, with a weight for each distance."""


class _Sightings(NamedTuple):
    """Each time that a feature occurs in a context."""

    rows: Array
    tokens: Array
    places: Array
    """0 for a word as such, and otherwise its place, counted from 1."""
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
        found = _sightings(contexts, window, contexts.language)
        counts = _count(found.rows, found.features, found.weights, (len(contexts), len(found.codes)))
        frequency = np.bincount(counts.indices, minlength=len(found.codes))
        rarity = np.sqrt(_inverse_document_frequency(frequency, len(contexts)))
        return WeightedSpace(contexts.language, window, found.codes, rarity), _weigh(counts, rarity)

    @staticmethod
    def restore(state: Mapping[str, Array], window: int) -> "WeightedSpace":
        # Norwegian is saved as `no`. A space saved as `nb` or `nn` was fitted with no stemmer and no stop list.
        language = str(state["language"][0])
        language = language if language == macrolanguage(language) else UNKNOWN
        return WeightedSpace(language, window, state["codes"], state["rarity"])

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors:
        found = _sightings(contexts, self.window, self.language)
        known, columns = self._columns(found)
        counts = _count(found.rows[known], columns, found.weights[known], (len(contexts), len(self.codes)))
        return _weigh(counts, self.rarity)

    def explain(self, contexts: Contexts, row: int, direction: Array) -> dict[str, float]:
        context = contexts.take(np.array([row]))
        found = _sightings(context, self.window, self.language)
        known, columns = self._columns(found)
        first = np.flatnonzero(known)[np.unique(columns, return_index=True)[1]]
        words, marks = context.passages.spell(found.tokens[first]), ("", *_PLACES)
        names = [word + marks[place] for word, place in zip(words, found.places[first], strict=True)]
        vector = self.encode(context).sparse
        return dict(zip(names, (vector.data * direction[vector.indices]).tolist(), strict=True))

    def state(self) -> Mapping[str, Array]:
        return {"language": np.array([macrolanguage(self.language)]), "codes": self.codes, "rarity": self.rarity}

    def _columns(self, found: _Sightings) -> tuple[Array, Array]:
        """Which occurrences are of features that the space has, and their columns."""
        known = np.isin(found.codes, self.codes, assume_unique=True)[found.features]
        return known, np.searchsorted(self.codes, found.codes)[found.features[known]]


def _sightings(contexts: Contexts, window: int, language: str) -> _Sightings:
    windows = contexts.windows(window)
    numbers, firsts = number_words(contexts.passages.words[windows.tokens])
    words = contexts.passages.spell(windows.tokens[firsts])
    stem = stemmer(language)
    stems = word_codes(["0" if word[:1].isdigit() else stem(word) for word in words])
    decay = np.maximum(np.arange(window + 1), 1) ** -_DISTANCE_DECAY
    distances = np.abs(windows.distances)

    near = np.flatnonzero(distances <= max(map(max, _PLACES.values())))
    near_distances = windows.distances[near]
    marked = [
        (near[near_distances == distance], place, weight)
        for place, weights in enumerate(_PLACES.values(), 1)
        for distance, weight in weights.items()
    ]
    at = np.concatenate([np.arange(len(numbers)), *(some for some, _, _ in marked)])
    lengths = [len(some) for some, _, _ in marked]
    places = np.repeat(np.array([0, *(place for _, place, _ in marked)], np.uint8), [len(numbers), *lengths])
    plain_weights = _word_weights(words, language)[numbers] * decay[distances]
    weights = np.concatenate((plain_weights, np.repeat([weight for _, _, weight in marked], lengths)))

    # Only the distinct pairs of word and place are sorted. Codes are hashes, so a code plus a place is a new one.
    word_numbers, occurs = numbers[at], np.zeros((len(words), len(_PLACES) + 1), bool)
    occurs[word_numbers, places] = True
    features = np.zeros(occurs.shape, np.int32)
    pair_codes = stems[:, None] + np.arange(occurs.shape[1], dtype=np.uint64)
    codes, features[occurs] = np.unique(pair_codes[occurs], return_inverse=True)
    rows = windows.rows.astype(np.int32)
    return _Sightings(rows[at], windows.tokens[at], places, weights, features[word_numbers, places], codes)


def _inverse_document_frequency(frequency: Array, contexts: int) -> Array:
    """Spärck Jones (1972), smoothed so that a feature of every context still has some weight."""
    return np.asarray(np.log((contexts + 1) / (frequency + 0.5)))


def _word_weights(words: list[str], language: str) -> Array:
    common = stop_words(language)
    lengths = np.fromiter(map(_length, words), np.float64)
    is_common = np.fromiter((word in common for word in words), bool)
    return np.asarray(np.sqrt(np.minimum(lengths / _FULL_LENGTH, 1)) * np.where(is_common, _STOP_WORD_WEIGHT, 1))


def _length(word: str) -> int:
    """In letters. A Chinese, Japanese or Korean character says about as much as three."""
    return len(word) * (3 if unicodedata.east_asian_width(word[:1] or " ") == "W" else 1)


def _count(rows: Array, columns: Array, weights: Array, shape: tuple[int, int]) -> "csr_array":
    """A feature's value is the root of the sum of its squared weights, so a word said four times counts twice."""
    from scipy.sparse import csr_array

    counts = csr_array((np.square(weights), (rows, columns)), shape=shape)
    np.sqrt(counts.data, out=counts.data)
    return counts


def _weigh(counts: "csr_array", rarity: Array) -> Vectors:
    counts.data *= rarity[counts.indices]
    counts.data /= np.repeat(np.sqrt(counts.power(2).sum(axis=1)), np.diff(counts.indptr))
    return Vectors.of_sparse(counts)
