"""A process that edits a workspace is killed, or runs out of disk."""

import os
import random
import subprocess
import sys
import time

import pytest

from hermit_core.inventory import corrections as fix

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")]

# Each edit adds a note, whose number is printed once it is saved.
EDITOR = """
import os, resource, sys
from pathlib import Path
from hermit_core.base.errors import HermitError
from hermit_core.inventory.corrections import annotate
from hermit_core.inventory.workspace.store import Store

inventories = Store(Path(sys.argv[1])).workspace().inventories
(saved,) = inventories.all()
inventory = saved.read()
if sys.argv[2:]:
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
try:
    for number in range(saved.revision + 1, 10_000):
        inventory = annotate(inventory, [number % 10], f"{number} {os.urandom(900).hex()}")
        saved = inventories.save(saved, str(number), inventory)
        print(number, flush=True)
except HermitError as error:
    print(error)
"""


@pytest.fixture
def editor(store, space, overlay):
    space.inventories.create("samples", "bank", overlay.inventory, "0", fix.star(overlay.inventory, [0]))
    return [sys.executable, "-c", EDITOR, store.folder]


def last_edit(space):
    with space.database.reading() as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    (saved,) = space.inventories.all()
    numbers = sorted(int(note.split()[0]) for note in saved.read().notes.values())
    assert numbers == list(range(max(1, saved.revision - 9), saved.revision + 1))
    return saved.revision


def test_twenty_kills_lose_no_edit_that_was_reported_as_saved(editor, space):
    chance = random.Random(0)
    for _ in range(20):
        with subprocess.Popen(editor, stdout=subprocess.PIPE) as process:
            first = process.stdout.readline()
            time.sleep(chance.uniform(0, 0.1))
            process.kill()
            reported = int((first + process.stdout.read()).split()[-1])
        assert last_edit(space) in (reported, reported + 1)


def test_a_full_disk_gives_a_message_and_harms_nothing(editor, space):
    limit = str(space.database.size + 50_000)
    *saved, complaint = subprocess.run([*editor, limit], capture_output=True, text=True, check=True).stdout.splitlines()
    assert "disk is full" in complaint and "all that was saved before is safe" in complaint
    assert last_edit(space) == int(saved[-1])
    assert space.corpora.add("There is room again", [], {})
