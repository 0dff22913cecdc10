"""Results shared by all visitors, bounded in bytes.

A key is a path, such as (corpus, word, fit). What is made from an entry has a longer key, and leaves with it.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from hermit_core.base.sizes import measure

Value = TypeVar("Value")
CacheKey = tuple[Hashable, ...]

CORPUS_BYTES = 512 << 20
RESULT_BYTES = 256 << 20
_BYTES_AN_ID = 80
"""What it takes to remember that an object has been counted."""


@dataclass(frozen=True)
class _Cached:
    value: Any
    size: int
    parts: set[int]
    """The identities of the objects counted in its size."""


class _Shelf(OrderedDict[CacheKey, _Cached]):
    """Entries of one kind, the least recently used first."""

    def __init__(self, bound: int) -> None:
        super().__init__()
        self.bound, self.size = bound, 0

    def put(self, key: CacheKey, entry: _Cached) -> None:
        self[key] = entry
        self.size += entry.size

    def drop(self, key: CacheKey) -> None:
        self.size -= self.pop(key).size

    @property
    def overfull(self) -> bool:
        """The largest is allowed on top of the bound, or one outsize corpus would be read again at every click."""
        # The plain dict's view, because an OrderedDict's hashes every key again.
        return self.size > self.bound and self.size - max(entry.size for entry in dict.values(self)) > self.bound


class Cache:
    """Drops what was least recently used. Corpora (keys of one part) and results are bounded apart."""

    def __init__(self, corpus_bytes: int, result_bytes: int) -> None:
        self._corpora, self._results = _Shelf(corpus_bytes), _Shelf(result_bytes)
        self._computing: set[CacheKey] = set()
        self._changed = threading.Condition()

    def get(self, key: CacheKey, compute: Callable[[], Value]) -> Value:
        """The value under `key`. Of several threads that miss it at once, one computes and the others wait."""
        with self._changed:
            self._changed.wait_for(lambda: key not in self._computing)
            if key in self._shelf(key):
                return cast(Value, self._touch(key)[0].value)
            self._computing.add(key)
        try:
            value = compute()
            with self._changed:
                counted = [entry.parts for entry in self._touch(key)]
            size, parts = measure(value, counted)
            entry = _Cached(value, size + _BYTES_AN_ID * len(parts), parts)
            with self._changed:
                self._shelf(key).put(key, entry)
                self._touch(key)
                self._trim(key)
            return value
        finally:
            with self._changed:
                self._computing.remove(key)
                self._changed.notify_all()

    def has(self, key: CacheKey) -> bool:
        with self._changed:
            return key in self._shelf(key)

    def _shelf(self, key: CacheKey) -> _Shelf:
        return self._corpora if len(key) == 1 else self._results

    def _touch(self, key: CacheKey) -> list[_Cached]:
        """Mark the entries along a path as just used, from its end: no entry is then older than one made from it."""
        entries = []
        for path in (key[:length] for length in range(len(key), 0, -1)):
            if entry := self._shelf(path).get(path):
                self._shelf(path).move_to_end(path)
                entries.append(entry)
        return entries

    def _trim(self, newest: CacheKey) -> None:
        shelf = self._shelf(newest)
        while shelf.overfull and (oldest := next(iter(shelf))) != newest:
            shelf.drop(oldest)
            if shelf is self._corpora:
                for key in [key for key in self._results if key[:1] == oldest]:
                    self._results.drop(key)


_shared = Cache(CORPUS_BYTES, RESULT_BYTES)
cached, is_cached = _shared.get, _shared.has
