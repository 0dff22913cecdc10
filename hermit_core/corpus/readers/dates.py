"""Dates in files' names, headers and references, as the metadata `date` and `year`."""

import re
from pathlib import PurePosixPath

_YEAR, _MONTH, _DAY = r"(?P<year>1\d{3}|20\d\d)", "(?P<month>0[1-9]|1[0-2])", r"(?P<day>0[1-9]|[12]\d|3[01])"
_DATES = [
    re.compile(rf"(?<!\d){pattern}(?!\d)")
    for pattern in (
        rf"{_YEAR}(?P<mark>[-_./]?){_MONTH}(?P=mark){_DAY}",
        rf"{_DAY}\.{_MONTH}\.{_YEAR}",
        rf"{_YEAR}-{_MONTH}",
        _YEAR,
    )
]
_EARLIEST_IN_NAME = 1450
"""A smaller number in a file's name is more likely to count files."""


def date_in(text: str) -> dict[str, str]:
    """The `year` of the first date in a `text`, and the `date` in ISO's order, as far as it is given."""
    if found := next(filter(None, (pattern.search(text) for pattern in _DATES)), None):
        parts = found.groupdict()
        date = "-".join(parts[name] for name in ("year", "month", "day") if name in parts)
        return {"date": date, "year": parts["year"]}
    return {}


def date_in_name(name: str) -> dict[str, str]:
    """From a file's own name, or else from that of the nearest folder that is named by a date alone."""
    path = PurePosixPath(name)
    folders = [folder for folder in reversed(path.parent.parts) if re.fullmatch(r"[\d_.-]+s?", folder)]
    dates = (date for date in map(date_in, (path.stem, *folders)) if date and int(date["year"]) >= _EARLIEST_IN_NAME)
    return next(dates, {})
