"""Sets of contexts in the view: those selected, and those ticked. They stay while the settings move."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha256

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.ui.notices import complain
from hermit_core.ui.run import Run
from hermit_core.ui.state import set_view, viewed

_LONGEST_IN_ADDRESS = 4000
_MOST_LISTED = 12
_NO_ROWS = np.empty(0, np.int64)


def select(run: Run, rows: Array | None) -> None:
    """Fill Explore's concordance with these rows, in this order, and show it. None, or no rows, selects nothing."""
    set_rows(run, "selected", _NO_ROWS if rows is None else rows)
    for name in ("sense", "ticked", "editing"):
        set_view(name, None)
    if rows is not None and len(rows):
        set_view("panel", None)


def selection(run: Run) -> Array | None:
    rows = viewed_rows(run, "selected")
    return rows if len(rows) else None


def set_rows(run: Run, name: str, rows: Array) -> None:
    """Rows that are too many for an address stay on the server, and the address names them."""
    if not len(rows):
        set_view(name, None)
        return
    rows = run.rows[rows]
    text = pack_rows(rows)
    if len(text) > _LONGEST_IN_ADDRESS:
        text = "h" + sha256(text.encode()).hexdigest()[:16]
        run.cached(text, lambda: rows, "corpus")
    # The count tells rows of these contexts from those of a corpus that has changed since.
    set_view(name, f"{len(run.whole.contexts)}.{text}")


def viewed_rows(run: Run, name: str) -> Array:
    def gone() -> Array:
        raise ValueError

    if not viewed(name):
        return _NO_ROWS
    (count, _, text), total = viewed(name).partition("."), len(run.whole.contexts)
    try:
        rows = run.cached(text, gone, "corpus") if text.startswith("h") else unpack_rows(text, total)
        if int(count) == total:
            return np.searchsorted(run.rows, rows[np.isin(rows, run.rows)]) if run.sampled else rows
    except (ValueError, OverflowError, zlib.error):
        pass
    complain("The contexts that this address picks out are no longer known, so none is picked.")
    set_view(name, None)
    return _NO_ROWS


def pack_rows(rows: Array) -> str:
    """A few as they are, and many as the steps from each to the next, compressed."""
    if len(rows) <= _MOST_LISTED:
        return "-".join(map(str, rows.tolist()))
    steps = np.diff(rows, prepend=0).astype("<i4")
    return "z" + urlsafe_b64encode(zlib.compress(steps.tobytes())).decode().rstrip("=")


def unpack_rows(text: str, count: int) -> Array:
    """Raises a `ValueError` unless they are rows of `count` contexts."""
    if text.startswith("z"):
        steps = zlib.decompressobj().decompress(urlsafe_b64decode(text[1:] + "=="), 4 * count)
        rows = np.frombuffer(steps, "<i4").cumsum(dtype=np.int64)
    else:
        rows = np.array([int(row) for row in text.split("-")], np.int64)
    if not len(rows) or rows.min() < 0 or rows.max() >= count:
        raise ValueError
    return rows
