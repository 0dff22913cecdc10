"""Stored corpora: the files as they were uploaded, how to read them, and each word's corrected forms."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from hermit_core.base.errors import HermitError
from hermit_core.corpus.contexts import Target
from hermit_core.inventory.records import target_of
from hermit_core.inventory.workspace.database import Conflict, Database
from hermit_core.inventory.workspace.names import free_name, new_id
from hermit_core.inventory.workspace.packing import pack_file, unpack_file


class CorpusFile(NamedTuple):
    name: str
    data: bytes
    role: str = "text"


class StoredFile(NamedTuple):
    role: str
    name: str
    size: int


@dataclass(frozen=True)
class StoredCorpus:
    id: str
    name: str
    options: Mapping[str, Any]
    targets: Mapping[str, Target]
    files: tuple[StoredFile, ...]
    revision: int
    reading: str
    """A key for what is read from it, which changes with the files and the options."""
    database: Database = field(repr=False, compare=False)
    owned: bool = True
    """False for a corpus that someone else shares."""

    def uploads(self, role: str = "text") -> list[tuple[str, bytes]]:
        """The name and content of each file with this role."""
        query = "SELECT name, size, checksum, data FROM files WHERE corpus = ? AND role = ? ORDER BY rowid"
        with self.database.reading() as connection:
            rows = connection.execute(query, (self.id, role)).fetchall()
        return [(name, unpack_file(self.database, *packed)) for name, *packed in rows]


@dataclass(frozen=True)
class Corpora:
    database: Database

    def all(self) -> list[StoredCorpus]:
        """The newest first."""
        with self.database.reading() as connection:
            rows = connection.execute("SELECT * FROM corpora ORDER BY rowid DESC").fetchall()
            return [self._stored(connection, row) for row in rows]

    def get(self, corpus: str) -> StoredCorpus | None:
        with self.database.reading() as connection:
            row = connection.execute("SELECT * FROM corpora WHERE id = ?", (corpus,)).fetchone()
            return self._stored(connection, row) if row else None

    def add(self, name: str, uploads: Sequence[CorpusFile], options: Mapping[str, Any]) -> StoredCorpus:
        corpus, files = new_id(), [(upload.role, *pack_file(upload.name, upload.data)) for upload in uploads]
        with self.database.writing() as connection:
            name = free_name(name, connection.execute("SELECT name FROM corpora"))
            row = corpus, name, json.dumps(options), "{}", 0, new_id()
            connection.execute("INSERT INTO corpora VALUES (?, ?, ?, ?, ?, ?)", row)
            _insert(connection, corpus, files)
            return self._stored(connection, row)

    def change(
        self,
        stored: StoredCorpus,
        name: str | None = None,
        options: Mapping[str, Any] | None = None,
        targets: Mapping[str, Target] | None = None,
        add: Sequence[CorpusFile] = (),
        remove: Sequence[tuple[str, str]] = (),
    ) -> StoredCorpus:
        """Change what is given. `remove` holds roles and names. Refused if `stored` is out of date."""
        if not stored.owned:
            raise HermitError(f"“{stored.name}” is shared with you to look at. Only its owner can change it.")
        files = [(upload.role, *pack_file(upload.name, upload.data)) for upload in add]
        written = json.dumps(stored.options if options is None else options)
        forms = {word: asdict(target) for word, target in (stored.targets if targets is None else targets).items()}
        reading = new_id() if add or remove or json.loads(written) != stored.options else stored.reading
        with self.database.writing() as connection:
            others = connection.execute("SELECT name FROM corpora WHERE id != ?", (stored.id,))
            rows = connection.execute(
                "UPDATE corpora SET name = ?, options = ?, targets = ?, reading = ?, revision = revision + 1 "
                "WHERE id = ? AND revision = ? RETURNING *",
                (
                    free_name(name or stored.name, others),
                    written,
                    json.dumps(forms),
                    reading,
                    stored.id,
                    stored.revision,
                ),
            ).fetchall()
            if not rows:
                raise Conflict(stored.name)
            gone = [(stored.id, *file) for file in remove]
            connection.executemany("DELETE FROM files WHERE corpus = ? AND role = ? AND name = ?", gone)
            _insert(connection, stored.id, files)
            return self._stored(connection, rows[0])

    def delete(self, corpus: str) -> None:
        """Delete a corpus with its runs, inventories and splits."""
        with self.database.writing() as connection:
            connection.execute("DELETE FROM corpora WHERE id = ?", (corpus,))
            for table in ("runs", "inventories", "attachments"):
                connection.execute(f"DELETE FROM {table} WHERE corpus = ?", (corpus,))

    def _stored(self, connection: sqlite3.Connection, row: tuple[Any, ...]) -> StoredCorpus:
        corpus, name, options, targets, revision, reading = row
        files = connection.execute("SELECT role, name, size FROM files WHERE corpus = ? ORDER BY rowid", (corpus,))
        with self.database.decoding():
            forms = {word: target_of(target) for word, target in json.loads(targets).items()}
            options = dict(json.loads(options))
        listed = tuple(map(StoredFile._make, files))
        return StoredCorpus(corpus, name, options, forms, listed, revision, reading, self.database)


def _insert(connection: sqlite3.Connection, corpus: str, files: Sequence[tuple[Any, ...]]) -> None:
    connection.executemany("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?)", [(corpus, *file) for file in files])
