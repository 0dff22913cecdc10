"""Results to standard output, notes and progress to standard error, and users' text as text in both."""

import re
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any, TextIO

from rich.cells import cell_len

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


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column to the left, and the others to the right."""
    rows = [[printable(" ".join(cell.split())) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for width, cell in zip(widths, row, strict=True)]
        say("  ".join([row[0] + gaps[0], *(gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))]))


def _write(text: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    stream.write(printable(text).encode(encoding, "backslashreplace").decode(encoding) + "\n")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears on a terminal once the work has lasted a second."""
    started = time.monotonic()
    drawing = threading.Lock()

    @cache
    def bar() -> Any:
        from rich.console import Console
        from rich.progress import Progress as Bar
        from rich.progress import TextColumn

        columns = TextColumn("{task.description}", markup=False), *Bar.get_default_columns()[1:]
        shown = stack.enter_context(Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False))
        shown.add_task("")
        return shown

    def report(task: str, done: int, total: int) -> None:
        if time.monotonic() - started >= _PATIENCE and sys.stderr.isatty():
            with drawing:
                bar().update(0, description=printable(task), completed=done, total=total or None)

    with ExitStack() as stack:
        yield report
