"""The state in the address bar, and the links between pages."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from hermit_core.corpus.contexts import Target
from hermit_core.senses.params import Params
from hermit_core.ui.notices import complain, dismiss_notices
from hermit_core.ui.state import State, choose, has_state, set_state, set_view, state

LESSON = "How it works"
PAGES = {
    "Explore": "app.py",
    "Corpus": "pages/corpus.py",
    "Compare": "pages/compare.py",
    "Errors": "pages/errors.py",
    "Committees": "pages/committees.py",
    LESSON: "pages/how_it_works.py",
}
LESSON_PREFIX = "lesson_"
ANY_INVENTORY = "preview"
"""As the view's `inventory`, it keeps settings from giving way to the word's inventory."""


def enter(page: str) -> None:
    """Start a run. Only an address that the visitor has navigated to is read: any other may be a click behind."""
    if destination := st.session_state.pop("going", None):
        st.switch_page(PAGES[destination], query_params=address_of(destination))
    if not has_state() or navigated():
        _read_address(page)
    else:
        if st.session_state.get("page") != page:
            dismiss_notices()
            set_view("page", None)
        # Already now, because the page may take long, or rerun many times.
        write_address(page)
    st.session_state["page"] = page


def navigated() -> bool:
    """Whether Back or Forward started this run. Streamlit has no public way to tell."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def address_of(page: str) -> dict[str, str]:
    """The whole state. Only the lesson's own address has its sentences, which may come from a private corpus."""
    shown = state() if page == LESSON else state().without(_is_of_lesson)
    return (shown if st.session_state.get("page", page) == page else shown.with_view({"page": None})).to_query()


def write_address(page: str) -> None:
    st.query_params.from_dict(address_of(page))


def link(page: str, label: str | None = None) -> None:
    st.page_link(PAGES[page], label=label or page, query_params=address_of(page))


def go(page: str, target: Target | None = None, params: Params | None = None) -> None:
    """For a callback: have the next run open another page, perhaps on another word or setting."""
    choose(target=target, params=params)
    if params:
        set_view("inventory", ANY_INVENTORY)
    st.session_state["going"] = page


def _read_address(page: str) -> None:
    asked, complaint = State.from_query(st.query_params.to_dict())
    if has_state() and page != LESSON:
        lesson = {name: text for name, text in state().view.items() if _is_of_lesson(name)}
        asked = State(asked.choice, {**asked.view, **lesson})
    set_state(asked)
    dismiss_notices()
    if complaint:
        complain(complaint)


def _is_of_lesson(name: str) -> bool:
    return name.startswith(LESSON_PREFIX)
