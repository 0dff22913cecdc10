"""An encoder's base model on this computer: in the user's own folder, or fetched once from Hugging Face."""

import hashlib
import io
import os
import threading
from functools import cache
from pathlib import Path
from typing import Any

from hermit_core.base.disk_cache import DiskCache
from hermit_core.base.errors import UnavailableError
from hermit_core.base.parallel import Progress
from hermit_core.senses.vectors.semantic.encoders import Encoder

FOLDER_VARIABLE = "HERMIT_ENCODER_DIR"
_TIMEOUT = 10

_fetching = threading.Lock()


def base_model_folder(encoder: Encoder, progress: Progress) -> Path:
    """The folder of the base model's files, which are the pinned ones. Only a missing or damaged file is fetched."""
    from huggingface_hub.constants import HF_HUB_CACHE

    if own := os.environ.get(FOLDER_VARIABLE):
        folder = Path(own).expanduser() / encoder.base_model.partition("/")[2]
    else:
        # Asking the hub's client for this path would add a fifth of a second to every command.
        folder = Path(HF_HUB_CACHE, "models--" + encoder.base_model.replace("/", "--"), "snapshots", encoder.revision)
    for name, checksum in encoder.checksums.items():
        if _is_sound(folder / name, checksum):
            continue
        if not own:
            _download(encoder, folder / name, progress)
        if not _is_sound(folder / name, checksum):
            raise UnavailableError(
                f"{folder / name} is missing, or is not that of {encoder.base_model} at revision {encoder.revision}."
            )
    return folder


def _is_sound(path: Path, checksum: str) -> bool:
    """A file is read through once, and again whenever its size or time has changed."""
    if not path.is_file():
        return False
    status = path.stat()
    return _has_checksum(path, status.st_size, status.st_mtime_ns, checksum)


@cache
def _has_checksum(path: Path, size: int, time: int, checksum: str) -> bool:
    checked, version = DiskCache("checked-files", checksum), repr((path, size, time))
    if checked.recall([version]):
        return True
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != checksum:
            return False
    checked.remember({version: b"sound"})
    return True


def _download(encoder: Encoder, path: Path, progress: Progress) -> None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    task, abandoned = "Fetching the sense encoder, once", []

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

        def update(self, size: float = 1) -> None:
            super().update(size)
            try:
                progress(task, int(self.n), int(self.total or self.n))
            except Exception as error:
                abandoned.append(error)
                raise

    model, revision, is_damaged = encoder.base_model, encoder.revision, path.exists()
    progress(task, 0, 1)
    try:
        # With no connection this fails at once, where the download itself would try again for half a minute.
        get_hf_file_metadata(hf_hub_url(model, path.name, revision=revision), timeout=_TIMEOUT)
        with _fetching:
            hf_hub_download(model, path.name, revision=revision, force_download=is_damaged, tqdm_class=Bar)
    except Exception as error:  # The hub's errors and those of its HTTP library share no other base.
        if abandoned:
            raise abandoned[0] from None
        raise UnavailableError(
            f"The sense encoder's base model, {encoder.base_model}, could not be fetched from Hugging Face. "
            f"Run 'hermit download encoder' when you are online, or set {FOLDER_VARIABLE} to a folder with a copy."
        ) from error
