"""Random indexing (Kanerva et al., 2000): a context is the sum of its words' index vectors."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.kernel import kernel
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.vectors.matrix import Vectors

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class RandomIndexing:
    """A word's index vector comes from its code and the seed, so all text shares it and no table is stored."""

    window: int
    dimensions: int
    non_zeros: int
    seed: int

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors:
        windows = contexts.windows(self.window)
        return Vectors.of_sparse(self._sum(contexts.passages.words[windows.tokens], windows.bounds))

    def index_vectors(self, words: Array) -> "csr_array":
        """A row of +1 and -1 for each word code."""
        vectors = self._sum(words, np.arange(len(words) + 1))
        vectors.data = np.sign(vectors.data)
        return vectors

    def explain(self, contexts: Contexts, row: int, direction: Array) -> dict[str, float]:
        tokens = contexts.take(np.array([row])).windows(self.window).tokens
        index = self.index_vectors(contexts.passages.words[tokens])
        length = float(np.linalg.norm(index.sum(axis=0))) or np.inf
        shares: dict[str, float] = {}
        for word, product in zip(contexts.passages.spell(tokens), index @ direction, strict=True):
            shares[word] = shares.get(word, 0.0) + float(product) / length
        return shares

    def state(self) -> Mapping[str, Array]:
        return {}

    def _sum(self, words: Array, bounds: Array) -> "csr_array":
        from scipy.sparse import csr_array

        values, columns, row_bounds = _unit_sums(words, bounds, self.dimensions, self.non_zeros, self.seed)
        # SciPy would copy the columns to match wider bounds.
        row_bounds = row_bounds.astype(np.int32) if len(values) < 2**31 else row_bounds
        return csr_array((values, columns, row_bounds), shape=(len(bounds) - 1, self.dimensions))


@kernel
def _unit_sums(words: Array, bounds: Array, dimensions: int, non_zeros: int, seed: int) -> tuple[Array, Array, Array]:
    """Each row's index vectors summed and scaled to unit length, as the three arrays of a CSR matrix."""
    room = min(len(words) * non_zeros, (len(bounds) - 1) * dimensions) + 1
    values, columns, row_bounds = np.empty(room), np.empty(room, np.int32), np.zeros(len(bounds), np.int64)
    sums, last_word = np.zeros(dimensions, np.int32), np.full(dimensions, -1)
    touched = np.empty(dimensions + 1, np.uint32)
    salt, count = np.uint64(seed) * np.uint64(0xD1B54A32D192ED03), 0
    for row in range(len(bounds) - 1):
        size = 0
        for word in range(bounds[row], bounds[row + 1]):
            state, drawn = words[word] ^ salt, 0
            while drawn < non_zeros:
                # SplitMix64 (Steele, Lea and Flood, 2014): its top half gives the place and its last bit the sign.
                state += np.uint64(0x9E3779B97F4A7C15)
                bits = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
                bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
                bits ^= bits >> np.uint64(31)
                place = (bits >> np.uint64(32)) * np.uint64(dimensions) >> np.uint64(32)
                if last_word[place] != word:
                    touched[size] = place
                    size += last_word[place] < bounds[row]  # It stays listed only if it is new to this row.
                    last_word[place] = word
                    sums[place] += 2 * np.int32(bits & np.uint64(1)) - 1
                    drawn += 1
        square = 0
        for at in range(size):
            square += sums[touched[at]] ** 2
        scale = 1 / math.sqrt(max(square, 1))
        for at in range(size):
            place = touched[at]
            columns[count], values[count] = place, sums[place] * scale
            count += sums[place] != 0  # A sum of zero is written over by the next.
            sums[place] = 0
        row_bounds[row + 1] = count
    return values[:count], columns[:count], row_bounds
