"""Results that are slow to compute, kept between runs. The cache only saves time: whatever fails in it is a miss."""

import hashlib
import shutil
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import diskcache

from hermit_core.base.folders import cache_folder

_CHECKSUM_BYTES = 4


@dataclass(frozen=True)
class DiskCache:
    """Bytes for each of many texts. Threads and processes can share it, and a text is stored only as a hash.

    Args:
        name: The cache's own folder, inside the cache folder.
        edition: Whatever else decides a value, such as a model and its version. Editions do not see each other.
        size_limit: In bytes. Past it, the values that were unused for longest are dropped.
    """

    name: str
    edition: str
    size_limit: int = 1 << 30

    def recall(self, texts: Iterable[str]) -> dict[str, bytes]:
        """The stored value of each of the `texts` that has one."""
        found = {}
        keys = {text: self._key(text) for text in texts}
        with suppress(Exception), self._open() as store, store.transact():
            for text, key in keys.items():
                stored = store.get(key, b"")
                checksum, value = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                if checksum == _checksum(key, value):
                    found[text] = value
        return found

    def remember(self, values: Mapping[str, bytes]) -> None:
        """Store `values`, each under its text."""
        entries = {self._key(text): value for text, value in values.items()}
        with suppress(Exception), self._open() as store:
            with store.transact():
                for key, value in entries.items():
                    store.set(key, _checksum(key, value) + value)
            store.cull()  # Inside the transaction the file would not shrink, and everything would be dropped.

    def _key(self, text: str) -> bytes:
        return hashlib.blake2b(ascii((self.edition, text)).encode(), digest_size=16).digest()

    @contextmanager
    def _open(self) -> Iterator[diskcache.Cache]:
        folder = cache_folder() / self.name
        settings = {"size_limit": self.size_limit, "eviction_policy": "least-recently-used", "cull_limit": 0}
        try:
            with diskcache.Cache(folder, disk=_BytesOnly, sqlite_mmap_size=0, **settings) as store:
                yield store
        except (diskcache.Timeout, sqlite3.OperationalError, OSError):
            raise  # The cache is busy, full or read-only, and may well work next time.
        except Exception:
            shutil.rmtree(folder, ignore_errors=True)  # It is damaged, and the next use starts a new one.
            raise


class _BytesOnly(diskcache.Disk):
    """Keeps values in the database as they are. The library's default would unpickle whatever a row told it to."""

    def store(self, value: bytes, read: bool, key: Any = None) -> tuple[int, int, None, bytes]:
        return 0, diskcache.core.MODE_RAW, None, value

    def fetch(self, mode: int, filename: str | None, value: Any, read: bool) -> bytes:
        return value if isinstance(value, bytes) else b""

    def remove(self, file_path: str) -> None:
        """No value has a file of its own."""


def _checksum(key: bytes, value: bytes) -> bytes:
    return zlib.crc32(key + value).to_bytes(_CHECKSUM_BYTES)
