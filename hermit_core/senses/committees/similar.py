"""Phase I: each word's most similar words."""

import numpy as np
from scipy.sparse import csr_array

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress, ordered_map, silent
from hermit_core.senses.committees.kernels import Postings, largest

BLOCK = 256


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
