"""Compiled loops. Importing numba takes longer than most commands, so it waits for the first call."""

import functools
import os
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

from hermit_core.folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# An installed package's own folder may be read-only.
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder() / "numba"))
_compiling = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile with numba, cached on disk and without the interpreter lock. A kernel cannot call another."""
    compiled: Any = None

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            with _compiling:
                import numba

                compiled = compiled or numba.njit(function, cache=True, nogil=True, error_model="numpy")
        return compiled(*arguments)

    return cast(Function, call)
