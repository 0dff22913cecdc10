"""Phases I and II: each word's most similar words, and among those, tight groups that are unlike each other."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from hermit_core.base.columns import Array, bounds_of
from hermit_core.base.parallel import Progress, ordered_map, silent
from hermit_core.senses.committees.kernels import Postings, best_subclusters, largest, products_within
from hermit_core.senses.committees.vectors import row_lengths, unit_rows
from hermit_core.senses.params import Params

BLOCK = 256


def discover(vectors: csr_array, similar: Array, params: Params, progress: Progress = silent) -> list[Array]:
    """The members of each committee, as rows of `vectors`, in the order found. `similar` is Phase I's result."""
    committees: list[Array] = []
    residue = np.arange(vectors.shape[0])
    while True:
        words = vectors[residue]
        proposed = candidates(words, similar, params.min_members)
        if committees:
            earlier = Postings(unit_rows(sums_of(vectors, committees)))
            proposed = list(_unlike(proposed, words, earlier, params.committee_threshold))
        elected, cover = _elect(proposed, words, params.committee_threshold, progress)
        committees += [residue[members] for members in elected]
        residue = residue[cover < params.residue_threshold]
        if not elected or len(residue) < params.min_members:
            return committees
        similar = most_similar(vectors[residue], params.similar_words)


def candidates(vectors: csr_array, similar: Array, min_members: int) -> list[Array]:
    """The best sub-cluster of each word with its similar words: each once, in falling order of score."""
    groups = np.column_stack((np.arange(len(similar), dtype=np.int32), similar))

    def of_block(first: int) -> tuple[Array, Array]:
        rows = vectors.indptr, vectors.indices, vectors.data, vectors.shape[1]
        return best_subclusters(products_within(*rows, groups[first : first + BLOCK]), min_members)

    chosen, scores = map(np.concatenate, zip(*ordered_map(of_block, range(0, len(groups), BLOCK)), strict=True))
    ranked = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
    distinct = dict.fromkeys(tuple(sorted(groups[word, chosen[word]].tolist())) for word in ranked)
    return [np.array(members) for members in distinct]


def membership(groups: list[Array], n_words: int) -> csr_array:
    """A row for each group, with a one for each member."""
    members = np.concatenate([np.empty(0, np.int32), *groups], dtype=np.int32)
    bounds = bounds_of(np.array([len(group) for group in groups], np.int64)).astype(np.int32)
    return csr_array((np.ones(len(members), np.float32), members, bounds), (len(groups), n_words))


def sums_of(vectors: csr_array, groups: list[Array]) -> csr_array:
    """Each group's centroid, times its size."""
    return membership(groups, vectors.shape[0]) @ vectors


def _unlike(proposed: list[Array], vectors: csr_array, earlier: Postings, threshold: float) -> Iterator[Array]:
    for first in range(0, len(proposed), BLOCK):
        block = proposed[first : first + BLOCK]
        closest = earlier.products(unit_rows(sums_of(vectors, block))).max(axis=1)
        yield from (members for members, likeness in zip(block, closest, strict=True) if likeness < threshold)


def _elect(
    proposed: list[Array], vectors: csr_array, threshold: float, progress: Progress
) -> tuple[list[Array], Array]:
    """The candidates unlike every one elected before them, and each word's highest cosine with those."""
    postings = Postings(vectors)

    def with_words(first: int) -> tuple[Array, Array]:
        sums = sums_of(vectors, proposed[first : first + BLOCK])
        lengths = row_lengths(sums)
        return postings.products(sums) / lengths[:, None], lengths

    # A centroid is a sum of words, so its product with a later candidate is a sum over that one's members.
    members = membership(proposed, postings.count)
    closest, cover = np.zeros(len(proposed), np.float32), np.zeros(postings.count, np.float32)
    elected = []
    firsts = range(0, len(proposed), BLOCK)
    for first, (cosines, lengths) in zip(firsts, ordered_map(with_words, firsts), strict=True):
        for candidate, (cosine, length) in enumerate(zip(cosines, lengths, strict=True), first):
            if closest[candidate] < threshold * length:
                elected.append(proposed[candidate])
                np.maximum(closest, members @ cosine, out=closest)
                np.maximum(cover, cosine, out=cover)
        progress("Finding committees", first + len(lengths), len(proposed))
    return elected, cover


def most_similar(vectors: csr_array, count: int, progress: Progress = silent) -> Array:
    """For each unit row the `count` other rows with the highest cosine, best first and padded with -1."""
    postings = Postings(vectors)

    def of_block(first: int) -> Array:
        similarity = postings.products(vectors[first : first + BLOCK])
        np.fill_diagonal(similarity[:, first:], 0)
        return largest(similarity, count)

    blocks: list[Array] = []
    for block in ordered_map(of_block, range(0, postings.count, BLOCK)):
        progress("Finding similar words", len(blocks) * BLOCK + len(block), postings.count)
        blocks.append(block)
    return np.concatenate(blocks)
