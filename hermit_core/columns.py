"""Columns as NumPy arrays, and rows of varying length laid end to end."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hermit_core.kernel import kernel

Array = NDArray[Any]


def strings(values: Iterable[str]) -> Array:
    """A column of Python strings."""
    return np.fromiter(values, dtype=object)


def bounds_of(lengths: Array) -> Array:
    """Where each row starts, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


@kernel
def join_slices(values: Array, starts: Array, ends: Array) -> Array:
    """`values[start:end]` for each pair, end to end."""
    joined = np.empty((ends - starts).sum(), values.dtype)
    at = 0
    for row in range(len(starts)):
        source = values[starts[row] : ends[row]]
        target = joined[at : at + len(source)]
        for index in range(len(source)):
            target[index] = source[index]
        at += len(source)
    return joined


@kernel
def number_words(words: Array) -> tuple[Array, Array]:
    """Number word codes in order of first appearance. Gives each one's number, and each number's first position."""
    numbers = np.empty(len(words), np.int32)
    firsts = np.empty(len(words), np.int64)
    count, bits, done = 0, 10, 0
    while True:
        slots = np.full(1 << bits, -1, np.int32)
        known = count
        # The words already numbered enter the larger table first.
        for step in range(known + len(words) - done):
            position = firsts[step] if step < known else done
            slot = np.int64((words[position] * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - bits))
            while slots[slot] >= 0 and words[firsts[slots[slot]]] != words[position]:
                slot = (slot + 1) & (len(slots) - 1)
            if step < known:
                slots[slot] = step
                continue
            if slots[slot] < 0:
                slots[slot], firsts[count] = count, position
                count += 1
            numbers[position] = slots[slot]
            done += 1
            if 2 * count > len(slots):
                break
        if done == len(words):
            return numbers, firsts[:count].copy()
        bits += 2
