"""The workspace at a glance: what it holds, and how to take it away, bring it back or delete it."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from hermit_core.base.errors import HermitError
from hermit_core.base.wording import abridged
from hermit_core.inventory.workspace import Workspace
from hermit_core.inventory.workspace.attachments import SPLITS
from hermit_core.inventory.workspace.database import WORKSPACE_BYTES
from hermit_core.inventory.workspace.exchange import export_workspace, import_workspace
from hermit_core.inventory.workspace.inventories import SavedInventory
from hermit_core.inventory.workspace.store import SUFFIX, Store
from hermit_core.ui.address import go
from hermit_core.ui.controls import download, guarded, uploader
from hermit_core.ui.keep.sharing import share_switch
from hermit_core.ui.keep.visitor import secret, shared_server, switch_workspace, workspace
from hermit_core.ui.sources import sources
from hermit_core.ui.state import choose
from hermit_core.ui.text import caption, html_text, message
from hermit_core.ui.words import last_forms

_ELSEWHERE = "a corpus outside this workspace"


def workspace_button() -> None:
    about = "Your corpora, runs and corrections, which are saved as you work."
    st.button("Workspace", icon=":material/folder_open:", help=about, width="stretch", on_click=_show, args=(True,))
    if st.session_state.get("keep.panel"):
        _panel()


def _show(shown: bool = False) -> None:
    """The panel stays open when the page behind it reruns by itself."""
    st.session_state["keep.panel"] = shown


@st.dialog("Your workspace", width="medium", on_dismiss=_show)
def _panel() -> None:
    if st.session_state.pop("keep.leaving", False):
        _show(False)
        go("Explore")
        st.rerun()
    space = workspace()
    where = "is private to this browser" if shared_server() else f"is kept in {space.database.path.parent}"
    caption(f"It {where}, and takes {space.database.size / 1e6:,.1f} of {WORKSPACE_BYTES / 1e6:,.0f} MB.")
    # Always there, since tabs that shift are built anew and open on the first.
    with st.container():
        if outcome := st.session_state.pop("keep.outcome", None):
            message(*outcome)
    contents, moving, deleting = st.tabs(["Contents", "Export and open", "Delete"])
    with contents:
        try:
            _contents(space)
        except HermitError as error:
            message(str(error), "error")
    with moving:
        _moving(space)
    with deleting:
        caption("This removes every corpus, run and inventory, and ends all sharing. It cannot be undone.")
        _delete_button("Delete the whole workspace", "all", partial(Store().delete, space), "Yes, delete everything")


def _contents(space: Workspace) -> None:
    corpora, inventories, runs = space.corpora.all(), space.inventories.all(), space.runs.all()
    attachments = space.attachments.all()
    titles = {key: source.title for key, source in sources("").items()}
    if not (corpora or inventories or runs or attachments):
        caption("Nothing yet. Text that you add, senses that you correct and runs that you pin will be kept here.")
    for saved in inventories:
        with _row(saved.name, f"Inventory of “{saved.word}” in {titles.get(saved.corpus, _ELSEWHERE)}"):
            st.button("Open", f"keep.open.{saved.id}", on_click=_leave_after, args=(partial(_open, space, saved),))
            _delete_button("Delete", saved.id, partial(space.inventories.delete, saved), "Yes, delete it")
    for corpus in corpora:
        with _row(corpus.name, f"Corpus of {sum(file.size for file in corpus.files):,} bytes"):
            st.button("Open", f"keep.open.{corpus.id}", on_click=_leave_after, args=(partial(choose, corpus.id),))
            sure = "Yes, with its runs and inventories"
            _delete_button("Delete", corpus.id, partial(space.corpora.delete, corpus.id), sure)
        share_switch(corpus, "panel")
    for run in runs:
        with _row(run.name, f"Run pinned on {titles.get(run.corpus, _ELSEWHERE)}"):
            _delete_button("Delete", run.id, partial(space.runs.delete, run.id), "Yes, delete it")
    for attachment in attachments:
        on_corpus = f"Splits for {titles.get(attachment.corpus, _ELSEWHERE)}"
        with _row(abridged(attachment.names, 3), on_corpus if attachment.kind == SPLITS else "Table of counts"):
            _delete_button("Delete", attachment.id, partial(space.attachments.delete, attachment.id), "Yes, delete it")


def _moving(space: Workspace) -> None:
    caption("One file holds it all. Opening such a file adds to this workspace, and replaces nothing.")
    content, name = partial(export_workspace, space), f"my{SUFFIX}"
    empty = not space.database.size
    download("Export", content, name, disabled=empty)

    def take(file: UploadedFile) -> None:
        opening = partial(import_workspace, space, file.name, file.getvalue(), not shared_server())
        _attempt(opening, f"All that {file.name} holds is now in your workspace.")

    uploader("workspace", take, label="Open an exported workspace")
    if shared_server():
        with st.expander("Use this workspace in another browser"):
            caption("Whoever has this key can change and delete your work. Keep it off the projector.")
            st.code(secret(), language=None)
            with st.form("keep.switch", clear_on_submit=True, border=False):
                about = "This browser then forgets its present key, so copy that first if you need it."
                st.text_input("The key from another browser", key="keep.key", help=about, autocomplete="off")
                st.form_submit_button(
                    "Switch", on_click=_leave_after, args=(lambda: switch_workspace(st.session_state["keep.key"]),)
                )


def _row(name: str, about: str) -> st.delta_generator.DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False)
    row.html(f'<div class="kept"><b>{html_text(name)}</b>{html_text(about)}</div>')
    return row


def _delete_button(title: str, key: str, delete: Callable[[], None], sure: str) -> None:
    with st.popover(title, key=f"keep.delete.{key}"):
        st.button(sure, key=f"keep.sure.{key}", type="primary", on_click=guarded(_attempt, delete, "Deleted."))


def _open(space: Workspace, saved: SavedInventory) -> None:
    tagger = saved.read_draft().tagger
    if not saved.open:
        space.inventories.set_open(saved, True)
    # The inventory has the word's forms as they were when it was begun.
    source = sources(saved.corpus).get(saved.corpus)
    forms = last_forms(source, saved.word) if source else None
    choose(saved.corpus, forms or tagger.target, tagger.params)


def _leave_after(action: Callable[[], object]) -> None:
    """A click in the dialog reruns only the dialog, which then leaves for Explore."""
    st.session_state["keep.leaving"] = _attempt(action)


def _attempt(action: Callable[[], object], success: str | None = None) -> bool:
    """The outcome is shown in the dialog, which hides the page's own messages."""
    try:
        action()
    except HermitError as error:
        st.session_state["keep.outcome"] = str(error), "error"
        return False
    st.session_state["keep.outcome"] = success and (success, "info")
    return True
