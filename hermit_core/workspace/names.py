"""The ids and names of what a workspace holds."""

import secrets
from collections.abc import Iterable
from itertools import count

from hermit_core.errors import HermitError

NAME_LENGTH = 200


def new_id() -> str:
    """Unique on a server, so that caches which all visitors share can be keyed by it."""
    return secrets.token_hex(8)


def free_name(wanted: str, taken: Iterable[tuple[str]]) -> str:
    """The name on one line, numbered if one of the `taken` rows has it already."""
    if not (name := " ".join(wanted.split())[:NAME_LENGTH]):
        raise HermitError("A name cannot be empty.")
    names = {row[0] for row in taken}
    candidates = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in candidates if candidate not in names)
