"""Having a model read contexts, from the cache wherever it has read them before."""

import gc
import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from hermit_core.base.parallel import Progress
from hermit_core.senses.vectors.contextual import cache
from hermit_core.senses.vectors.contextual.model_folder import find_model, fingerprint
from hermit_core.senses.vectors.contextual.reading import Cloze, Reading

if TYPE_CHECKING:
    from hermit_core.senses.vectors.contextual.masked_model import MaskedModel

_loading = threading.Lock()


def read(model: str, clozes: Sequence[Cloze], progress: Progress) -> list[Reading]:
    """Each batch is stored as it is done, so that an interrupted run goes on where it stopped."""
    with _loading:
        folder = find_model(model, progress)
    version = fingerprint(folder)
    readings = cache.recall(version, clozes)
    if unread := list(set(clozes) - readings.keys()):
        task, total = "Reading contexts with the language model", len(readings) + len(unread)
        progress(task, len(readings), total)
        with _loading:
            loaded = _load(model, folder, version)
        for batch in loaded.read(unread):
            cache.remember(version, batch)
            readings |= batch
            progress(task, len(readings), total)
    return [readings[cloze] for cloze in clozes]


@lru_cache(maxsize=2)
def _load(model: str, folder: Path, version: bytes) -> "MaskedModel":
    # By default torch's threads spin while they wait, and slow to a crawl when anything else wants a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.environ.setdefault("GOMP_SPINCOUNT", "30000")  # Just long enough to bridge the gap between two operations.
    # Importing torch makes a million objects that stay. Searching them for garbage, now and at exit, takes seconds.
    gc.disable()
    try:
        from hermit_core.senses.vectors.contextual.masked_model import MaskedModel

        return MaskedModel(model, folder)
    finally:
        gc.freeze()
        gc.enable()
