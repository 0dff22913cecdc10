"""Counts into feature vectors: pointwise mutual information, damped for rare events."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from hermit_core.base.columns import Array
from hermit_core.senses.committees.counts import Counts


@dataclass(frozen=True, eq=False)
class WordVectors:
    """The words of one class, the most often counted first."""

    words: Array
    totals: Array
    features: Array
    vectors: csr_array
    """Of unit length, or empty for a word that shares no feature."""

    @staticmethod
    def of(counts: Counts, word_class: str) -> "WordVectors":
        rows = np.flatnonzero(counts.classes == word_class)
        information = mutual_information(counts.matrix[rows])
        # A feature of one word alone makes it like no other, and in a small corpus most features are such.
        shared = np.flatnonzero(np.bincount(information.indices, minlength=len(counts.features)) > 1)
        vectors = unit_rows(information[:, shared])
        vectors.sort_indices()
        return WordVectors(counts.lemmas[rows], counts.totals[rows], counts.features[shared], vectors)


def mutual_information(counts: csr_array) -> csr_array:
    """log(P(word, feature) / (P(word) P(feature))) where that is positive, times F/(F+1) · m/(m+1).

    F is the pair's count, and m the smaller of the word's and the feature's totals (Pantel and Lin, 2003).
    """
    together = counts.data.astype(np.float64)
    word_totals = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    feature_totals = counts.sum(axis=0)[counts.indices]
    rarer = np.minimum(word_totals, feature_totals)
    values = np.log(together * together.sum() / word_totals / feature_totals).clip(min=0)
    values *= together / (together + 1) * rarer / (rarer + 1)
    information = csr_array((values.astype(np.float32), counts.indices.copy(), counts.indptr.copy()), counts.shape)
    information.eliminate_zeros()
    return information


def row_lengths(matrix: csr_array) -> Array:
    # SciPy's own `power` sorts the entries first, which takes longer than the rest.
    squares = csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    return np.asarray(np.sqrt(squares @ np.ones(matrix.shape[1], matrix.dtype)))


def unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.repeat(row_lengths(matrix), np.diff(matrix.indptr))
    return csr_array((matrix.data / lengths, matrix.indices, matrix.indptr), matrix.shape)
