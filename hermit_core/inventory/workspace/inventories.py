"""Saved inventories. Each correction is a step, and undo and redo move along the steps."""

import sqlite3
from dataclasses import dataclass, field

from hermit_core.inventory.inventory import Draft, Inventory
from hermit_core.inventory.records import pack_draft, pack_inventory, unpack_draft, unpack_inventory
from hermit_core.inventory.workspace.database import Conflict, Database
from hermit_core.inventory.workspace.names import free_name, new_id

UNDO_STEPS = 200

_ENTRIES = """
    SELECT id, name, corpus, word, open, revision, inventories.position, step.draft,
        iif(before.position IS NULL, NULL, step.action), after.action
    FROM inventories
    JOIN steps AS step ON step.inventory = id AND step.position = inventories.position
    LEFT JOIN steps AS before ON before.inventory = id AND before.position = inventories.position - 1
    LEFT JOIN steps AS after ON after.inventory = id AND after.position = inventories.position + 1
"""


@dataclass(frozen=True)
class SavedInventory:
    """An inventory as it stood when it was looked up. Any later change makes this out of date."""

    database: Database = field(repr=False, compare=False)
    id: str
    name: str
    corpus: str
    word: str
    open: bool
    """Whether it is the one in use for its word."""
    revision: int
    position: int
    draft: str
    undoes: str | None
    redoes: str | None
    """What undo and redo would do, where they can."""

    def read_draft(self) -> Draft:
        packed = self._read("SELECT data FROM drafts WHERE inventory = ? AND id = ?", self.draft)
        with self.database.decoding():
            return unpack_draft(packed, self.draft)

    def read(self, draft: Draft | None = None) -> Inventory:
        """Giving the result of `read_draft`, which is large and seldom changes, saves reading it again."""
        packed = self._read("SELECT data FROM steps WHERE inventory = ? AND position = ?", self.position)
        draft = draft or self.read_draft()
        with self.database.decoding():
            return unpack_inventory(packed, draft)

    def _read(self, query: str, which: str | int) -> bytes:
        with self.database.reading() as connection:
            _require_current(connection, self)
            row = connection.execute(query, (self.id, which)).fetchone()
        if row is None:
            raise self.database.damaged()
        return bytes(row[0])


@dataclass(frozen=True)
class Inventories:
    database: Database

    def all(self) -> list[SavedInventory]:
        """The oldest first."""
        with self.database.reading() as connection:
            return self._select(connection, "ORDER BY inventories.rowid")

    def open_for(self, corpus: str, word: str) -> SavedInventory | None:
        with self.database.reading() as connection:
            return next(iter(self._select(connection, "WHERE open AND corpus = ? AND word = ?", corpus, word)), None)

    def create(self, corpus: str, word: str, frozen: Inventory, action: str, corrected: Inventory) -> SavedInventory:
        """Save a frozen run with its first correction. Refused if another tab has just begun on the same word."""
        inventory = new_id()
        with self.database.writing() as connection:
            for other in self._select(connection, "WHERE open AND corpus = ? AND word = ?", corpus, word):
                raise Conflict(other.name)
            name = free_name(word, connection.execute("SELECT name FROM inventories"))
            connection.execute("INSERT INTO inventories VALUES (?, ?, ?, ?, 1, 1, 0)", (inventory, name, corpus, word))
            _insert_step(connection, inventory, 0, "", frozen)
            _insert_step(connection, inventory, 1, action, corrected)
            return self._select(connection, "WHERE id = ?", inventory)[0]

    def save(self, saved: SavedInventory, action: str, corrected: Inventory) -> SavedInventory:
        """Add a step, in the place of any that were undone."""
        position = saved.position + 1
        with self.database.writing() as connection:
            _require_current(connection, saved)
            span = saved.id, position - UNDO_STEPS, saved.position
            connection.execute("DELETE FROM steps WHERE inventory = ? AND position NOT BETWEEN ? AND ?", span)
            _insert_step(connection, saved.id, position, action, corrected)
            connection.execute(
                "DELETE FROM drafts WHERE inventory = :id "
                "AND id NOT IN (SELECT draft FROM steps WHERE inventory = :id)",
                {"id": saved.id},
            )
            return self._move(connection, saved, position)

    def undo(self, saved: SavedInventory) -> SavedInventory:
        return self._step(saved, -1) if saved.undoes else saved

    def redo(self, saved: SavedInventory) -> SavedInventory:
        return self._step(saved, 1) if saved.redoes else saved

    def rename(self, saved: SavedInventory, name: str) -> None:
        with self.database.writing() as connection:
            name = free_name(name, connection.execute("SELECT name FROM inventories WHERE id != ?", (saved.id,)))
            update = "UPDATE inventories SET name = ? WHERE id = ? AND name = ?"
            if not connection.execute(update, (name, saved.id, saved.name)).rowcount:
                raise Conflict(saved.name)

    def set_open(self, saved: SavedInventory, is_open: bool) -> None:
        """Take an inventory up in the place of the word's open one, or put it aside so that another can be begun."""
        with self.database.writing() as connection:
            values = saved.id, is_open, saved.corpus, saved.word
            connection.execute("UPDATE inventories SET open = (id = ? AND ?) WHERE corpus = ? AND word = ?", values)

    def delete(self, saved: SavedInventory) -> None:
        with self.database.writing() as connection:
            _require_current(connection, saved)
            connection.execute("DELETE FROM inventories WHERE id = ?", (saved.id,))

    def _step(self, saved: SavedInventory, by: int) -> SavedInventory:
        with self.database.writing() as connection:
            _require_current(connection, saved)
            return self._move(connection, saved, saved.position + by)

    def _move(self, connection: sqlite3.Connection, saved: SavedInventory, position: int) -> SavedInventory:
        update = "UPDATE inventories SET position = ?, revision = revision + 1 WHERE id = ?"
        connection.execute(update, (position, saved.id))
        return self._select(connection, "WHERE id = ?", saved.id)[0]

    def _select(self, connection: sqlite3.Connection, clause: str, *values: str) -> list[SavedInventory]:
        return [SavedInventory(self.database, *row) for row in connection.execute(_ENTRIES + clause, values)]


def _require_current(connection: sqlite3.Connection, saved: SavedInventory) -> None:
    if connection.execute("SELECT revision FROM inventories WHERE id = ?", (saved.id,)).fetchone() != (saved.revision,):
        raise Conflict(saved.name)


def _insert_step(connection: sqlite3.Connection, saved: str, position: int, action: str, inventory: Inventory) -> None:
    draft = saved, inventory.draft.id
    if not connection.execute("SELECT 1 FROM drafts WHERE inventory = ? AND id = ?", draft).fetchone():
        connection.execute("INSERT INTO drafts VALUES (?, ?, ?)", (*draft, pack_draft(inventory.draft)))
    step = saved, position, action, inventory.draft.id, pack_inventory(inventory)
    connection.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", step)
