"""A model's readings on disk, found by a hash of the model and the text. The text itself is not kept."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager

import numpy as np

from hermit_core.base.errors import HermitError
from hermit_core.base.folders import cache_folder
from hermit_core.senses.vectors.contextual.reading import Cloze, Reading

MOST_READINGS = 200_000
"""About a gigabyte with the default models. Those unused for longest go first."""

_FILE = "readings-1.sqlite"
"""A change in how a reading is computed needs a new number."""
_SCHEMA = """
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS reading (key BLOB PRIMARY KEY, state BLOB, topic BLOB, substitutes TEXT, logits BLOB);
CREATE TABLE IF NOT EXISTS last_use (key BLOB PRIMARY KEY, time REAL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS by_time ON last_use (time);
"""


def recall(model: bytes, clozes: Sequence[Cloze]) -> dict[Cloze, Reading]:
    """Those that have been read before."""
    readings, keys = {}, {cloze: _key(model, cloze) for cloze in clozes}
    with _database() as database:
        for cloze, key in keys.items():
            for _, state, topic, words, logits in database.execute("SELECT * FROM reading WHERE key = ?", (key,)):
                readings[cloze] = Reading(_numbers(state), _numbers(topic), words.split(), _numbers(logits))
        _touch(database, [keys[cloze] for cloze in readings])
    return readings


def remember(model: bytes, readings: Mapping[Cloze, Reading]) -> None:
    rows = [
        (_key(model, cloze), state.tobytes(), topic.tobytes(), " ".join(words), logits.tobytes())
        for cloze, (state, topic, words, logits) in readings.items()
    ]
    with _database() as database:
        database.executemany("REPLACE INTO reading VALUES (?, ?, ?, ?, ?)", rows)
        _touch(database, [row[0] for row in rows])
        stale = database.execute("SELECT key FROM last_use ORDER BY time DESC LIMIT -1 OFFSET ?", (MOST_READINGS,))
        keys = stale.fetchall()
        database.executemany("DELETE FROM reading WHERE key = ?", keys)
        database.executemany("DELETE FROM last_use WHERE key = ?", keys)


def _touch(database: sqlite3.Connection, keys: list[bytes]) -> None:
    now = time.time()
    database.executemany("REPLACE INTO last_use VALUES (?, ?)", [(key, now) for key in keys])


def _key(model: bytes, cloze: Cloze) -> bytes:
    return hashlib.blake2b(ascii(tuple(cloze)).encode(), key=model, digest_size=16).digest()


def _numbers(stored: bytes) -> np.typing.NDArray[np.float16]:
    return np.frombuffer(stored, np.float16)


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    """One transaction. Each has its own connection, so that threads and processes can share the file."""
    path = cache_folder() / _FILE
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as database, database:
            database.executescript(_SCHEMA)
            yield database
    except (OSError, sqlite3.Error) as error:
        raise HermitError(
            f"Cannot use the cache {path}: {error}. Delete it, or set HERMIT_CACHE_DIR to a folder that can be written."
        ) from error
