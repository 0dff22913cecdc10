"""Results shared by all visitors, bounded in bytes.

A key is a path, such as (corpus, word, fit). What is made from an entry has a longer key, and leaves with it.
"""

import gc
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numpy as np

Value = TypeVar("Value")
Path = tuple[Hashable, ...]

CORPUS_BYTES = 512 << 20
RESULT_BYTES = 256 << 20
_SAMPLE = 64


@dataclass(frozen=True)
class _Entry:
    value: Any
    size: int
    parts: set[int]
    """The identities of the objects counted in its size."""


class Cache:
    """Drops what was least recently used. Corpora (keys of one part) and results are bounded apart.

    The largest of each kind is allowed on top of the bound, or one outsize corpus would be read again at every click.
    """

    def __init__(self, corpus_bytes: int, result_bytes: int) -> None:
        self._bounds = {True: corpus_bytes, False: result_bytes}
        self._entries: OrderedDict[Path, _Entry] = OrderedDict()
        self._computing: set[Path] = set()
        self._changed = threading.Condition()

    def get(self, key: Path, compute: Callable[[], Value]) -> Value:
        """The value under `key`. Of several threads that miss it at once, one computes and the others wait."""
        with self._changed:
            self._changed.wait_for(lambda: key not in self._computing)
            if key in self._entries:
                return cast(Value, self._touch(key)[0].value)
            self._computing.add(key)
        try:
            value = compute()
            with self._changed:
                counted = [entry.parts for entry in self._touch(key)]
            entry = _Entry(value, *_measure(value, counted))
            with self._changed:
                self._entries[key] = entry
                self._touch(key)
                self._trim(key)
            return value
        finally:
            with self._changed:
                self._computing.remove(key)
                self._changed.notify_all()

    def _touch(self, key: Path) -> list[_Entry]:
        """The entries along a path, from its end, marked as just used."""
        paths = [key[:length] for length in range(len(key), 0, -1) if key[:length] in self._entries]
        for path in paths:
            self._entries.move_to_end(path)
        return [self._entries[path] for path in paths]

    def _trim(self, newest: Path) -> None:
        corpora = len(newest) == 1
        while True:
            sizes = {key: entry.size for key, entry in self._entries.items() if (len(key) == 1) == corpora}
            oldest = next((key for key in sizes if key != newest[: len(key)]), None)
            if oldest is None or sum(sizes.values()) - max(sizes.values()) <= self._bounds[corpora]:
                return
            for key in [key for key in self._entries if key[: len(oldest)] == oldest]:
                del self._entries[key]


def _measure(value: object, counted: list[set[int]]) -> tuple[int, set[int]]:
    """The bytes that a value holds beyond the objects `counted`. Long collections are judged by a sample."""
    size, parts, pending = 0.0, set[int](), [(value, 1.0)]
    while pending:
        item, weight = pending.pop()
        if id(item) in parts or any(id(item) in ids for ids in counted) or isinstance(item, type | ModuleType):
            continue
        parts.add(id(item))
        size += weight * sys.getsizeof(item)
        children: Any
        if isinstance(item, np.ndarray):
            children = item.ravel() if item.dtype == object else [item.base]
        elif isinstance(item, FunctionType):
            children = item.__closure__ or ()
        else:
            children = gc.get_referents(item)
        step = max(1, len(children) // _SAMPLE) | 1
        pending += [(child, weight * step) for child in children[::step]]
    return int(size), parts


cached = Cache(CORPUS_BYTES, RESULT_BYTES).get
