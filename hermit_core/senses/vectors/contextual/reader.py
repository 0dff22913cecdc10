"""Having a model read contexts, from the cache wherever it has read them before."""

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from hermit_core.base.disk_cache import DiskCache
from hermit_core.base.parallel import Progress
from hermit_core.senses.vectors.contextual.model_folder import find_model, fingerprint
from hermit_core.senses.vectors.contextual.reading import Cloze, Reading

if TYPE_CHECKING:
    from hermit_core.senses.vectors.contextual.masked_model import MaskedModel

_EDITION = 1
"""A change in how a reading is computed needs a new number."""
_loading = threading.Lock()


def read(model: str, clozes: Sequence[Cloze], progress: Progress) -> list[Reading]:
    """A reading of each of the `clozes` by the `model`, which is a name or a folder.

    Each batch is stored as it is done, so that an interrupted run goes on where it stopped.
    """
    with _loading:
        folder = find_model(model, progress)
    version = fingerprint(folder)
    cache = DiskCache("readings", f"{_EDITION} {version.hex()}")
    stored = cache.recall(map(repr, clozes))
    readings = {cloze: _unpack(stored[repr(cloze)]) for cloze in clozes if repr(cloze) in stored}
    if unread := list(set(clozes) - readings.keys()):
        task, total = "Reading contexts with the language model", len(readings) + len(unread)
        progress(task, len(readings), total)
        with _loading:
            loaded = _load(model, folder, version)
        for batch in loaded.read(unread):
            cache.remember({repr(cloze): _pack(reading) for cloze, reading in batch.items()})
            readings |= batch
            progress(task, len(readings), total)
    return [readings[cloze] for cloze in clozes]


@lru_cache(maxsize=2)
def _load(model: str, folder: Path, version: bytes) -> "MaskedModel":
    # By default torch's threads spin while they wait, and slow to a crawl when anything else wants a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.environ.setdefault("GOMP_SPINCOUNT", "30000")  # Just long enough to bridge the gap between two operations.
    from hermit_core.senses.vectors.contextual.masked_model import MaskedModel

    return MaskedModel(model, folder)


def _pack(reading: Reading) -> bytes:
    """A line with the substitutes, and then all the numbers."""
    numbers = np.concatenate((reading.logits, reading.state, reading.topic), dtype=np.float16)
    return " ".join(reading.substitutes).encode() + b"\n" + numbers.tobytes()


def _unpack(packed: bytes) -> Reading:
    line, _, rest = packed.partition(b"\n")
    substitutes, numbers = line.decode().split(), np.frombuffer(rest, np.float16)
    state, topic = numbers[len(substitutes) :].reshape(2, -1)
    return Reading(state, topic, substitutes, numbers[: len(substitutes)])
