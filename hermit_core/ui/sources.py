"""The corpus list: the samples, what the command line named or downloaded, and the visitor's uploads."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from hermit_core.base.errors import HermitError
from hermit_core.base.folders import app_folder
from hermit_core.base.parallel import Progress
from hermit_core.corpus.download import downloaded
from hermit_core.corpus.readers import ReadOptions, read_corpus
from hermit_core.inventory.workspace.corpora import StoredCorpus
from hermit_core.inventory.workspace.store import Store
from hermit_core.senses.study import Study, open_study
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.notices import complain
from hermit_core.ui.source import Source
from hermit_core.ui.uploads import FILE_ROLES, common_options, read_study, uploads_of, with_name

OPENING_WORD = "bank"

named: list[Source] = []
"""What the command line named. A visitor can only choose from this list, and never gives a path."""


def sources(wanted: str) -> dict[str, Source]:
    """What this visitor may open, with the corpus that their address asks for if somebody has shared it."""
    offered = {source.key: source for source in (*named, samples(), downloaded_source()) if source}
    try:
        offered |= {stored.id: source_of(stored) for stored in workspace().corpora.all()}
        if wanted and wanted not in offered and (shared := Store().find_corpus(workspace(), wanted)):
            offered[wanted] = source_of(shared)
    except HermitError as error:
        complain(str(error))
    return offered


@cache
def samples() -> Source:
    folder = Path("sample_data", "words")

    def load(progress: Progress) -> Study:
        return Study(replace(read_corpus(app_folder() / folder, progress=progress), name="the sample words"))

    return Source("samples", "Sample words", load, inputs=(folder.as_posix(),), first_word=OPENING_WORD)


def downloaded_source() -> Source | None:
    if not (files := downloaded()):
        return None
    return Source(
        "semeval-2010",
        "SemEval-2010",
        lambda progress: open_study(files.test, files.train, files.gold, ReadOptions()).in_memory(progress),
        # The cache's path holds the name of the server's user, which is no business of a visitor's.
        inputs=(files.test.name,),
        train=(files.train.name,),
        gold=files.gold.name,
        splits=files.splits,
    )


def source_of(stored: StoredCorpus) -> Source:
    names = {role: tuple(file.name for file in stored.files if file.role == role) for role in FILE_ROLES}
    return Source(
        stored.id,
        stored.name,
        lambda progress: with_name(read_study(uploads_of(stored), stored.options, progress), stored.name),
        stored.reading,
        inputs=names["text"],
        train=names["train"],
        gold=next(reversed(names["gold"]), None),
        options=common_options(stored.options),
        targets=stored.targets,
        owned=stored.owned,
    )
