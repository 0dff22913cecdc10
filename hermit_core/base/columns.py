"""Columns as NumPy arrays, and rows of varying length laid end to end."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hermit_core.base.kernel import kernel

Array = NDArray[Any]


def strings(values: Iterable[str]) -> Array:
    """A column of Python strings."""
    return np.fromiter(values, dtype=object)


def bounds_of(lengths: Array) -> Array:
    """Where each row starts, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def join_slices(values: Array, starts: Array, ends: Array) -> Array:
    """`values[start:end]` for each pair, end to end."""
    joined = np.empty((ends - starts).sum(), values.dtype)
    # As bytes, so that one compiled loop serves every type.
    source = np.ascontiguousarray(values).view(np.uint8)
    _copy_slices(source, starts * np.int64(values.itemsize), ends * np.int64(values.itemsize), joined.view(np.uint8))
    return joined


def number_words(words: Array) -> tuple[Array, Array]:
    """Number word codes in order of first appearance. Gives each one's number, and each number's first position.

    The hash table takes 0.03 s for three million words, and `np.unique` 0.29 s, which would add a third to
    finding the words to start from.
    """
    numbers, firsts = np.empty(len(words), np.int32), np.empty(len(words), np.int64)
    bits = min(16, len(words).bit_length() + 1)
    while (count := _number(words, bits, np.full(1 << bits, -1, np.int32), numbers, firsts)) < 0:
        bits += 3
    return numbers, firsts[:count].copy()


@kernel
def _copy_slices(source: Array, starts: Array, ends: Array, target: Array) -> None:
    at = np.uint64(0)
    for row in range(len(starts)):
        start, size = np.uint64(starts[row]), np.uint64(ends[row] - starts[row])
        for step in range(size):
            target[at + step] = source[start + step]
        at += size


@kernel
def _number(words: Array, bits: int, slots: Array, numbers: Array, firsts: Array) -> int:
    """The count of distinct words, or -1 if they fill over half of the hash table."""
    count = 0
    for position in range(len(words)):
        slot = np.int64((words[position] * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - bits))
        while slots[slot] >= 0 and words[firsts[slots[slot]]] != words[position]:
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] < 0:
            slots[slot], firsts[count] = count, position
            count += 1
            if 2 * count > len(slots):
                return -1
        numbers[position] = slots[slot]
    return count
