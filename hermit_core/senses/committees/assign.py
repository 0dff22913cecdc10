"""Phase III: a word's senses are its most similar committees, each found after the last one's features are gone."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from hermit_core.base.columns import Array
from hermit_core.senses.committees.discover import membership
from hermit_core.senses.committees.kernels import Postings, products_within, values_at
from hermit_core.senses.committees.vectors import row_lengths
from hermit_core.senses.params import Params

ROUNDING = 1e-6


@dataclass(frozen=True, eq=False)
class Round:
    """One turn of Phase III. The arrays of features follow the entries of the word's vector."""

    left: Array
    """Which features the word still has."""
    similarities: Array
    """With each committee."""
    threshold: float
    """The similarity that a committee needs at this turn."""
    committee: int | None
    """The one taken. The last step takes none."""
    shares: Array
    """Each feature's part in the similarity with that committee. Those above zero are now removed."""


class Committees:
    """Groups of words, ready for any word to be compared with them. The vectors' entries must be sorted."""

    def __init__(self, vectors: csr_array, groups: list[Array]) -> None:
        self.vectors = vectors
        seats = membership(groups, vectors.shape[0])
        # Converting to columns and back is SciPy's quickest way to sort each row's entries.
        by_feature = (seats @ vectors).tocsc()
        self.sums = by_feature.tocsr()
        self.lengths = row_lengths(self.sums)
        self.members = _most_central_first(vectors, groups)
        self._seats = seats.tocsc()
        self._postings = Postings(by_feature)

    def __len__(self) -> int:
        return len(self.members)

    def others(self, committee: int, word: int) -> Array:
        """A committee's members but `word`."""
        members = self.members[committee]
        return np.asarray(members[members != word])

    def steps(self, word: int, params: Params) -> Iterator[Round]:
        """A word is left out of the committees that it sits on: else the first would take all its features.

        The vector keeps its first length while features go, so that the last scraps are not magnified into senses.
        """
        features, values = entries(self.vectors, word)
        seated = np.zeros(len(self), np.float32)
        seated[entries(self._seats, word)[0]] = 1
        whole = self._postings.products_with(features, values)
        # Without the word's unit vector x, a committee's sum S has the squared length |S|² − 2 x·S + 1.
        lengths = np.sqrt((self.lengths**2 - seated * (2 * whole - 1)).clip(min=ROUNDING))

        def overlap(a: int, b: int) -> float:
            """The cosine of two committees, also without the word."""
            columns, weights = entries(self.sums, a)
            own_part = seated[a] * whole[b] + seated[b] * whole[a] - seated[a] * seated[b]
            return float((self._values(b, columns) @ weights - own_part) / (lengths[a] * lengths[b]))

        left, products, threshold = np.ones(len(features), bool), whole, params.sense_threshold
        taken: list[int] = []
        while True:
            similarities = ((products - seated * (values[left] @ values[left])) / lengths).clip(min=0)
            close = np.flatnonzero(similarities >= threshold)
            ranked = close[np.argsort(-similarities[close], kind="stable")].tolist()
            new = (c for c in ranked if all(overlap(c, earlier) < params.overlap_threshold for earlier in taken))
            committee = next(new, None) if len(taken) < params.max_senses else None
            if committee is None:
                yield Round(left, similarities, threshold, None, np.zeros_like(values))
                return
            centroid = self._values(committee, features) - seated[committee] * values
            shares = values * centroid * (left & (centroid > ROUNDING)) / lengths[committee]
            yield Round(left, similarities, threshold, committee, shares)
            taken.append(committee)
            threshold = max(threshold, params.relative_threshold * float(similarities[committee]))
            left = left & (shares == 0)
            products = self._postings.products_with(features[left], values[left])

    def _values(self, committee: int, features: Array) -> Array:
        return values_at(*entries(self.sums, committee), features)


def _most_central_first(vectors: csr_array, groups: list[Array]) -> list[Array]:
    padded = np.full((len(groups), max(map(len, groups), default=0)), -1, np.int32)
    for row, group in zip(padded, groups, strict=True):
        row[: len(group)] = group
    closeness = products_within(vectors.indptr, vectors.indices, vectors.data, vectors.shape[1], padded).sum(axis=2)
    return [row[row >= 0] for row in np.take_along_axis(padded, np.argsort(-closeness, kind="stable"), axis=1)]


def entries(matrix: csr_array, row: int) -> tuple[Array, Array]:
    """A row's columns and values, without the cost of making a matrix of it."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span], matrix.data[span]
