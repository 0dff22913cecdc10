"""Uploads that are no part of a corpus: the splits for scoring one, and tables of counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hermit_core.inventory.workspace.database import Database
from hermit_core.inventory.workspace.names import new_id
from hermit_core.inventory.workspace.packing import pack_file, unpack_file

SPLITS, COUNTS = "splits", "counts"


@dataclass(frozen=True)
class Attachment:
    """The files of one upload."""

    id: str
    kind: str
    corpus: str
    """Empty for one that goes with any."""
    names: tuple[str, ...]
    database: Database = field(repr=False, compare=False)

    def uploads(self) -> list[tuple[str, bytes]]:
        query = "SELECT name, size, checksum, data FROM attachments WHERE id = ? ORDER BY rowid"
        with self.database.reading() as connection:
            rows = connection.execute(query, (self.id,)).fetchall()
        return [(name, unpack_file(self.database, *packed)) for name, *packed in rows]


@dataclass(frozen=True)
class Attachments:
    database: Database

    def all(self) -> list[Attachment]:
        """The oldest first."""
        names: dict[tuple[str, str, str], list[str]] = {}
        with self.database.reading() as connection:
            for attachment, kind, corpus, name in connection.execute(
                "SELECT id, kind, corpus, name FROM attachments ORDER BY rowid"
            ):
                names.setdefault((attachment, kind, corpus), []).append(name)
        return [Attachment(*about, tuple(files), self.database) for about, files in names.items()]

    def newest(self, kind: str, corpus: str = "") -> Attachment | None:
        """The one in use. Those before it stay until they are deleted."""
        return next((each for each in reversed(self.all()) if (each.kind, each.corpus) == (kind, corpus)), None)

    def add(self, kind: str, corpus: str, uploads: Sequence[tuple[str, bytes]]) -> None:
        attachment = new_id()
        rows = [(kind, corpus, attachment, *pack_file(name, data)) for name, data in uploads]
        with self.database.writing() as connection:
            connection.executemany("INSERT INTO attachments VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def delete(self, attachment: str) -> None:
        with self.database.writing() as connection:
            connection.execute("DELETE FROM attachments WHERE id = ?", (attachment,))
