import pytest

from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import silent
from hermit_core.senses.vectors.contextual.model_folder import find_model


@pytest.fixture(scope="session")
def model():
    """The smallest real masked language model that tells senses apart. It is downloaded once."""
    name = "distilbert/distilbert-base-uncased"
    try:
        find_model(name, silent)
    except HermitError as error:
        pytest.skip(str(error))
    return name


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HERMIT_CACHE_DIR", str(tmp_path))
    return tmp_path
