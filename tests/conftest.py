import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from hermit_core.base.folders import cache_folder

ROOT = Path(__file__).parent.parent

# Compiled code is shared with the app, since UMAP's takes a minute to make. All else is kept apart from the user's.
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder() / "numba"))
os.environ["HERMIT_CACHE_DIR"] = str(ROOT / ".pytest_cache" / "hermit")
_workspaces = tempfile.TemporaryDirectory()
os.environ["HERMIT_DATA_DIR"] = _workspaces.name

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def shared_data():
    """Other people's corpora, which lie beside the checkout."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real corpora are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def samples():
    return ROOT / "sample_data" / "words"


@pytest.fixture
def hermit(capsys):
    """Run the command line. Gives its exit status, standard output and standard error."""
    from hermit_core.cli.main import main

    def run(*arguments):
        capsys.readouterr()
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def bank_file(samples):
    return samples / "bank.csv"


@pytest.fixture(scope="session")
def freeze(bank_file):
    from hermit_core import induce
    from hermit_core.inventory.inventory import Inventory
    from hermit_core.inventory.overlay import Overlay

    def frozen(corpus=bank_file, **settings):
        senses = induce(corpus, "bank", **settings)["bank"]
        return Overlay.of(Inventory.freeze(senses, senses.names), senses.contexts)

    return frozen


@pytest.fixture(scope="session")
def overlay(freeze):
    """The sample word in four senses."""
    return freeze(threshold=1, max_senses=4)
