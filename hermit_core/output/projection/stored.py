"""The samples' opening layouts, computed ahead so that the first picture need not wait for UMAP to compile."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256

import numpy as np
from scipy.sparse import csr_array

from hermit_core.base.columns import Array
from hermit_core.base.folders import app_folder
from hermit_core.output.projection.layout import umap_layout

_FILE = app_folder() / "sample_data" / "layouts.npz"


def stored_layout(vectors: csr_array) -> Array | None:
    """The layout of these very vectors, if there is one."""
    return _layouts().get(_digest(vectors))


def store_layouts(matrices: Iterable[csr_array]) -> None:
    layouts = {_digest(vectors): umap_layout(vectors).astype(np.float32) for vectors in matrices}
    np.savez(_FILE, allow_pickle=False, **layouts)


@cache
def _layouts() -> dict[str, Array]:
    with np.load(_FILE) as stored:
        return dict(stored)


def _digest(vectors: csr_array) -> str:
    # The last bits of the values differ between processors.
    total = f"{np.abs(vectors.data).sum(dtype=np.float64):.2f}"
    return sha256(np.concatenate((vectors.indptr, vectors.indices), dtype="<i8").tobytes() + total.encode()).hexdigest()
