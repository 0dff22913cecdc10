import os
import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from joblib import Parallel, delayed

from hermit_core.base.disk_cache import DiskCache

CACHE = DiskCache("test", "model 1")


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.setenv("HERMIT_CACHE_DIR", str(tmp_path))
    return tmp_path / "test" / "cache.db"


def test_values_come_back_to_the_same_edition_and_no_text_is_kept(database):
    values = {"a confidential text": b"\0\1", "": b"", "\ud800": os.urandom(100_000)}
    CACHE.remember(values)
    assert CACHE.recall([*values, "another"]) == values
    assert DiskCache("test", "model 2").recall(values) == {}
    assert all(b"confidential" not in path.read_bytes() for path in database.parent.iterdir())


def test_what_was_unused_for_longest_is_dropped(database):
    cache = DiskCache("test", "", size_limit=1 << 20)
    cache.remember({"favourite": b"1", "forgotten": b"2"})
    for batch in range(10):
        assert cache.recall(["favourite"]) == {"favourite": b"1"}
        cache.remember({f"{batch} {number}": bytes(3000) for number in range(100)})
    assert cache.recall(["forgotten", "0 0", "9 99"]).keys() == {"9 99"}
    assert database.stat().st_size < 1.5 * cache.size_limit


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 100, lambda data: data[: len(data) // 2]])
def test_a_damaged_cache_is_rebuilt(database, damage):
    CACHE.remember({str(number): bytes(100) for number in range(1000)})
    database.write_bytes(damage(database.read_bytes()))
    assert CACHE.recall(["1"]) == {}
    CACHE.remember({"1": b"one"})
    assert CACHE.recall(["1"]) == {"1": b"one"}


def test_a_changed_value_is_a_miss(database):
    CACHE.remember({"a": b"the right value", "b": b"another"})
    database.write_bytes(database.read_bytes().replace(b"right", b"wrong"))
    assert CACHE.recall("ab") == {"b": b"another"}


def test_nothing_is_unpickled(database, monkeypatch):
    CACHE.remember({"a": b"value"})
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE Cache SET mode = 4, value = ?", (pickle.dumps(b"value"),))
    loaded = []
    monkeypatch.setattr(pickle, "load", loaded.append)
    assert CACHE.recall("a") == {}
    assert not loaded


def test_a_cache_that_cannot_be_written_is_bypassed(database):
    database.parent.write_text("a file where the folder should be")
    CACHE.remember({"a": b"value"})
    assert CACHE.recall("a") == {}


def test_threads_and_processes_share_it(tmp_path):
    batches = [{f"{batch} {number}": bytes([batch]) for number in range(200)} for batch in range(8)]

    def fill(batch):
        os.environ["HERMIT_CACHE_DIR"] = str(tmp_path)
        CACHE.remember(batch)

    with ThreadPoolExecutor(4) as pool:
        pool.map(fill, batches[:4])
        Parallel(2)(delayed(fill)(batch) for batch in batches[4:])
    assert all(CACHE.recall(batch) == batch for batch in batches)
