import pytest

from hermit_core.inventory.workspace.store import Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "workspaces")


@pytest.fixture
def space(store):
    return store.workspace()
