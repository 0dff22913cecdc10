"""Where Hermit keeps things on disk."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parents[1]


def cache_folder() -> Path:
    """What can be computed or downloaded again."""
    return Path(os.environ.get("HERMIT_CACHE_DIR") or platformdirs.user_cache_dir("hermit"))


def data_folder() -> Path:
    """What users have saved."""
    return Path(os.environ.get("HERMIT_DATA_DIR") or platformdirs.user_data_dir("hermit"))


def app_folder() -> Path:
    """The folder of `app.py`, `pages/` and `sample_data/`: inside an installed package, beside it in a checkout."""
    installed = _PACKAGE / "_app"
    return installed if installed.is_dir() else _PACKAGE.parent
