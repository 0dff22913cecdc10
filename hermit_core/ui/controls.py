"""Widgets that show the visitor's state, downloads, and callbacks whose failures are shown as a message."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from mimetypes import guess_type
from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.base.errors import HermitError
from hermit_core.ui.notices import complain, dismiss_notices
from hermit_core.ui.state import set_view, set_view_list, viewed, viewed_list

Widget = Callable[..., Any]


class _Drawn(NamedTuple):
    """A control as the browser has it."""

    edition: int
    labels: tuple[str, ...] | None
    value: Any


def control(widget: Widget, name: str, value: Any, change: Callable[[Any], None], /, **options: Any) -> None:
    """Draw a widget at `value`, and call `change` with what the visitor makes of it.

    A browser keeps a widget's value by its label, and falls back on the default where it has none. So `value` is
    always the default, and the widget is replaced whenever the browser may have another value or other labels. One
    that is right stays, and is not snatched from a visitor who is dragging it.
    """
    labels, record = tuple(map(options.get("format_func", str), options.get("options", ()))), f"drawn {name}"
    drawn: _Drawn = st.session_state.get(record, _Drawn(0, None, None))
    is_right = drawn.labels == labels and drawn.value == value and _key(name, drawn.edition) in st.session_state
    edition = drawn.edition if is_right else drawn.edition + 1
    st.session_state[record] = _Drawn(edition, labels, value)

    def take() -> None:
        # For a moment a browser goes on reporting widgets that have gone, which Streamlit takes for changes.
        last, new = st.session_state[record], st.session_state[_key(name, edition)]
        if last.edition == edition and last.value != new:
            st.session_state[record] = last._replace(value=new)
            guarded(change, new)()

    widget(key=_key(name, edition), on_change=take, **_default(widget, value, options), **options)


def one_of(widget: Widget, name: str, titles: Mapping[str, str], default: str | None = None, /, **options: Any) -> str:
    """A choice that is kept in the view under `name`. It starts on `default`, or else on the first."""
    if (chosen := viewed(name, default or next(iter(titles)))) not in titles:
        set_view(name, None)
        chosen = default or next(iter(titles))
    control(widget, name, chosen, partial(set_view, name), options=list(titles), format_func=titles.get, **options)
    return chosen


def some_of(name: str, offered: Sequence[str], default: Iterable[str] = (), /, **options: Any) -> list[str]:
    """Any number of choices, kept in the view under `name`."""
    usual = list(default)

    def change(chosen: list[str]) -> None:
        if chosen == usual:
            set_view(name, None)
        else:
            set_view_list(name, chosen)

    asked = viewed_list(name, usual)
    if (chosen := [option for option in dict.fromkeys(asked) if option in offered]) != asked:
        change(chosen)
    control(st.multiselect, name, chosen, change, options=offered, **options)
    return chosen


def typed(name: str, default: str = "", /, **options: Any) -> str:
    """A line of text, kept in the view under `name`."""
    text = viewed(name, default)
    control(st.text_input, name, text, lambda new: set_view(name, None if new == default else new), **options)
    return text


def open_tab(name: str, titles: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """Tabs, of which the open one is kept in the view under `name`. Gives that one, and its place."""
    names, key = list(titles), f"tabs-{name}"
    if (chosen := viewed(name, names[0])) not in titles:
        set_view(name, None)
        chosen = names[0]

    def change() -> None:
        opened = names[list(titles.values()).index(st.session_state[key])]
        set_view(name, None if opened == names[0] else opened)

    st.session_state[key] = titles[chosen]
    return chosen, st.tabs(list(titles.values()), key=key, on_change=guarded(change))[names.index(chosen)]


def uploader(name: str, take: Callable[[Any], None], /, **options: Any) -> None:
    """Hand dropped files to `take`, and start empty again, so that none is added twice or held for the whole visit."""
    uploads = st.session_state.get(f"uploads {name}", 0)
    key = f"uploader-{name}-{uploads}"

    def change() -> None:
        if st.session_state.get(f"uploads {name}", 0) == uploads and (files := st.session_state[key]):
            st.session_state[f"uploads {name}"] = uploads + 1
            take(files)

    st.file_uploader(key=key, on_change=guarded(change), **options)


def guarded(action: Callable[..., object], *arguments: Any) -> Callable[[], None]:
    """The callback for something that the visitor does."""

    def attempt() -> None:
        dismiss_notices()
        try:
            action(*arguments)
        except HermitError as error:
            complain(str(error))

    return attempt


@contextmanager
def field_row() -> Iterator[None]:
    """A field with its button beside it."""
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        yield


def once(title: str, occasion: Hashable, action: Callable[[], object]) -> Callable[[], None]:
    """The callback for a button that acts on what was drawn. A click on an earlier `occasion`, or again, is dropped."""
    record = f"offered {title}"
    st.session_state[record] = occasion

    def act() -> None:
        if st.session_state.get(record) == occasion:
            del st.session_state[record]
            guarded(action)()

    return act


def submit_button(form: str, title: str, action: Callable[[], object], **options: Any) -> None:
    """`form` is a key that changes with what the form is about."""
    st.form_submit_button(title, key=f"{form}.{title}", on_click=once(title, form, action), **options)


def download(title: str, content: Callable[[], bytes | str], name: str, **options: Any) -> None:
    """A button whose file is made only when it is pressed, and which starts no rerun.

    Streamlit hides why `content` fails, so whatever may refuse it must be found out before.
    """
    options = {"icon": ":material/download:", "mime": guess_type(name)[0], **options}
    st.download_button(title, content, name, on_click="ignore", **options)


def _key(name: str, edition: int) -> str:
    return f"control-{name}-{edition}"


def _default(widget: Widget, value: Any, options: Mapping[str, Any]) -> dict[str, Any]:
    """Each kind of widget has its own keyword for the value that it starts on."""
    if widget.__name__ in ("selectbox", "radio"):
        return {"index": None if value is None else list(options["options"]).index(value)}
    if widget.__name__ in ("multiselect", "segmented_control", "pagination"):
        return {"default": value}
    return {"value": value}
