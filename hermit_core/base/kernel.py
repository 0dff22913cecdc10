"""Compiled loops. Starting numba takes longer than most commands, so it starts late and does as little as it can."""

import functools
import os
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

from hermit_core.base.folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# An installed package's own folder may be read-only.
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder() / "numba"))
_starting = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile with numba, cached on disk and without the interpreter lock. A kernel cannot call another.

    Plain loops compile and load fastest: a call such as `np.searchsorted` or `.sum()` brings in much of numba.
    """
    compiled: Any = None

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            with _starting:
                compiled = compiled or _dispatcher(function)
        return compiled(*arguments)

    return cast(Function, call)


def _dispatcher(function: Callable[..., Any]) -> Any:
    import numba
    from numba.core.caching import FunctionCache
    from numba.core.runtime.nrt import rtsys

    class QuickCache(FunctionCache):
        """Before it loads machine code, numba's own cache imports the whole compiler, which only compiling needs.

        Skipping that takes `hermit induce` on one word from 0.65 s of processor time to 0.57 s. It leans on numba's
        internals, and is why `requirements.txt` bounds its version.
        """

        def load_overload(self, sig: Any, target_context: Any) -> Any:
            rtsys.initialize(target_context)
            with self._guard_against_spurious_io_errors():
                return self._load_overload(sig, target_context)

    dispatcher: Any = numba.njit(function, nogil=True, error_model="numpy")
    dispatcher._cache = QuickCache(function)
    return dispatcher
