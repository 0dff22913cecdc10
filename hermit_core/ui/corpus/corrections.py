"""The form that corrects how files are read."""

import re
from collections.abc import Mapping
from typing import Any
from zlib import crc32

import streamlit as st

from hermit_core.corpus.corpus import Report
from hermit_core.corpus.readers.options import DELIMITERS, FORMATS, LAYOUTS, ROLES, TOKEN_ROLES
from hermit_core.corpus.text.language import languages

_UNUSUAL_TITLES = {"kwic": "KWIC", "gold": "Gold sense", "pos": "Part of speech"}
ROLE_TITLES = {role: _UNUSUAL_TITLES.get(role, role.capitalize()) for role in ROLES | TOKEN_ROLES}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "iso-8859-2": "Central European (ISO-8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp866": "Cyrillic (DOS)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Chinese (GB18030)",
    "big5hkscs": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "mac-roman": "Western (Mac)",
}


def corrections_form(
    name: str, report: Report, options: Mapping[str, Any], language: str | None
) -> dict[str, Any] | None:
    """The options as corrected, in the run after the form is sent."""
    key = f"reading-{name}-{crc32(repr(sorted(options.items())).encode())}"
    files, corrected = report.files, dict(options)
    file = next((file for file in files if file.format), files[0])
    sheets = {sheet: sheet for file in files if len(file.sheets) > 1 for sheet in file.sheets}
    choices: list[tuple[str, Mapping[str, str], str | None, str]] = [
        ("language", languages(), languages().get(language or ""), "It decides the word's forms and the stop words."),
        ("format", FORMATS, file.format, "What kind of file this is."),
        ("encoding", _ENCODINGS, file.encoding, "Change it if accents look wrong."),
    ]
    if any(file.layout for file in files):
        choices.append(("layout", LAYOUTS, file.layout, "A window stays inside its paragraph, or its line."))
    if any(file.delimiter for file in files):
        choices.append(("delimiter", {mark: mark for mark in DELIMITERS}, file.delimiter, "What parts the cells."))
    if sheets:
        choices.append(("sheet", sheets, None, "The sheet that holds the table."))
    columns = {column: role for file in reversed(files) for column, role in file.columns.items()}
    roles = ROLES if any(file.columns and not file.examples for file in files) else {}
    roles = roles | (TOKEN_ROLES if any(file.examples for file in files) else {})
    with st.form(key, border=False), st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for option, titles, found, hint in choices:
            automatic = f"{found} (auto)" if found and option not in options else "Automatic"
            corrected[option] = _select(key, option.capitalize(), titles, options.get(option), automatic, hint)
        if file.header_row is not None or "header_row" in options:
            corrected["header_row"] = st.number_input(
                "Header row",
                min_value=0,
                value=options.get("header_row"),
                placeholder=f"{file.header_row or 'None'} (auto)",
                key=f"{key}-header",
                help="The number of the line or row with the columns' names, or 0 if there is none.",
                width=150,
            )
        for role, meaning in roles.items():
            found = next((column for column, its_role in columns.items() if its_role == role), None)
            label, hint = f"{ROLE_TITLES[role]} column", f"The column with {meaning}."
            chosen = _select(key, label, column_titles(report), found, "None", hint)
            if chosen != found:
                corrected[f"{role}_column"] = chosen or ""
        if st.form_submit_button("Read again", type="primary"):
            if corrected.get("header_row") != options.get("header_row"):  # The columns will have other names.
                corrected = {option: value for option, value in corrected.items() if not option.endswith("_column")}
            return {option: value for option, value in corrected.items() if value is not None}
    return None


def column_titles(report: Report) -> dict[str, str]:
    """Each column's name. In tagged text, where that is mostly just a number, its first cells follow."""
    return {
        column: f"{column}: {file.examples[column]}" if column in file.examples else column
        for file in reversed(report.files)
        for column in file.columns
    }


def without_options(text: str) -> str:
    """A reader's message without the command line's name for a choice that the form offers."""
    return re.sub(r" \(--[a-z-]+( [a-z]+)?\)", "", text)


def _select(key: str, label: str, titles: Mapping[str, str], value: str | None, unset: str, hint: str) -> str | None:
    values = list(dict.fromkeys([None, *titles, value]))
    return st.selectbox(
        label,
        values,
        values.index(value),
        lambda value: unset if value is None else titles.get(value, value),
        key=f"{key}-{label}",
        help=hint,
        width=150,
    )
