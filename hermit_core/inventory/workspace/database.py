"""A workspace's SQLite file: its format, its transactions, and what to say when it fails."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from hermit_core.base.errors import HermitError
from hermit_core.inventory.archive import DAMAGE

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Herm")
WORKSPACE_BYTES = 500_000_000
"""No more than an upload may be, so that every exported workspace can be opened again."""

_FORMAT_1 = (
    """CREATE TABLE corpora (id TEXT PRIMARY KEY, name TEXT NOT NULL, options TEXT NOT NULL, targets TEXT NOT NULL,
        revision INTEGER NOT NULL, reading TEXT NOT NULL) STRICT""",
    """CREATE TABLE files (corpus TEXT NOT NULL REFERENCES corpora ON DELETE CASCADE, role TEXT NOT NULL,
        name TEXT NOT NULL, size INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL) STRICT""",
    """CREATE TABLE runs (id TEXT PRIMARY KEY, name TEXT NOT NULL, corpus TEXT NOT NULL, params TEXT NOT NULL,
        answers BLOB NOT NULL) STRICT""",
    """CREATE TABLE inventories (id TEXT PRIMARY KEY, name TEXT NOT NULL, corpus TEXT NOT NULL, word TEXT NOT NULL,
        open INTEGER NOT NULL, position INTEGER NOT NULL, revision INTEGER NOT NULL) STRICT""",
    """CREATE TABLE drafts (inventory TEXT NOT NULL REFERENCES inventories ON DELETE CASCADE, id TEXT NOT NULL,
        data BLOB NOT NULL, PRIMARY KEY (inventory, id)) STRICT""",
    """CREATE TABLE steps (inventory TEXT NOT NULL REFERENCES inventories ON DELETE CASCADE, position INTEGER NOT NULL,
        action TEXT NOT NULL, draft TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (inventory, position)) STRICT""",
)
_ATTACHMENTS = """TABLE attachments (kind TEXT NOT NULL, corpus TEXT NOT NULL, id TEXT NOT NULL,
        name TEXT NOT NULL, size INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL) STRICT"""
SCHEMAS = {1: _FORMAT_1, 2: (*_FORMAT_1, f"CREATE {_ATTACHMENTS}")}
"""Each format adds tables to the one before."""
_WAIT_SECONDS = 30


class Unreadable(HermitError):
    """A file that is damaged, or from a newer Hermit."""


class Conflict(HermitError):
    """A change to something that has changed since it was shown."""

    def __init__(self, name: str) -> None:
        super().__init__(f"“{name}” has changed meanwhile, as in another tab. Your change was not made: try again.")


@dataclass(frozen=True)
class Database:
    """Each transaction has its own connection, so threads and processes need share nothing."""

    path: Path
    room: Callable[[], int] = lambda: WORKSPACE_BYTES
    """How large the file may grow now."""
    title: str = "The workspace"

    @property
    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except FileNotFoundError:
            return 0

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A consistent view. A workspace in which nothing was ever saved is empty, and gets no file."""
        with self._connection(self.path if self.size else ":memory:") as connection:
            connection.execute("BEGIN")
            if not (version := self._format(connection)):
                with self._connection(":memory:") as empty:
                    _upgrade(empty, 0)
                    yield empty
                return
            if version == 1:
                # Reading leaves the file as it is, so an empty table stands in for the one that it lacks.
                connection.execute(f"CREATE TEMP {_ATTACHMENTS}")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Changes that are all on the disk when the block ends, or none of them."""
        with self._explained():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._connection(self.path) as connection:
            if not self._format(connection):
                connection.execute("PRAGMA auto_vacuum = FULL")
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA foreign_keys = ON")
            # Or scraps of what was deleted would travel in an export.
            connection.execute("PRAGMA secure_delete = FAST")
            (page_size,) = connection.execute("PRAGMA page_size").fetchone()
            connection.execute(f"PRAGMA max_page_count = {max(1, self.room() // page_size)}")
            connection.execute("BEGIN IMMEDIATE")
            if (version := self._format(connection)) < FORMAT:
                _upgrade(connection, version)
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """A block that reads stored values, where any that makes no sense is damage."""
        try:
            yield
        except DAMAGE as error:
            raise self.damaged() from error

    def damaged(self) -> Unreadable:
        return Unreadable(f"{self.title} is damaged, or is not a Hermit workspace. It has been left as it is.")

    def _format(self, connection: sqlite3.Connection) -> int:
        """0 for a file with no tables yet."""
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (application or version or tables):
            return 0
        if application != APPLICATION_ID or version < 1:
            raise self.damaged()
        if version > FORMAT:
            raise Unreadable(
                f"{self.title} has format {version}, from a newer Hermit. This one reads format {FORMAT}, "
                "and has left it as it is. Upgrade Hermit to open it."
            )
        return int(version)

    @contextmanager
    def _connection(self, path: Path | str) -> Iterator[sqlite3.Connection]:
        with self._explained(), closing(sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None)) as connection:
            yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        unharmed = "Nothing was changed, and all that was saved before is safe."
        try:
            yield
        except OSError as error:
            raise HermitError(f"{self.title} cannot be written: {error.strerror}. {unharmed}") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_TOOBIG):
                cause = f"There is no room: the disk is full, or the workspace would pass {self.room() / 1e6:,.0f} MB."
                raise HermitError(f"{cause} {unharmed} Delete something, and try again.") from error
            if code == sqlite3.SQLITE_BUSY:
                raise HermitError(f"{self.title} is busy with another change. {unharmed} Try again.") from error
            if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
                raise HermitError(f"{self.title}'s disk is full or cannot be used ({error}). {unharmed}") from error
            raise self.damaged() from error


def _upgrade(connection: sqlite3.Connection, version: int) -> None:
    tables = SCHEMAS[FORMAT][len(SCHEMAS.get(version, ())) :]
    for statement in (*tables, f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}"):
        connection.execute(statement)
