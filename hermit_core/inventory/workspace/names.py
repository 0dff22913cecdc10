"""The ids and names of what a workspace holds."""

import secrets
from collections.abc import Iterable

from hermit_core.base.errors import HermitError
from hermit_core.inventory.inventory import distinct_name

NAME_LENGTH = 200


def new_id() -> str:
    """Unique on a server, so that caches which all visitors share can be keyed by it."""
    return secrets.token_hex(8)


def free_name(wanted: str, taken: Iterable[tuple[str]]) -> str:
    """The name on one line, numbered if one of the `taken` rows has it already."""
    if not (name := " ".join(wanted.split())[:NAME_LENGTH]):
        raise HermitError("A name cannot be empty.")
    return distinct_name(name, {row[0] for row in taken})
