"""Work on several threads, in order, and reports of how far it has come."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from hermit_core.base.errors import HermitError

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much is done, and of how much. It may raise, to abandon the work."""


def silent(task: str, done: int, total: int) -> None:
    """The progress report that nobody reads."""


_usual_jobs: ContextVar[int | None] = ContextVar("jobs", default=None)


@contextmanager
def using_jobs(jobs: int | None) -> Iterator[None]:
    """Within it, an `ordered_map` on this thread that names no number of threads has `jobs` of them."""
    token = _usual_jobs.set(jobs)
    try:
        yield
    finally:
        _usual_jobs.reset(token)


def ordered_map(function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None = None) -> Iterator[Result]:
    """Like `map` on `jobs` threads (default: one a core). It reads only a little ahead, so a stream stays a stream."""
    if jobs is None:
        jobs = _usual_jobs.get()
    if jobs is None:
        jobs = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if jobs < 1:
        raise HermitError(f"jobs must be 1 or more, not {jobs}.")
    if jobs == 1:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(jobs)
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
