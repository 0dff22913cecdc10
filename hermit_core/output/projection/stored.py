"""The samples' opening layouts, computed ahead so that the first picture need not wait for UMAP to compile."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.folders import app_folder
from hermit_core.output.projection.layout import umap_layout
from hermit_core.senses.vectors.matrix import Vectors

_FILE = app_folder() / "sample_data" / "layouts.npz"


def stored_layout(vectors: Vectors) -> Array | None:
    """The layout of these very vectors, if there is one."""
    return _layouts().get(_digest(vectors))


def store_layouts(matrices: Iterable[Vectors]) -> None:
    layouts = {_digest(vectors): umap_layout(vectors).astype(np.float32) for vectors in matrices}
    np.savez(_FILE, allow_pickle=False, **layouts)


@cache
def _layouts() -> dict[str, Array]:
    with np.load(_FILE) as stored:
        return dict(stored)


def _digest(vectors: Vectors) -> str:
    """Of where the values lie, and of their rounded total: their last bits differ between processors."""
    dense, sparse = vectors.dense, vectors.sparse
    places = [sparse.indptr, sparse.indices]
    if dense.size:
        places.append(dense.argmax(axis=1))
    total = sum(np.abs(values).sum(dtype=np.float64) for values in (dense, sparse.data))
    return sha256(np.concatenate(places, dtype="<i8").tobytes() + f"{total:.2f}".encode()).hexdigest()
