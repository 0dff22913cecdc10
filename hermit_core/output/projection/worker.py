"""UMAP in a process of its own, one fit at a time. Its start takes seconds, and a minute or two the first time ever."""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from scipy import sparse

from hermit_core.base.columns import Array
from hermit_core.output.projection.layout import umap_layout
from hermit_core.senses.vectors.matrix import Vectors

_HEAD_START = 5.0
"""Seconds for which the first page has the processors to itself, unless it needs UMAP."""
_FORGOTTEN_AFTER = 10.0
"""Seconds after which a job that nobody has asked about is dropped."""
_PATIENCE, _ROWS_A_SECOND = 0.6, 4000
"""A page waits this many seconds for UMAP, and one more for so many rows."""
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")


@dataclass(eq=False)
class Job:
    vectors: Vectors | None
    """None once the work is over."""
    points: Array | None = None
    """None until then, and afterwards too if UMAP failed."""
    done: threading.Event = field(default_factory=threading.Event)
    asked: float = 0.0

    @property
    def size(self) -> int:
        return len(self.vectors or ())

    def finish(self, points: Array | None) -> None:
        self.points, self.vectors = points, None
        self.done.set()


class Worker:
    """Does the smallest waiting job first, and drops those that nobody asks about any more."""

    def __init__(self) -> None:
        self.warm = False
        self._waiting: dict[Job, Vectors] = {}
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._current: Job | None = None

    def start(self) -> None:
        with self._changed:
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="umap", daemon=True)
                self._thread.start()

    def ask(self, job: Job, wait: bool = False) -> bool:
        """Queue the `job`, and say whether it is over. With `wait`, wait for one that is a moment from done."""
        self.start()
        with self._changed:
            job.asked = time.monotonic()
            if job.vectors is not None and job is not self._current:
                self._waiting[job] = job.vectors
                self._changed.notify()
            ahead = {job, self._current, *(other for other in self._waiting if other.size <= job.size)}
            rows = sum(other.size for other in ahead if other)
        if wait and self.warm and rows <= _ROWS_A_SECOND:
            job.done.wait(_PATIENCE + job.size / _ROWS_A_SECOND)
        return job.done.is_set()

    def _next(self) -> tuple[Job, Vectors]:
        with self._changed:
            while True:
                recently = time.monotonic() - _FORGOTTEN_AFTER
                self._waiting = {job: vectors for job, vectors in self._waiting.items() if job.asked > recently}
                if self._waiting:
                    self._current = min(self._waiting, key=lambda job: job.size)
                    return self._current, self._waiting.pop(self._current)
                self._changed.wait()

    def _work(self) -> None:
        delay: float | None = _HEAD_START
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting, delay)
            # When the child dies a job fails with it, or one that can never start would be started for ever.
            failed = self._feed_child() or self._next()[0]
            failed.finish(None)
            delay = None

    def _feed_child(self) -> Job | None:
        """Start a child process, and hand it jobs until it dies. Gives the job that it died on, if any."""
        # Not multiprocessing: its child would run the app's script again.
        command, pipe, job = [sys.executable, "-m", __name__], subprocess.PIPE, None
        folder, environment = Path(__file__).parents[3], os.environ | _ONE_THREAD
        with (
            suppress(EOFError, OSError, pickle.UnpicklingError),
            subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=folder, env=environment) as child,
        ):
            assert child.stdin and child.stdout
            atexit.register(child.kill)
            self.warm = pickle.load(child.stdout)
            while True:
                job, vectors = self._next()
                pickle.dump(vectors, child.stdin)
                child.stdin.flush()
                job.finish(pickle.load(child.stdout))
        self.warm = False
        return job


def _answer_requests() -> None:
    """The child: it compiles UMAP, says that it is ready, and then gives the points for each matrix it is sent."""
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for size in (50, 2000):  # UMAP compiles other kernels for larger inputs.
        umap_layout(Vectors.of_sparse(sparse.random_array((size, 40), density=0.3, format="csr")))
    with suppress(EOFError, BrokenPipeError):  # The parent has ended.
        pickle.dump(True, answers)
        while True:
            answers.flush()
            pickle.dump(umap_layout(pickle.load(requests)), answers)


WORKER = Worker()

if __name__ == "__main__":
    _answer_requests()
