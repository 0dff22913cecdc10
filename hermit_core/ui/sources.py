"""The corpus list."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from hermit_core.base.errors import HermitError
from hermit_core.base.folders import app_folder
from hermit_core.base.parallel import Progress
from hermit_core.corpus.readers import read_corpus
from hermit_core.senses.study import Study
from hermit_core.ui.choice import complain
from hermit_core.ui.own_sources import downloaded_source, own_sources, shared_source
from hermit_core.ui.source import Source

OPENING_WORD = "bank"

named: list[Source] = []
"""What the command line named. A visitor can only choose from this list, and never gives a path."""


def sources(wanted: str) -> dict[str, Source]:
    """What this visitor may open, with the corpus that their address asks for if somebody has shared it."""
    offered = {source.key: source for source in (*named, samples(), downloaded_source()) if source}
    try:
        offered |= {source.key: source for source in own_sources()}
        if wanted and wanted not in offered and (shared := shared_source(wanted)):
            offered[wanted] = shared
    except HermitError as error:
        complain(str(error))
    return offered


@cache
def samples() -> Source:
    folder = Path("sample_data", "words")

    def load(progress: Progress) -> Study:
        return Study(replace(read_corpus(app_folder() / folder, progress=progress), name="the sample words"))

    return Source("samples", "Sample words", load, inputs=(folder.as_posix(),), first_word=OPENING_WORD)
