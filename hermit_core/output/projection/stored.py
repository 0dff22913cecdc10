"""The samples' opening layouts, computed ahead so that the first picture need not wait for UMAP to compile."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.folders import app_folder
from hermit_core.output.projection.layout import umap_layout
from hermit_core.senses.vectors.matrix import Vectors

_FILE = app_folder() / "sample_data" / "layouts.npz"
_TOLERANCE = 0.2
"""In standard deviations of the marks."""


def stored_layout(vectors: Vectors) -> Array | None:
    """The layout of these vectors, if there is one. They need not match to the last digit, as processors differ."""
    if candidates := [table for table in _tables() if len(table) == len(vectors)]:
        marks = _marks(vectors)
        for table in candidates:
            if np.abs(table[:, 2] - marks).max() < _TOLERANCE * table[:, 2].std():
                return table[:, :2]
    return None


def store_layouts(matrices: Iterable[Vectors]) -> None:
    tables = [np.column_stack((umap_layout(vectors), _marks(vectors))).astype(np.float32) for vectors in matrices]
    np.savez(_FILE, *tables, allow_pickle=False)


@cache
def _tables() -> list[Array]:
    """For each layout, a row for each point: its two coordinates and its mark."""
    with np.load(_FILE) as stored:
        return list(stored.values())


def _marks(vectors: Vectors) -> Array:
    """Each vector's cosine with the mean of them all, by which the vectors are recognised."""
    return np.asarray(vectors.dot(vectors.centroids(np.zeros(len(vectors), np.int64), 1))[:, 0])
