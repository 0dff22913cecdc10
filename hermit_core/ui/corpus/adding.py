"""Where files are dropped and text is pasted."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.inventory.workspace.corpora import CorpusFile, StoredCorpus, StoredFile
from hermit_core.ui.controls import guarded
from hermit_core.ui.corpus.attempts import Options, attempt
from hermit_core.ui.corpus.storing import add_corpus, change_corpus, named_apart, tell_renamed
from hermit_core.ui.frame import plain_errors
from hermit_core.ui.keep.sharing import share_switch
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.notices import dismiss_notices
from hermit_core.ui.sources import sources
from hermit_core.ui.state import choose
from hermit_core.ui.text import caption, heading
from hermit_core.ui.uploads import FILE_ROLES

_TRAINING = re.compile(r"training_data\.(tar|tgz|zip).*", re.IGNORECASE)
_GOLD = re.compile(r".*\.key|evaluation\.zip", re.IGNORECASE)
_MOST_FILES = 12


def new_corpus(trouble: DeltaGenerator) -> None:
    """`trouble` is a wider place, for an upload that fails."""
    heading("Add a corpus")
    upload, paste = st.tabs(["Upload", "Paste"])
    with upload:
        files, drop = _uploader("new", "Files or an archive")
        caption(
            "Plain text, a document (docx, PDF, EPUB, HTML, TEI), a table (CSV, TSV, xlsx, JSON Lines, Parquet), "
            "a concordance, tagged text or a benchmark. Several files make one corpus."
        )
    with paste, st.form(f"paste-{_round('paste')}", border=False):
        text = st.text_area("Text", height=160, help="Running text, or cells copied from a spreadsheet.")
        if sent := st.form_submit_button("Read the text", type="primary", on_click=dismiss_notices):
            st.session_state["pastes"] = st.session_state.get("pastes", 0) + 1
    with trouble:
        if files:
            _add("new", drop, _with_roles(files), None, add_corpus)
        if text or sent:
            pasted = [CorpusFile("pasted.txt", text.encode(errors="replace"))]
            _add("paste", st.session_state.get("pastes"), pasted, None, partial(add_corpus, name="Pasted text"))


def own_files(stored: StoredCorpus, trouble: DeltaGenerator) -> None:
    """The files of the visitor's own corpus, to add to or take from."""
    heading("Files of this corpus")
    if len(stored.files) > _MOST_FILES:
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            label, key = f"{len(stored.files):,} files", f"file-{stored.reading}"
            _remove_button(stored, st.selectbox(label, stored.files, format_func=_about, key=key))
    else:
        for file in dict.fromkeys(stored.files):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                caption(_about(file))
                _remove_button(stored, file)
    for tab, role in zip(st.tabs(["More text", "Training text", "Gold key"]), FILE_ROLES, strict=True):
        slot = f"{role}-{stored.id}"
        with tab:
            files, drop = _uploader(slot, _HINTS[role])
        if files:
            with trouble:
                added = [file._replace(role=role) for file in files]
                _add(slot, drop, added, stored, lambda named, options: change_corpus(stored, options, named))
    share_switch(stored)


def _about(file: StoredFile) -> str:
    return f"{file.name} · {FILE_ROLES[file.role].lower()} · {_size(file.size)}"


def _remove_button(stored: StoredCorpus, file: StoredFile) -> None:
    key = f"remove-{stored.reading}-{file}"
    if file.role == "text" and all(other.name == file.name for other in stored.files if other.role == "text"):
        with st.popover("Remove", type="tertiary", key=key):
            caption("This is the corpus's only text. Without it the corpus goes, with its runs and inventories.")
            st.button("Delete the corpus", type="primary", on_click=guarded(_delete, stored))
    elif st.button("Remove", key, type="tertiary", on_click=dismiss_notices):
        with plain_errors():
            change_corpus(stored, remove=[(file.role, file.name)])
            st.rerun()


def _delete(stored: StoredCorpus) -> None:
    workspace().corpora.delete(stored.id)
    choose(corpus=next(iter(sources(""))))


_HINTS = {
    "text": "More files of the same corpus",
    "train": "Unlabelled text that the senses are learnt from",
    "gold": "A key with a line for each instance: word, id, sense",
}


def _uploader(slot: str, label: str) -> tuple[list[CorpusFile], object]:
    """The files that lie in it, and what tells this drop from the next."""
    key = f"upload-{slot}-{_round(slot)}"
    files = st.file_uploader(label, accept_multiple_files=True, key=key, on_change=dismiss_notices)
    return [CorpusFile(file.name, file.getvalue()) for file in files], tuple(file.file_id for file in files)


def _with_roles(files: list[CorpusFile]) -> list[CorpusFile]:
    """A key, and SemEval's own training archive beside its test data, go where they belong."""
    files = [file._replace(role="gold") if _GOLD.fullmatch(file.name) else file for file in files]
    if any(file.role == "text" and not _TRAINING.fullmatch(file.name) for file in files):
        return [file._replace(role="train") if _TRAINING.fullmatch(file.name) else file for file in files]
    return files


def _add(
    slot: str,
    drop: object,
    files: Sequence[CorpusFile],
    stored: StoredCorpus | None,
    store: Callable[[Sequence[CorpusFile], Options], None],
) -> None:
    """To the `stored` corpus, or as a new one. Files that fail stay in their widget, to be read with other choices."""
    named = named_apart(files, stored)

    def keep(options: Options) -> None:
        store(named, options)
        tell_renamed(files, named)
        # A widget is emptied by giving it a new key.
        st.session_state[f"round-{slot}"] = _round(slot) + 1

    attempt(slot, (drop, stored and stored.reading), named, stored.options if stored else {}, keep, whole=not stored)
    st.divider()


def _round(slot: str) -> int:
    return int(st.session_state.get(f"round-{slot}", 0))


def _size(size: int) -> str:
    return f"{size / 2**20:,.1f} MB" if size >= 2**20 else f"{max(1, round(size / 2**10))} kB"
