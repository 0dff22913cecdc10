"""What surrounds every page. Streamlit runs a file in `pages/` without `app.py`, so each one opens the frame itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.corpus.contexts import Target
from hermit_core.senses.params import Params
from hermit_core.ui.choice import choose, current, write_address
from hermit_core.ui.keep.panel import workspace_button
from hermit_core.ui.keep.visitor import remember_visitor
from hermit_core.ui.progress import progress_bar
from hermit_core.ui.text import message

PAGES = {
    "Explore": "app.py",
    "Corpus": "pages/corpus.py",
    "Compare": "pages/compare.py",
    "Errors": "pages/errors.py",
    "Committees": "pages/committees.py",
    "How it works": "pages/how_it_works.py",
}
_HERE = Path(__file__).parent
_STYLE = "<style>{}</style>".format("".join(path.read_text("utf-8") for path in sorted(_HERE.rglob("*.css"))))
_ICON = (_HERE / "icon.svg").read_text("utf-8")


@contextmanager
def page(title: str) -> Iterator[None]:
    st.set_page_config(f"{title} · Hermit", _ICON, layout="wide")
    st.html(_STYLE)
    with st.container(key="pages", horizontal=True, gap="xxsmall", vertical_alignment="center"):
        st.html('<span class="brand">Hermit</span>', width="content")
        for name in PAGES:
            link(name)
    # What comes and goes has a container of its own: an element that shifts is built anew, and a plot loses its zoom.
    notices = st.container(key="notices")
    with progress_bar(), plain_errors():
        with notices:
            remember_visitor()
        yield
    with st.sidebar, plain_errors():
        workspace_button()
    if complaint := st.session_state.pop("complaint", None):
        with notices:
            message(complaint, "warning")
    write_address()


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show a user's mistake as one message, in place of whatever was still to be drawn."""
    try:
        yield
    except HermitError as error:
        message(str(error), "error")


def link(title: str, label: str | None = None) -> None:
    st.page_link(PAGES[title], label=label or title, query_params=current().to_query())


def go(title: str, target: Target | None = None, params: Params | None = None) -> None:
    """Open another page, perhaps on another word or setting."""
    choose(target=target, params=params)
    st.switch_page(PAGES[title], query_params=current().to_query())
