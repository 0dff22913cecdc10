"""A frequent word under a costly method: its sample is shown at once, while one thread labels the rest for everyone."""

import os
import threading
import time
from contextlib import suppress
from secrets import token_hex

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import using_jobs
from hermit_core.senses.induction import fit_word
from hermit_core.ui.cache import CacheKey, cached, is_cached
from hermit_core.ui.progress import progress_html
from hermit_core.ui.run import Run
from hermit_core.ui.text import message

_PATIENCE = 15
"""The seconds without a sign from any page after which nobody is taken to be waiting."""


class _Abandoned(Exception):
    """What was read so far is in the method's cache, so that a later job goes on from there."""


class Labelling:
    """The fit of one run on all its contexts, on its way into the cache."""

    def __init__(self, run: Run) -> None:
        self.key, self.done, self.total = run.key("fit"), 0, len(run.contexts)
        self.failure: str | None = None
        self.thread = threading.Thread(target=self._work, args=(run,), name="labelling", daemon=True)

    def _work(self, run: Run) -> None:
        try:
            # One core is left to the pages.
            with suppress(_Abandoned), using_jobs(max(1, (os.cpu_count() or 1) - 1)):
                cached(self.key, lambda: fit_word(run.evidence, run.params, self._report))
        except HermitError as error:
            self.failure = str(error)
        except Exception:
            self.failure = "An unexpected error stopped the work."
            raise

    def _report(self, task: str, done: int, total: int) -> None:
        self.done = done
        with _lock:
            if not any(job is self and time.monotonic() - seen < _PATIENCE for job, seen in _waiting.values()):
                raise _Abandoned


_lock = threading.Lock()
_waiting: dict[str, tuple[Labelling, float]] = {}
"""For each visitor the one job that they wait for, and when they were last seen."""


def at_once(run: Run) -> Run:
    """The run, or its sample for as long as its other contexts are still to be labelled."""
    with suppress(HermitError):  # The page itself says what is wrong.
        if (sample := run.on_sample()).sampled and not is_cached(run.key("fit")):
            return sample
    return run


def label_the_rest(run: Run) -> None:
    """If the run is on a sample, say so, set the work going, and redraw the page when it is done."""
    if run.sampled:
        _watch(wait_for(run.whole, _visitor()), len(run.contexts))


def wait_for(run: Run, visitor: str) -> Labelling:
    """The job for this run, which is started unless somebody else is waiting for it already."""
    key: CacheKey = run.key("fit")
    new = Labelling(run)
    with _lock:
        for gone in [name for name, (job, _) in _waiting.items() if not job.thread.is_alive()]:
            del _waiting[gone]
        job = next((job for job, _ in _waiting.values() if job.key == key), new)
        _waiting[visitor] = job, time.monotonic()
        if job is new:
            job.thread.start()
    return job


@st.fragment(run_every=1)
def _watch(job: Labelling, sample: int) -> None:
    visitor = _visitor()
    if job.failure:
        cause = f"Only a sample of {sample:,} is shown. The other contexts could not be labelled. {job.failure}"
        message(cause, "error")
    elif job.thread.is_alive():
        with _lock:
            _waiting[visitor] = job, time.monotonic()
        text = f"Showing a sample of {sample:,}. Labelling all {job.total:,} contexts"
        st.html(progress_html(text, job.done, job.total))
    else:
        st.rerun()


def _visitor() -> str:
    return str(st.session_state.setdefault("visit", token_hex(8)))
