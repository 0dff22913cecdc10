"""What surrounds every page. Streamlit runs a file in `pages/` without `app.py`, so each one opens the frame itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.base.errors import HermitError
from hermit_core.ui.address import PAGES, address_of, enter, write_address
from hermit_core.ui.keep.panel import workspace_button
from hermit_core.ui.keep.visitor import remember_visitor
from hermit_core.ui.notices import show_notices
from hermit_core.ui.progress import progress_bar
from hermit_core.ui.text import message

_HERE = Path(__file__).parent
_STYLE = "<style>{}</style>".format("".join(path.read_text("utf-8") for path in sorted(_HERE.rglob("*.css"))))
_SCRIPT = "<script>{}</script>".format((_HERE / "frame.js").read_text("utf-8"))
_ICON = (_HERE / "icon.svg").read_text("utf-8")


@contextmanager
def page(title: str) -> Iterator[None]:
    enter(title)
    st.set_page_config(f"{title} · Hermit", _ICON, layout="wide")
    st.html(_STYLE)
    with st.container(key="pages", horizontal=True, gap="xxsmall", vertical_alignment="center"):
        st.html(f'<span class="brand">Hermit</span>{_SCRIPT}', width="content", unsafe_allow_javascript=True)
        links = {name: st.empty() for name in PAGES}
    _draw_links(links)
    linked = address_of(title)
    # What comes and goes has a container of its own: an element that shifts is built anew, and a plot loses its zoom.
    notices = st.container(key="notices")
    with progress_bar(), plain_errors():
        with notices:
            remember_visitor()
        yield
    with st.sidebar, plain_errors():
        workspace_button()
    with notices:
        show_notices()
    if address_of(title) != linked:
        _draw_links(links)
    write_address(title)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show a user's mistake as one message, in place of whatever was still to be drawn."""
    try:
        yield
    except HermitError as error:
        message(str(error), "error")


def _draw_links(places: dict[str, DeltaGenerator]) -> None:
    for name, place in places.items():
        place.page_link(PAGES[name], label=name, query_params=address_of(name))
