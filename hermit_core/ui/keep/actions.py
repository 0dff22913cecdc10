"""What the tools are made of: small forms, and callbacks whose failures are shown as a message."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.ui.choice import complain


def guarded(action: Callable[..., object], *arguments: Any) -> Callable[[], None]:
    def attempt() -> None:
        try:
            action(*arguments)
        except HermitError as error:
            complain(str(error))

    return attempt


@contextmanager
def form_row(key: str) -> Iterator[None]:
    """A field with its button beside it. In a form, typing starts no rerun, so the button acts on what was shown."""
    with st.form(key, border=False), st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        yield
