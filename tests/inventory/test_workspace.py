import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from hermit_core import HermitError, read_corpus
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.key import Key
from hermit_core.corpus.text.targets import find_contexts
from hermit_core.inventory import corrections as fix
from hermit_core.inventory.overlay import Overlay
from hermit_core.inventory.workspace import inventories
from hermit_core.inventory.workspace.attachments import COUNTS, SPLITS
from hermit_core.inventory.workspace.corpora import CorpusFile
from hermit_core.inventory.workspace.database import Conflict
from hermit_core.inventory.workspace.exchange import export_workspace, import_workspace
from hermit_core.inventory.workspace.store import new_secret
from hermit_core.senses.params import Params

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.hermit-workspace"
KEY = Key.from_rows([("bank", "a b", "x"), ("bank", "2", {"x": 0.25, "y": 1.0})])


def begin(space, overlay, corpus="samples"):
    return space.inventories.create(
        corpus, "bank", overlay.inventory, "first", fix.rename(overlay.inventory, 0, "first")
    )


def renamed(space, saved, name):
    return space.inventories.save(saved, name, fix.rename(saved.read(), 0, name))


def test_looking_makes_no_file(space):
    assert space.corpora.all() == space.runs.all() == space.inventories.all() == []
    assert not space.database.path.parent.exists()


def test_a_corpus_comes_back_as_it_was_uploaded(store, space):
    uploads = [CorpusFile("a.txt", b"\xff\x00bank"), CorpusFile("empty", b""), CorpusFile("g.key", b"k", "gold")]
    stored = space.corpora.add("Mine", uploads, {"language": "en"})
    named = space.corpora.change(stored, name="Ours", targets={"bank": Target("bank", ("bnk",), pos="n")})
    assert store.workspace().corpora.all() == [named]
    assert named.uploads() == [("a.txt", b"\xff\x00bank"), ("empty", b"")]
    changed = space.corpora.change(named, add=[CorpusFile("b.txt", b"b")], remove=[("text", "empty")])
    assert [name for name, _ in changed.uploads()] == ["a.txt", "b.txt"]
    assert stored.reading == named.reading != changed.reading
    assert space.corpora.add("Ours", [], {}).name == "Ours (2)"


def test_deleting_a_corpus_takes_its_work_and_frees_its_room(space, overlay):
    stored = space.corpora.add("Mine", [CorpusFile("a", random.Random(0).randbytes(10**6))], {})
    begin(space, overlay, stored.id)
    space.runs.pin("gone", stored.id, None, KEY)
    space.runs.pin("stays", "samples", Params.of("hermit", window=3), KEY)
    space.corpora.delete(stored.id)
    (run,) = space.runs.all()
    assert (run.name, run.params, run.key) == ("stays", Params.of("hermit", window=3), KEY)
    assert not space.inventories.all() and space.database.size < 10**5
    assert b"Mine" not in export_workspace(space)


def test_undo_and_redo_are_saved_too(store, space, overlay):
    space.inventories.undo(renamed(space, begin(space, overlay), "second"))
    saved = store.workspace().inventories.open_for("samples", "bank")
    assert (saved.read().names[0], saved.undoes, saved.redoes) == ("first", "first", "second")
    start = space.inventories.undo(saved)
    assert (start.read().names, start.undoes) == (overlay.inventory.names, None)
    branch = renamed(space, space.inventories.redo(start), "third")
    assert (branch.read().names[0], branch.redoes) == ("third", None)


def test_only_the_oldest_undo_steps_are_forgotten(space, overlay, monkeypatch):
    monkeypatch.setattr(inventories, "UNDO_STEPS", 3)
    saved = begin(space, overlay)
    for number in range(6):
        saved = renamed(space, saved, f"name {number}")
    for _ in range(9):
        saved = space.inventories.undo(saved)
    assert saved.read().names[0] == "name 2"


def test_a_word_can_have_several_inventories(space, overlay):
    first = begin(space, overlay)
    space.inventories.set_open(first, False)
    assert space.inventories.open_for("samples", "bank") is None
    assert begin(space, overlay).name == "bank (2)"
    space.inventories.set_open(first, True)
    assert [saved.open for saved in space.inventories.all()] == [True, False]


def test_a_stale_tab_overwrites_nothing(space, overlay):
    stale, corpus = begin(space, overlay), space.corpora.add("Mine", [], {})
    inventory = stale.read()
    space.inventories.undo(renamed(space, stale, "other tab"))
    space.corpora.change(corpus, name="Other tab")
    space.inventories.rename(stale, "Other tab")
    before = space.database.path.read_bytes()
    for change in (
        lambda: space.inventories.save(stale, "late", inventory),
        lambda: space.inventories.undo(stale),
        lambda: space.inventories.delete(stale),
        lambda: space.inventories.rename(stale, "Late"),
        lambda: begin(space, overlay),
        lambda: space.corpora.change(corpus, options={"language": "de"}),
    ):
        with pytest.raises(Conflict, match="another tab"):
            change()
    assert space.database.path.read_bytes() == before


def test_of_simultaneous_edits_each_is_saved_or_refused(space, overlay):
    def edit(row):
        with suppress(Conflict):
            saved = space.inventories.open_for("samples", "bank")
            space.inventories.save(saved, "star", fix.star(saved.read(), [row]))
            return row

    begin(space, overlay)
    with ThreadPoolExecutor(4) as pool:
        accepted = [row for row in pool.map(edit, range(16)) if row is not None]
    assert accepted and space.inventories.all()[0].read().starred.nonzero()[0].tolist() == accepted


def test_a_corpus_is_private_until_it_is_shared(store):
    secret = new_secret()
    owner, other = store.workspace(secret), store.workspace(new_secret())
    stored = owner.corpora.add("Mine", [CorpusFile("a", b"text")], {})
    assert store.find_corpus(other, stored.id) is None
    store.share(stored, True)
    seen = store.find_corpus(other, stored.id)
    assert seen.uploads() == [("a", b"text")] and other.corpora.all() == []
    for change in (lambda: other.corpora.change(seen, name="Theirs"), lambda: store.share(seen, False)):
        with pytest.raises(HermitError, match="owner"):
            change()
    other.corpora.delete(stored.id)
    assert store.find_corpus(owner, stored.id) == stored
    assert secret not in owner.database.path.name and secret.encode() not in export_workspace(owner)
    store.share(stored, False)
    assert store.find_corpus(other, stored.id) is None
    store.share(stored, True)
    store.delete(owner)
    assert list(store.folder.iterdir()) == [other.database.path]


def test_the_stores_bound_refuses_and_drops_nothing(store, space, monkeypatch):
    monkeypatch.setenv("HERMIT_STORE_MB", "1")
    half, other = [CorpusFile("a", random.Random(0).randbytes(600_000))], store.workspace(new_secret())
    stored = space.corpora.add("First", half, {})
    for workspace in (space, other):
        with pytest.raises(HermitError, match="no room"):
            workspace.corpora.add("Second", half, {})
    assert space.corpora.all() == [stored]
    space.corpora.delete(stored.id)
    assert other.corpora.add("Second", half, {}).uploads()[0][1] == half[0].data


def test_format_1_opens_on_another_machine_and_exports_again(store, space, bank_file):
    import_workspace(store.workspace(secret := new_secret()), "old", FORMAT_1.read_bytes())
    import_workspace(space, "again", export_workspace(store.workspace(secret)))
    (corpus,), (run,), (saved,) = space.corpora.all(), space.runs.all(), space.inventories.all()
    assert corpus.id == run.corpus == saved.corpus != store.workspace(secret).corpora.all()[0].id
    assert (run.params.preset, len(run.key), saved.redoes) == ("weighted", 40, "marked 1 context as noise")
    overlay = Overlay.of(saved.read(), find_contexts(read_corpus(corpus.uploads(), **corpus.options), "bank"))
    assert overlay.inventory.names == ("finance", "river")
    assert [overlay.inventory.names[label] for label in overlay.labels] == overlay.contexts.gold.tolist()
    assert overlay.starred.nonzero()[0].tolist() == [0] and overlay.notes[1] == "A good one"


def test_format_1_is_read_as_it_lies_and_upgraded_whole_by_the_first_change(store, space):
    def tables():
        with closing(sqlite3.connect(space.database.path)) as connection:
            names = ("corpora", "files", "runs", "inventories", "drafts", "steps")
            rows = [connection.execute(f"SELECT * FROM {name}").fetchall() for name in names]
            return connection.execute("PRAGMA user_version").fetchone()[0], rows

    store.folder.mkdir()
    space.database.path.write_bytes(FORMAT_1.read_bytes())
    assert space.attachments.all() == [] and space.inventories.all()[0].read().names == ("finance", "river")
    assert space.database.path.read_bytes() == FORMAT_1.read_bytes()
    version, rows = tables()
    space.attachments.add(COUNTS, "", [("counts.csv", b"word,feature,count")])
    assert (version, tables()) == (1, (2, rows))
    import_workspace(store.workspace(new_secret()), "upgraded", export_workspace(space))


def test_attachments_travel_and_leave_with_their_corpus(store, space):
    corpus = space.corpora.add("mine", [CorpusFile("a.txt", b"a bank")], {})
    for files in ([("old.zip", b"old")], [("mapping.1.key", b"m"), ("test.1.key", b"t")]):
        space.attachments.add(SPLITS, corpus.id, files)
    other = store.workspace(new_secret())
    import_workspace(other, "file", export_workspace(space))
    (copy,) = other.corpora.all()
    assert other.attachments.newest(SPLITS, copy.id).uploads() == files
    other.corpora.delete(copy.id)
    assert (len(other.attachments.all()), len(space.attachments.all())) == (0, 2)


def test_opening_a_file_replaces_nothing(space, overlay):
    mine = begin(space, overlay)
    exported = export_workspace(space)
    renamed(space, mine, "later")
    import_workspace(space, "earlier", exported)
    assert [(saved.read().names[0], saved.open) for saved in space.inventories.all()] == [
        ("later", True),
        ("first", False),
    ]


def test_a_visitors_file_cannot_name_a_model(store, space):
    space.runs.pin("run", "samples", Params.of("contextual", model="some/folder"), KEY)
    with pytest.raises(HermitError, match="names a language model"):
        import_workspace(store.workspace(new_secret()), "file", export_workspace(space), allow_language_models=False)


def altered(statement):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.deserialize(FORMAT_1.read_bytes())
        connection.execute(statement)
        return connection.serialize()


UNREADABLE = {
    "newer": (lambda: altered("PRAGMA user_version = 3"), "format 3, from a newer Hermit"),
    "foreign": (lambda: altered("PRAGMA application_id = 7"), "not a Hermit workspace"),
    "text": (lambda: b"word,text\n" * 99, "not a Hermit workspace"),
    "cut short": (lambda: FORMAT_1.read_bytes()[:20_000], "damaged"),
}
UNSOUND = {
    "empty": (bytes, "damaged"),
    "file": (lambda: altered("UPDATE files SET checksum = 1"), "damaged"),
    "step": (lambda: altered("UPDATE steps SET data = x'00' WHERE position = 0"), "damaged"),
    "no step": (lambda: altered("UPDATE inventories SET position = 99"), "damaged"),
    "no draft": (lambda: altered("DELETE FROM drafts"), "damaged"),
    "run": (lambda: altered("UPDATE runs SET answers = x'00'"), "damaged"),
    "table": (lambda: altered("DROP TABLE runs"), "damaged"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_a_damaged_or_newer_workspace_is_left_untouched(space, kind):
    make, complaint = UNREADABLE[kind]
    space.database.path.parent.mkdir()
    space.database.path.write_bytes(content := make())
    for use in (space.corpora.all, lambda: space.corpora.add("New", [], {})):
        with pytest.raises(HermitError, match=complaint):
            use()
    assert export_workspace(space) == space.database.path.read_bytes() == content


@pytest.mark.parametrize("kind", UNREADABLE | UNSOUND)
def test_a_damaged_or_newer_file_is_not_opened(space, kind):
    make, complaint = (UNREADABLE | UNSOUND)[kind]
    with pytest.raises(HermitError, match=f"^upload.*{complaint}"):
        import_workspace(space, "upload", make())
    assert not space.database.size
