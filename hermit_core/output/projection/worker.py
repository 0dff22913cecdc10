"""UMAP in a process of its own, one fit at a time. Its start takes seconds, and a minute or two the first time ever."""

import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from queue import SimpleQueue
from typing import IO

import numpy as np
from scipy import sparse

from hermit_core.base.columns import Array
from hermit_core.output.projection.layout import umap_layout
from hermit_core.senses.method import Vectors

_HEAD_START, _FORGOTTEN_AFTER = 5.0, 10.0
_PATIENCE, _ROWS_A_SECOND = 0.6, 4000
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")


@dataclass(eq=False)
class Job:
    vectors: "Vectors | None"
    """None once the work is over."""
    points: Array | None = None
    """None until then, and afterwards too if UMAP failed."""
    done: threading.Event = field(default_factory=threading.Event)
    asked: float = 0.0

    @property
    def size(self) -> int:
        vectors = self.vectors
        return 0 if vectors is None else int(vectors.shape[0])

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
        """Whether the job is over. It may `wait` a moment, if there is any hope that that will do."""
        self.start()
        with self._changed:
            job.asked = time.monotonic()
            if job.vectors is not None and job is not self._current:
                self._waiting[job] = job.vectors
                self._changed.notify()
            ahead = {job, self._current, *(other for other in self._waiting if other.size <= job.size)}
            rows = sum(other.size for other in ahead if other)
        hope = wait and self.warm and rows <= _ROWS_A_SECOND
        return job.done.wait(_PATIENCE + job.size / _ROWS_A_SECOND if hope else 0)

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
        # Unless it is needed, the child leaves the processors to the first page for a while.
        with self._changed:
            self._changed.wait_for(lambda: self._waiting, _HEAD_START)
        # Not multiprocessing: its child would run the app's script again.
        command = [sys.executable, "-m", __name__]
        while True:
            pipe, folder, job = subprocess.PIPE, Path(__file__).parents[3], None
            with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=folder, env=os.environ | _ONE_THREAD) as child:
                assert child.stdin and child.stdout
                try:
                    _receive(child.stdout)
                    self.warm = True
                    while True:
                        job, vectors = self._next()
                        sparse.save_npz(message := BytesIO(), vectors, compressed=False)
                        _send(child.stdin, message)
                        job.finish(np.load(_receive(child.stdout)))
                except (EOFError, OSError):
                    self.warm = False
                    child.kill()
            # Each death costs one job, so that a child which can never start is not started for ever.
            (job or self._next()[0]).finish(None)


def _send(pipe: IO[bytes], message: BytesIO) -> None:
    pipe.write(message.getbuffer().nbytes.to_bytes(8))
    pipe.write(message.getbuffer())
    pipe.flush()


def _receive(pipe: IO[bytes]) -> BytesIO:
    if not (length := pipe.read(8)):
        raise EOFError
    return BytesIO(pipe.read(int.from_bytes(length)))


def _answer_requests() -> None:
    requests, answers = SimpleQueue[BytesIO](), sys.stdout.buffer
    sys.stdout = sys.stderr

    def listen() -> None:
        """On a thread, so that the child ends with its parent even in the middle of compiling."""
        with suppress(EOFError):
            while True:
                requests.put(_receive(sys.stdin.buffer))
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for size in (50, 2000):  # UMAP compiles other kernels for larger inputs.
        umap_layout(sparse.random_array((size, 40), density=0.3, format="csr"))
    _send(answers, BytesIO())
    while True:
        np.save(message := BytesIO(), umap_layout(sparse.csr_array(sparse.load_npz(requests.get()))))
        _send(answers, message)


WORKER = Worker()

if __name__ == "__main__":
    try:
        _answer_requests()
    except Exception:
        traceback.print_exc()
    # An ordinary exit would wait for the listener's hold on standard input.
    os._exit(1)
