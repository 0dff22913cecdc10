"""How do I get my text in, and was it read rightly?"""

from contextlib import suppress

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.ui.corpus.adding import new_corpus, own_files
from hermit_core.ui.corpus.preview import preview
from hermit_core.ui.corpus.suggestions import suggestions
from hermit_core.ui.corpus.word import word_check
from hermit_core.ui.frame import page
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.sidebar import sidebar

with page("Corpus"):
    files, report = st.columns([3, 7], gap="medium")
    files = files.container(key="corpus-files")
    trouble = report.container()
    with files:
        new_corpus(trouble)
    run, stored = sidebar(settings=False), None
    # The sidebar reports a workspace that cannot be opened, and the samples need none.
    with suppress(HermitError):
        stored = workspace().corpora.get(run.source.key)
    if stored:
        with files:
            own_files(stored, trouble)
    with report.container(key="corpus-report"):
        preview(run, stored)
        if run.target.word:
            word_check(run, stored)
        if not run.words:
            suggestions(run)
