"""A workspace as one file, to take to another machine."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hermit_core.base.errors import HermitError
from hermit_core.inventory.records import unpack_draft, unpack_inventory
from hermit_core.inventory.workspace import Workspace
from hermit_core.inventory.workspace.database import SCHEMAS, Database, Unreadable
from hermit_core.inventory.workspace.names import free_name, new_id
from hermit_core.senses.methods import SETTINGS
from hermit_core.senses.params import Params

_LOOSE_ENDS = """
    SELECT id FROM inventories WHERE (id, position) NOT IN (SELECT inventory, position FROM steps)
    UNION SELECT inventory FROM steps WHERE (inventory, draft) NOT IN (SELECT inventory, id FROM drafts)
"""


def export_workspace(workspace: Workspace) -> bytes:
    """The database as it stands. It holds nothing of the visitor's key, nor of what is shared."""
    try:
        with workspace.database.reading() as connection:
            return connection.serialize()
    except Unreadable:
        # A newer Hermit, or a tool for repairs, may still make something of it.
        return workspace.database.path.read_bytes()


def import_workspace(workspace: Workspace, name: str, data: bytes, allow_language_models: bool = True) -> None:
    """Add all that an exported file holds, or nothing. What was there before stays as it is.

    Without `allow_language_models`, a file whose settings name a language model or its folder is refused.
    """
    with _opened(name, data) as source:
        _check(source, allow_language_models)
        with source.database.reading() as old, workspace.database.writing() as new:
            _copy(old, new)


@contextmanager
def _opened(name: str, data: bytes) -> Iterator[Workspace]:
    try:
        with TemporaryDirectory() as folder:
            database = Database(Path(folder, "upload"), title=name)
            database.path.write_bytes(data)
            yield Workspace(database)
    except OSError as error:
        raise HermitError(f"{name} cannot be opened: {error.strerror}. Nothing was changed.") from error


def _check(source: Workspace, allow_language_models: bool) -> None:
    with source.database.reading() as connection:
        schema = connection.execute("SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY rowid").fetchall()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        sound = (
            source.database.size > 1
            and [sql.split() for (sql,) in schema] == [sql.split() for sql in SCHEMAS[version]]
            and connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            and not connection.execute("PRAGMA foreign_key_check").fetchone()
            and not connection.execute(_LOOSE_ENDS).fetchone()
        )
        if not sound:
            raise source.database.damaged()
        with source.database.decoding():
            settings = list(_read_steps(connection))
    for corpus in source.corpora.all():
        for role in {file.role for file in corpus.files}:
            corpus.uploads(role)
    for attachment in source.attachments.all():
        attachment.uploads()
    settings += [run.params for run in source.runs.all() if run.key is not None and run.params]
    if not allow_language_models and any(SETTINGS[name].owner_only for params in settings for name in params.changes):
        raise HermitError(f"{source.database.title} names a language model, which a visitor to this server cannot do.")


def _read_steps(connection: sqlite3.Connection) -> Iterator[Params]:
    """Read every step of every inventory, and give the settings of their drafts."""
    for inventory, name, packed in connection.execute("SELECT * FROM drafts"):
        draft = unpack_draft(packed, name)
        for (step,) in connection.execute(
            "SELECT data FROM steps WHERE inventory = ? AND draft = ?", (inventory, name)
        ):
            unpack_inventory(step, draft)
        yield draft.tagger.params


def _copy(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Everything gets a new id: a file may be opened twice, or by a whole class on one server."""

    def insert(table: str, *row: object) -> None:
        new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    corpora: dict[str, str] = {}
    for corpus, name, options, targets, *_ in old.execute("SELECT * FROM corpora ORDER BY rowid"):
        corpora[corpus] = new_id()
        name = free_name(name, new.execute("SELECT name FROM corpora"))
        insert("corpora", corpora[corpus], name, options, targets, 0, new_id())
    for corpus, *file in old.execute("SELECT * FROM files ORDER BY rowid"):
        insert("files", corpora[corpus], *file)
    for _, name, corpus, *run in old.execute("SELECT * FROM runs ORDER BY rowid"):
        corpus = corpora.get(corpus, corpus)
        name = free_name(name, new.execute("SELECT name FROM runs WHERE corpus = ?", (corpus,)))
        insert("runs", new_id(), name, corpus, *run)
    copies: dict[str, str] = {}
    for kind, corpus, attachment, *file in old.execute("SELECT * FROM attachments ORDER BY rowid"):
        insert("attachments", kind, corpora.get(corpus, corpus), copies.setdefault(attachment, new_id()), *file)
    for inventory, name, corpus, word, is_open, position, _ in old.execute("SELECT * FROM inventories ORDER BY rowid"):
        copy, corpus = new_id(), corpora.get(corpus, corpus)
        rival = new.execute("SELECT 1 FROM inventories WHERE open AND corpus = ? AND word = ?", (corpus, word))
        is_open = is_open and not rival.fetchone()
        name = free_name(name, new.execute("SELECT name FROM inventories"))
        insert("inventories", copy, name, corpus, word, is_open, position, 0)
        for table in ("drafts", "steps"):
            for _, *row in old.execute(f"SELECT * FROM {table} WHERE inventory = ?", (inventory,)):
                insert(table, copy, *row)
