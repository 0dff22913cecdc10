"""A JSON header and some arrays in one zip file. Nothing in it is pickled, so opening one runs no code."""

import io
import json
import zlib
from collections.abc import Mapping
from tokenize import TokenError
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import numpy as np

from hermit_core.base.columns import Array

_HEADER = "header.json"
_UNPACKED_BYTES = 2_000_000_000

DAMAGE = (
    *(ValueError, LookupError, TypeError, AttributeError, OSError, EOFError, RuntimeError, MemoryError),
    *(BadZipFile, TokenError, zlib.error),
)
"""What reading a spoilt archive, or making sense of its content, can raise."""


def pack(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> bytes:
    """The same content always gives the same bytes."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(ZipInfo(_HEADER), json.dumps(header), ZIP_DEFLATED, 1)
        for name, array in arrays.items():
            member = io.BytesIO()
            np.save(member, array.astype(str) if array.dtype == object else array, allow_pickle=False)
            archive.writestr(ZipInfo(f"{name}.npy"), member.getbuffer(), ZIP_DEFLATED, 1)
    return packed.getvalue()


def read_header(packed: bytes) -> dict[str, Any]:
    with _open(packed) as archive:
        return dict(json.loads(archive.read(_HEADER)))


def read_arrays(packed: bytes) -> dict[str, Array]:
    with _open(packed) as archive:
        return {
            name.removesuffix(".npy"): np.lib.format.read_array(io.BytesIO(archive.read(name)), allow_pickle=False)
            for name in archive.namelist()
            if name != _HEADER
        }


def nest(folder: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {f"{folder}/{name}": array for name, array in arrays.items()}


def nested(folder: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {name.partition("/")[2]: array for name, array in arrays.items() if name.partition("/")[0] == folder}


def require(sound: object) -> None:
    if not sound:
        raise ValueError("The parts of the archive do not fit together.")


def within(numbers: Array, rows: int, low: int, high: int) -> bool:
    """Whether this is a column of so many whole numbers, from `low` up to but not including `high`."""
    return numbers.shape == (rows,) and numbers.dtype.kind == "i" and bool(((numbers >= low) & (numbers < high)).all())


def _open(packed: bytes) -> ZipFile:
    archive = ZipFile(io.BytesIO(packed))
    require(sum(member.file_size for member in archive.infolist()) <= _UNPACKED_BYTES)
    return archive
