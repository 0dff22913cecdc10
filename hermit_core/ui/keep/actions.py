"""Buttons' callbacks, whose failures are shown as a message."""

from collections.abc import Callable
from typing import Any

from hermit_core.errors import HermitError
from hermit_core.ui.choice import complain


def guarded(action: Callable[..., object], *arguments: Any) -> Callable[[], None]:
    def attempt() -> None:
        try:
            action(*arguments)
        except HermitError as error:
            complain(str(error))

    return attempt
