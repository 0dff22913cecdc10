"""How much memory a value holds."""

import gc
import sys
from collections.abc import Sequence
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

_SAMPLE = 64
"""About so many items of a long collection are measured, and stand for the rest."""


def measure(value: object, counted: Sequence[set[int]] = ()) -> tuple[int, set[int]]:
    """The bytes of a value and of all that it refers to, and the `id` of each object that was counted.

    Objects whose `id` is in one of the `counted` sets are left out, and so is code.
    """
    size, parts, pending = 0.0, set[int](), [(value, 1.0)]
    while pending:
        item, weight = pending.pop()
        is_code = isinstance(item, type | ModuleType | FunctionType)
        if is_code or id(item) in parts or any(id(item) in ids for ids in counted):
            continue
        parts.add(id(item))
        size += weight * sys.getsizeof(item)
        children: Any
        if isinstance(item, np.ndarray):
            children = item.ravel() if item.dtype == object else [item.base]
        else:
            children = gc.get_referents(item)
        # A dict lists its keys and values in turn, so only an odd step meets both.
        step = max(1, len(children) // _SAMPLE) | 1
        pending += [(child, weight * step) for child in children[::step]]
    return int(size), parts


class Sized:
    """A result that is plain data, and so can tell its size."""

    @property
    def nbytes(self) -> int:
        """About how many bytes it holds, with the text that it points into."""
        return measure(self)[0]
