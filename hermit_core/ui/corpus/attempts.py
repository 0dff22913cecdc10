"""Reading files that may fail. A failure shows its cause, and the choices that may settle it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.corpus.corpus import Report
from hermit_core.corpus.readers import ReadOptions, open_corpus
from hermit_core.inventory.workspace.corpora import CorpusFile
from hermit_core.ui.corpus.corrections import corrections_form, without_options
from hermit_core.ui.text import message
from hermit_core.ui.uploads import options_for, with_own_options

Options = Mapping[str, Any]


@dataclass(frozen=True)
class _Failure:
    occasion: Hashable
    options: Options
    complaint: str
    place: int
    report: Report
    """Of the first file that cannot be read, which has this place. Empty if the fault lies in none."""


def attempt(
    slot: str,
    occasion: Hashable,
    files: Sequence[CorpusFile],
    options: Options,
    store: Callable[[Options], None],
    whole: bool = True,
) -> None:
    """Store the files and rerun the page, or show why not. On the same `occasion` a failure is not read again.

    `whole` says that they are all of the corpus. A correction to its first file is then the corpus's own.
    """
    key = f"failed {slot}"

    def read(options: Options) -> _Failure:
        try:
            store(options)
        except HermitError as error:
            st.session_state[key] = failure = _Failure(occasion, options, str(error), *_unreadable(files, options))
            return failure
        st.session_state.pop(key, None)
        st.rerun()

    failure: _Failure | None = st.session_state.get(key)
    if not failure or failure.occasion != occasion:
        failure = read(options)
    message(without_options(failure.complaint), "error")
    if not failure.report.files:
        return
    name = f"{slot}-{failure.place}"
    corrected = corrections_form(name, failure.report, options_for(files[failure.place], failure.options), None)
    if corrected is not None:
        if whole and failure.place == 0:
            read(with_own_options(failure.options, None, corrected))
        else:
            # Those that follow it are likely to be laid out alike.
            rest = [file for file in files[failure.place :] if file.role == files[failure.place].role]
            read(with_own_options(failure.options, rest, corrected))
        st.rerun()


def _unreadable(files: Sequence[CorpusFile], options: Options) -> tuple[int, Report]:
    """The place of the first file that cannot be read, and what can be told of it, such as its columns."""
    for place, file in enumerate(files):
        if file.role == "gold":
            continue
        stream = None
        try:
            stream = open_corpus([(file.name, file.data)], ReadOptions(**options_for(file, options)))
            stream.requires_columns = len(files) == 1
            list(stream.map(len))
        except HermitError:
            return place, stream.report if stream else Report()
    return 0, Report()
