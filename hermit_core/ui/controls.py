"""Widgets that show a value kept elsewhere, downloads, and callbacks whose failures are shown as a message."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from mimetypes import guess_type
from typing import Any

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.ui.choice import complain


def control(
    widget: Callable[..., Any], name: str, value: Any, change: Callable[[Any], None], /, **options: Any
) -> None:
    """Draw a widget at `value`, and call `change` with what the visitor makes of it."""
    key = f"control-{name.replace(' ', '-')}"

    # Setting it every time would snatch the slider from a visitor who is already dragging it again.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(key=key, on_change=guarded(lambda: change(st.session_state[key])), **options)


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


def download(title: str, content: Callable[[], bytes | str], name: str, **options: Any) -> None:
    """A button whose file is made only when it is pressed, and which starts no rerun."""
    options = {"icon": ":material/download:", "mime": guess_type(name)[0], **options}
    st.download_button(title, content, name, on_click="ignore", **options)
