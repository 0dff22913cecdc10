"""Results to standard output, notes and progress to standard error, and users' text as text in both."""

import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

from hermit_core.base.parallel import Progress

# Control characters, and the marks that would reverse the rest of a line.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PATIENCE = 1.0


def printable(text: str) -> str:
    """The text with whatever a terminal would obey spelt out, such as `\\x1b`."""
    return _CONTROL.sub(lambda control: control[0].encode("unicode_escape").decode(), text)


def say(text: str = "") -> None:
    _write(text, sys.stdout)


def note(text: str) -> None:
    _write(text, sys.stderr)


def _write(text: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    stream.write(printable(text).encode(encoding, "backslashreplace").decode(encoding) + "\n")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears on a terminal once the work has lasted a second."""
    started = time.monotonic()
    bars: list[Any] = []
    drawing = threading.Lock()

    def report(task: str, done: int, total: int) -> None:
        with drawing:
            draw(task, done, total)

    def draw(task: str, done: int, total: int) -> None:
        if not bars:
            if time.monotonic() - started < _PATIENCE or not sys.stderr.isatty():
                return
            from rich import console, progress

            columns = progress.Progress.get_default_columns()[1:]
            title = progress.TextColumn("{task.description}", markup=False)
            bars.append(
                progress.Progress(
                    title, *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False
                )
            )
            stack.enter_context(bars[0]).add_task("")
        bars[0].update(0, description=printable(task), completed=done, total=total or None)

    with ExitStack() as stack:
        yield report
