"""Where files are dropped and text is pasted."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.base.errors import HermitError
from hermit_core.corpus.corpus import Report
from hermit_core.corpus.readers import ReadOptions, open_corpus
from hermit_core.inventory.workspace.corpora import CorpusFile, StoredCorpus
from hermit_core.ui.corpus.corrections import corrections_form, without_options
from hermit_core.ui.corpus.storing import add_corpus, change_corpus
from hermit_core.ui.frame import plain_errors
from hermit_core.ui.keep.sharing import share_switch
from hermit_core.ui.sources import FILE_ROLES
from hermit_core.ui.text import caption, heading, message

_TRAINING = re.compile(r"training_data\.(tar|tgz|zip).*", re.IGNORECASE)
_GOLD = re.compile(r".*\.key|evaluation\.zip", re.IGNORECASE)
_MOST_FILES = 12


def new_corpus(trouble: DeltaGenerator) -> None:
    """`trouble` is a wider place, for an upload that fails."""
    heading("Add a corpus")
    upload, paste = st.tabs(["Upload", "Paste"])
    with upload:
        files = _uploader("new", "Files or an archive")
        caption(
            "Plain text, a document (docx, PDF, EPUB, HTML, TEI), a table (CSV, TSV, xlsx, JSON Lines, Parquet), "
            "a concordance, tagged text or a benchmark. Several files make one corpus."
        )
        if files:
            with trouble:
                _attempt("new", _with_roles(files), add_corpus)
    with paste, st.form(f"paste-{_round('paste')}", border=False):
        text = st.text_area("Text", height=160, help="Running text, or cells copied from a spreadsheet.")
        if st.form_submit_button("Read the text", type="primary"):
            with plain_errors():
                add_corpus([CorpusFile("pasted.txt", text.encode(errors="replace"))], {}, "Pasted text")
                _start_again("paste")


def own_files(stored: StoredCorpus) -> None:
    """The files of the visitor's own corpus, to add to or take from."""
    heading("Files of this corpus")
    many = len(stored.files) > _MOST_FILES
    shown = [file for file in stored.files if not many or file.role != "text"][:_MOST_FILES]
    if many:
        caption(f"{len(stored.files):,} files")
    for number, file in enumerate(shown):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            caption(f"{file.name} · {FILE_ROLES[file.role].lower()} · {_size(file.size)}")
            is_last = file.role == "text" and sum(other.role == "text" for other in stored.files) == 1
            pressed = not is_last and st.button("Remove", f"remove-{stored.reading}-{number}", type="tertiary")
        if pressed:
            with plain_errors():
                change_corpus(stored, remove=[(file.role, file.name)])
                st.rerun()
    for tab, role in zip(st.tabs(["More text", "Training text", "Gold key"]), FILE_ROLES, strict=True):
        with tab:
            slot = f"{role}-{stored.id}"
            if files := _uploader(slot, _HINTS[role]):
                added = [file._replace(role=role) for file in files]
                _attempt(slot, added, lambda uploads, _: change_corpus(stored, add=uploads), correctable=False)
    share_switch(stored)


_HINTS = {
    "text": "More files of the same corpus",
    "train": "Unlabelled text that the senses are learnt from",
    "gold": "A key with a line for each instance: word, id, sense",
}


def _uploader(slot: str, label: str) -> list[CorpusFile]:
    files = st.file_uploader(label, accept_multiple_files=True, key=f"upload-{slot}-{_round(slot)}")
    return [CorpusFile(file.name, file.getvalue()) for file in files]


def _with_roles(files: list[CorpusFile]) -> list[CorpusFile]:
    """A key, and SemEval's own training archive beside its test data, go where they belong."""
    files = [file._replace(role="gold") if _GOLD.fullmatch(file.name) else file for file in files]
    if any(file.role == "text" and not _TRAINING.fullmatch(file.name) for file in files):
        return [file._replace(role="train") if _TRAINING.fullmatch(file.name) else file for file in files]
    return files


def _attempt(
    slot: str,
    files: list[CorpusFile],
    store: Callable[[Sequence[CorpusFile], Mapping[str, Any]], None],
    correctable: bool = True,
) -> None:
    """Store the files, or say why not and offer the choices that may settle it. A failure is not read twice."""
    state, dropped = f"failed-{slot}", [file.file_id for file in st.session_state[f"upload-{slot}-{_round(slot)}"]]

    def read(options: Mapping[str, Any]) -> None:
        try:
            store(files, options)
        except HermitError as error:
            st.session_state[state] = dropped, options, str(error), None
        else:
            _start_again(slot)

    if st.session_state.get(state, [None])[0] != dropped:
        read({})
    _, options, complaint, report = st.session_state[state]
    message(without_options(complaint), "error")
    if report is None:
        report = _first_look(files, options) if correctable else Report()
        st.session_state[state] = dropped, options, complaint, report
    if report.files and (corrected := corrections_form(slot, report, options, None)) is not None:
        read(corrected)
        st.rerun()
    if correctable:
        st.divider()


def _first_look(files: list[CorpusFile], options: Mapping[str, Any]) -> Report:
    """What can be told of files that cannot be read, such as their columns."""
    report = Report()
    with suppress(HermitError):
        texts = [(file.name, file.data) for file in files if file.role == "text"]
        stream = open_corpus(texts, ReadOptions(**options))
        try:
            next(stream.map(len, jobs=1))
        finally:
            report = stream.report
    return report


def _round(slot: str) -> int:
    return int(st.session_state.get(f"round-{slot}", 0))


def _start_again(slot: str) -> None:
    """A widget is emptied by giving it a new key."""
    st.session_state[f"round-{slot}"] = _round(slot) + 1
    st.rerun()


def _size(size: int) -> str:
    return f"{size / 2**20:,.1f} MB" if size >= 2**20 else f"{max(1, round(size / 2**10))} kB"
