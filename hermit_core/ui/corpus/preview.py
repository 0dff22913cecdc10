"""What was understood of a corpus."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

import streamlit as st

from hermit_core.corpus.corpus import Corpus, Report
from hermit_core.corpus.readers.options import FORMATS
from hermit_core.corpus.text.language import languages
from hermit_core.inventory.workspace.corpora import StoredCorpus
from hermit_core.output.export import csv_bytes
from hermit_core.ui.controls import download
from hermit_core.ui.corpus.attempts import attempt
from hermit_core.ui.corpus.corrections import ROLE_TITLES, column_titles, corrections_form, without_options
from hermit_core.ui.corpus.gold_keys import gold_summary
from hermit_core.ui.corpus.storing import change_corpus
from hermit_core.ui.run import Run
from hermit_core.ui.text import caption, heading, html_text, message, table
from hermit_core.ui.uploads import common_options, uploads_of, with_own_options

_MOST_ROWS = 200


def preview(run: Run, stored: StoredCorpus | None) -> None:
    """`stored` is the corpus as its owner may change it."""
    corpus = cast(Corpus, run.study.corpus)
    heading(run.source.title)
    _facts(run, corpus)
    _columns(corpus.report)
    _training(run, corpus)
    gold_summary(run, stored)
    for remark in corpus.report.remarks():
        message(without_options(remark), "warning")
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Correct how it was read", key=f"correct-{run.source.version}"):
            if stored is None:
                caption(
                    "Only your own uploads can be corrected here. A corpus named on the command line takes options, "
                    "such as --language and --text-column: see hermit app --help."
                )
            else:
                _read_again(stored, corpus)
        _files(corpus.report)
        _skipped(Report(corpus.report.files + (run.study.training.report.files if run.study.training else [])))


def _read_again(stored: StoredCorpus, corpus: Corpus) -> None:
    """Choices that fail, as another sheet may, lead to a form for what was then found."""
    key, place = f"read again {stored.reading}", st.container()
    if (
        chosen := corrections_form(stored.id, corpus.report, common_options(stored.options), corpus.language)
    ) is not None:
        st.session_state[key] = with_own_options(stored.options, None, chosen)
    if (options := st.session_state.get(key)) is None:
        return

    def store(options: Mapping[str, Any]) -> None:
        change_corpus(stored, options)
        del st.session_state[key]

    with place:
        attempt("again", (stored.reading, repr(options)), uploads_of(stored), options, store)
        st.divider()


def _facts(run: Run, corpus: Corpus) -> None:
    files = [file for file in corpus.report.files if file.format]
    formats = Counter(FORMATS[file.format] for file in files)
    facts = {
        "Format": " + ".join(name for name, _ in formats.most_common()),
        "Language": languages().get(corpus.language, corpus.language),
        "Documents": f"{sum(file.documents for file in files):,}",
        "Tokens": f"{run.cached('tokens', lambda: corpus.tokens, 'corpus'):,}",
    }
    if corpus.words:
        facts |= {"Words": f"{len(corpus.words):,}", "Contexts": f"{sum(corpus.words.values()):,}"}
    else:
        facts["Passages"] = f"{sum(map(len, corpus.batches)):,}"
    cells = "".join(f"<div><dt>{name}</dt><dd>{html_text(value)}</dd></div>" for name, value in facts.items())
    st.html(f'<dl class="facts">{cells}</dl>')


def _columns(report: Report) -> None:
    columns = dict.fromkeys(pair for file in report.files if file.format for pair in file.columns.items())
    titles = column_titles(report)
    tags = [
        f"<li><small>{ROLE_TITLES[role]}</small> <bdi>{html_text(titles[name])}</bdi></li>"
        for name, role in columns
        if role in ROLE_TITLES
    ]
    for kind in ("metadata", "unused"):
        if others := html_text(", ".join(titles[name] for name, role in columns if role == kind)):
            tags.append(f'<li class="metadata" title="{others}"><small>{kind.capitalize()}</small> {others}</li>')
    if tags:
        st.html(f'<ul class="roles" aria-label="The role of each column">{"".join(tags)}</ul>')


def _training(run: Run, corpus: Corpus) -> None:
    if training := cast(Corpus | None, run.study.training):
        shared = len(corpus.words.keys() & training.words.keys())
        covers = f", for {shared:,} of the {len(corpus.words):,} words" if corpus.words and training.words else ""
        caption(f"Training text: {training.tokens:,} tokens{covers}.")


def _files(report: Report) -> None:
    files = [file for file in report.files if file.format]
    with st.popover(f"Files read: {len(files):,}"):
        rows = (
            (file.name, FORMATS[file.format], file.encoding, file.layout or file.delimiter, f"{file.documents:,}")
            for file in files[:_MOST_ROWS]
        )
        table(("File", "Format", "Encoding", "Divided by", "Documents"), rows)
        if len(files) > _MOST_ROWS:
            caption(f"These are the first {_MOST_ROWS}.")


def _skipped(report: Report) -> None:
    skipped = report.skipped
    with st.popover(f"Skipped: {len(skipped):,}", disabled=not skipped):
        table(("File", "Where", "Why"), ((*place, without_options(why)) for *place, why in skipped[:_MOST_ROWS]))
        if len(skipped) > _MOST_ROWS:
            columns = dict(zip(("file", "where", "why"), map(list, zip(*skipped, strict=True)), strict=True))
            download("Download the whole list", lambda: csv_bytes(columns), "skipped.csv", icon=None)
