import pytest

from hermit_core import induce
from hermit_core.describe import describe
from hermit_core.folders import app_folder
from hermit_core.inventory.inventory import Inventory
from hermit_core.inventory.view import View
from hermit_core.workspace.store import Store


@pytest.fixture(scope="session")
def bank_file():
    return app_folder() / "sample_data" / "words" / "bank.csv"


@pytest.fixture(scope="session")
def freeze(bank_file):
    def frozen(corpus=bank_file, **settings):
        senses = induce(corpus, "bank", **settings)["bank"]
        return View.of(Inventory.freeze(senses, [sense.name for sense in describe(senses)]), senses.contexts)

    return frozen


@pytest.fixture(scope="session")
def view(freeze):
    """The sample word in four senses."""
    return freeze(threshold=1, max_senses=4)


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "workspaces")


@pytest.fixture
def space(store):
    return store.workspace()
