"""The files that training leaves in the package. Each number takes a byte, and each row has a scale."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from hermit_core.base.columns import Array

_SCALE = ".scale"


def write_weights(path: Path, weights: Mapping[str, Array]) -> None:
    stored = {}
    for name, rows in weights.items():
        scales = (np.abs(rows).max(axis=-1, keepdims=True) / 127).astype(np.float32)
        stored[name], stored[name + _SCALE] = np.round(rows / scales).astype(np.int8), scales
    path.write_bytes(save(stored))


def read_weights(path: Path) -> dict[str, Array]:
    stored = load_file(path)
    return {name: rows * stored[name + _SCALE] for name, rows in stored.items() if not name.endswith(_SCALE)}
