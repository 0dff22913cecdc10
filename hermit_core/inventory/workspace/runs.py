"""Pinned runs: the settings and the answers of each, to compare later."""

import json
import zlib
from dataclasses import dataclass, field
from functools import cached_property

from hermit_core.corpus.key import Key
from hermit_core.inventory.records import params_of, params_record
from hermit_core.inventory.workspace.database import Database
from hermit_core.inventory.workspace.names import free_name, new_id
from hermit_core.senses.params import Params


@dataclass(frozen=True)
class PinnedRun:
    id: str
    name: str
    corpus: str
    params: Params | None
    """None for another system's key."""
    packed: bytes = field(repr=False, compare=False)
    database: Database = field(repr=False, compare=False)

    @cached_property
    def key(self) -> Key:
        with self.database.decoding():
            return Key(dict(json.loads(zlib.decompress(self.packed))))


@dataclass(frozen=True)
class Runs:
    database: Database

    def all(self, corpus: str | None = None) -> list[PinnedRun]:
        """Those on one corpus or on any, the oldest first."""
        with self.database.reading() as connection:
            query = "SELECT * FROM runs WHERE corpus = coalesce(?, corpus) ORDER BY rowid"
            rows = connection.execute(query, (corpus,)).fetchall()
        with self.database.decoding():
            return [
                PinnedRun(run, name, source, params_of(json.loads(params)) if params else None, packed, self.database)
                for run, name, source, params, packed in rows
            ]

    def pin(self, name: str, corpus: str, params: Params | None, key: Key) -> PinnedRun:
        run, packed = new_id(), zlib.compress(json.dumps(key.answers, default=dict).encode())
        with self.database.writing() as connection:
            name = free_name(name, connection.execute("SELECT name FROM runs WHERE corpus = ?", (corpus,)))
            settings = json.dumps(params_record(params)) if params else ""
            connection.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?)", (run, name, corpus, settings, packed))
        return PinnedRun(run, name, corpus, params, packed, self.database)

    def delete(self, run: str) -> None:
        with self.database.writing() as connection:
            connection.execute("DELETE FROM runs WHERE id = ?", (run,))
