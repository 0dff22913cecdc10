"""The corpus list: the samples, what the command line named or downloaded, and the visitor's uploads."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import Any

from hermit_core.base.errors import HermitError
from hermit_core.base.folders import app_folder
from hermit_core.base.parallel import Progress
from hermit_core.corpus.download import downloaded
from hermit_core.corpus.key import Key
from hermit_core.corpus.readers import ReadOptions, read_corpus
from hermit_core.corpus.readers.key import parse_key
from hermit_core.inventory.workspace.corpora import CorpusFile, StoredCorpus
from hermit_core.inventory.workspace.store import Store
from hermit_core.senses.study import Study, open_study
from hermit_core.ui.choice import complain
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.source import Source

OPENING_WORD = "bank"

named: list[Source] = []
"""What the command line named. A visitor can only choose from this list, and never gives a path."""
FILE_ROLES = {"text": "Corpus", "train": "Training text", "gold": "Gold key"}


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
        gold=next(iter(names["gold"]), None),
        options=stored.options,
        targets=stored.targets,
    )


def uploads_of(stored: StoredCorpus) -> list[CorpusFile]:
    return [CorpusFile(name, data, role) for role in FILE_ROLES for name, data in stored.uploads(role)]


def read_study(files: Sequence[CorpusFile], options: Mapping[str, Any], progress: Progress) -> Study:
    """Uploaded files, with the corpus's reading `options`."""
    text, train, gold = ([(file.name, file.data) for file in files if file.role == role] for role in FILE_ROLES)
    if not text:
        raise HermitError("A gold key or training text goes with a corpus. Add the corpus's own files too.")
    if unknown := options.keys() - {option.name for option in fields(ReadOptions)}:
        raise HermitError(f"This corpus was saved with a reading option that Hermit does not know: {min(unknown)}.")
    keys = [parse_key(data, name) for name, data in gold]
    answers = ((word, *answer) for key in keys for word, known in key.answers.items() for answer in known.items())
    joined = Key.from_rows(answers) if keys else None
    corpus = read_corpus(text, progress=progress, **options)
    # Training text is often saved by another program. It takes the corpus's options if it has the text column that
    # they name, or cannot be read without them.
    with suppress(HermitError):
        study = open_study(corpus, train or None, joined, ReadOptions()).in_memory(progress)
        columns = [file.columns for file in study.training.report.files] if study.training else []
        if not any(table.get(options.get("text_column", "")) == "metadata" for table in columns):
            return study
    return open_study(corpus, train, joined, ReadOptions(**options)).in_memory(progress)


def with_name(study: Study, name: str) -> Study:
    return replace(study, corpus=replace(study.corpus, name=name))  # type: ignore[type-var]
