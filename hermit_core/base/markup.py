"""Users' text made harmless for a web page or a Plotly figure."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape

_CONTROL = re.compile("[\0-\x08\x0b\x0e-\x1f]")
_CONTROL_PICTURES = 0x2400


def html_text(text: str) -> str:
    """Text for an element or a quoted attribute."""
    return escape(_visible(text))


def html_table(rows: Iterable[Sequence[str]], header: Sequence[str] = ()) -> str:
    lines = ["".join(f"<td>{html_text(cell)}</td>" for cell in row) for row in rows]
    if header:
        lines.insert(0, "".join(f"<th>{html_text(title)}</th>" for title in header))
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def plot_text(text: str) -> str:
    """Text for a hover, a legend or an axis. Plotly reads tags, but does not know `&quot;`."""
    return escape(_visible(text), quote=False)


def right_to_left(text: str) -> bool:
    """Whether the first letter that has a direction runs from the right."""
    return next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L") != "L"


def _visible(text: str) -> str:
    return _CONTROL.sub(lambda control: chr(_CONTROL_PICTURES + ord(control[0])), text)
