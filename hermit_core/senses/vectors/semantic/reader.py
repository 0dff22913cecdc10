"""Having an encoder read uses of words, from the cache wherever it has read them before."""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.disk_cache import DiskCache
from hermit_core.base.parallel import Progress, ordered_map, silent
from hermit_core.senses.vectors.plain_uses import Use
from hermit_core.senses.vectors.semantic.base_model import base_model_folder
from hermit_core.senses.vectors.semantic.encoders import DIMENSIONS, Encoder

if TYPE_CHECKING:
    from hermit_core.senses.vectors.semantic.network import Network

TASK = "Reading contexts with the encoder"

_loading = threading.Lock()


def read_uses(encoder: Encoder, uses: Sequence[Use], progress: Progress = silent) -> Array:
    """A unit row for each use. It is rounded as it is stored, so that the cache changes no result."""
    store, keys = DiskCache("sense-vectors", encoder.name), {use: "\n".join(use) for use in uses}
    known = store.recall(keys.values())
    if unread := [use for use, key in keys.items() if key not in known]:
        network = load_network(encoder, progress)
        fresh: dict[str, bytes] = {}
        try:
            for vectors in ordered_map(network.run, network.batches(unread)):
                fresh |= {keys[use]: vector.astype(np.float16).tobytes() for use, vector in vectors.items()}
                progress(TASK, len(known) + len(fresh), len(keys))
        finally:
            store.remember(fresh)  # An interrupted run goes on where it stopped.
        known |= fresh
    rows = np.frombuffer(b"".join(known[keys[use]] for use in uses), np.float16)
    return rows.reshape(len(uses), DIMENSIONS).astype(np.float32)


@lru_cache(maxsize=256)
def read_words(encoder: Encoder, words: tuple[str, ...]) -> Array:
    """A unit row for each word, as it is understood without any context. A slider asks for the same ones often."""
    return read_uses(encoder, [Use("", word, "") for word in words])


def load_network(encoder: Encoder, progress: Progress) -> "Network":
    folder = base_model_folder(encoder, progress)
    with _loading:
        return _network(encoder, folder)


@cache
def _network(encoder: Encoder, folder: Path) -> "Network":
    from hermit_core.senses.vectors.semantic.network import Network

    return Network(encoder, folder)
