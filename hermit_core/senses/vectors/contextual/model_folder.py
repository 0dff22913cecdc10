"""Finding a model on this computer, or fetching it, without loading it."""

import hashlib
from importlib.util import find_spec
from pathlib import Path

from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress

# Weights in any other format are pickles, which can run code.
_FILES = ["config.json", "model*.safetensors*", "*token*.json", "vocab.*", "merges.txt", "*.model"]


def require_neural_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise HermitError(
            'The contextual preset needs the neural extra: run pip install ".[neural]" '
            "in Hermit's folder. The other presets work without it."
        )


def find_model(name: str, progress: Progress) -> Path:
    """The folder of a model that is given by folder or by its name on Hugging Face. Only a first use goes online."""
    require_neural_extra()
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _downloaded(name) or _download(name, progress)
    if not _is_complete(folder):
        raise HermitError(f"{name} lacks config.json or weights in the safetensors format. Choose another model.")
    return folder


def fingerprint(folder: Path) -> bytes:
    """It changes when the model does, as after more training."""
    files = sorted((path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in _files(folder))
    return hashlib.blake2b(repr((folder.resolve(), files)).encode(), digest_size=16).digest()


def _files(folder: Path) -> set[Path]:
    return {path for pattern in _FILES for path in folder.glob(pattern)}


def _is_complete(folder: Path) -> bool:
    return (folder / "config.json").exists() and any(folder.glob("model*.safetensors"))


def _downloaded(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, "config.json")
    except ValueError as error:
        raise HermitError(f"The model {name!r} is neither a folder nor a name on Hugging Face.") from error
    return Path(config).parent if isinstance(config, str) and _is_complete(Path(config).parent) else None


def _download(name: str, progress: Progress) -> Path:
    from huggingface_hub import snapshot_download

    progress(f"Downloading {name}, once", 0, 1)
    try:
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # The hub's errors and those of its HTTP library share no other base.
        raise HermitError(
            f"The model {name} is not on this computer and could not be downloaded from Hugging Face. "
            "Check its name and run again online, or give the folder of a copy as the model (--model). "
            "The other presets need no model."
        ) from error
