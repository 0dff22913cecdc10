"""The corpora that a visitor has uploaded, and the one that `hermit download` fetched, for the corpus list."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress
from hermit_core.corpus.download import downloaded
from hermit_core.corpus.key import Key
from hermit_core.corpus.readers import ReadOptions
from hermit_core.corpus.readers.key import parse_key
from hermit_core.inventory.workspace.corpora import CorpusFile, StoredCorpus
from hermit_core.senses.study import Study, open_study
from hermit_core.ui.keep.visitor import find_corpus, workspace
from hermit_core.ui.source import Source

FILE_ROLES = {"text": "Corpus", "train": "Training text", "gold": "Gold key"}


def own_sources() -> list[Source]:
    return [source_of(stored) for stored in workspace().corpora.all()]


def shared_source(key: str) -> Source | None:
    stored = find_corpus(key)
    return source_of(stored) if stored else None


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
        lambda progress: named(read_study(uploads_of(stored), stored.options, progress), stored.name),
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
    """Uploaded files, read just as the command line would read them."""
    text, train, gold = ([(file.name, file.data) for file in files if file.role == role] for role in FILE_ROLES)
    if not text:
        raise HermitError("A gold key or training text goes with a corpus. Add the corpus's own files too.")
    if unknown := options.keys() - {option.name for option in fields(ReadOptions)}:
        raise HermitError(f"This corpus was saved with a reading option that Hermit does not know: {min(unknown)}.")
    keys = [parse_key(data, name) for name, data in gold]
    answers = ((word, *answer) for key in keys for word, known in key.answers.items() for answer in known.items())
    joined = Key.from_rows(answers) if keys else None
    return open_study(text, train or None, joined, ReadOptions(**options)).in_memory(progress)


def named(study: Study, name: str) -> Study:
    return replace(study, corpus=replace(study.corpus, name=name))  # type: ignore[type-var]
