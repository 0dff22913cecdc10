"""Reading a visitor's uploads. A file that is laid out otherwise than the rest has options of its own."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress
from hermit_core.corpus.key import Key
from hermit_core.corpus.readers import ReadOptions, open_corpus
from hermit_core.corpus.readers.inputs import Upload
from hermit_core.corpus.readers.key import parse_key
from hermit_core.inventory.workspace.corpora import CorpusFile, StoredCorpus
from hermit_core.senses.study import Study, open_study

FILE_ROLES = {"text": "Corpus", "train": "Training text", "gold": "Gold key"}
_OWN_OPTIONS = "files"


def uploads_of(stored: StoredCorpus) -> list[CorpusFile]:
    return [CorpusFile(name, data, role) for role in FILE_ROLES for name, data in stored.uploads(role)]


def read_study(files: Sequence[CorpusFile], options: Mapping[str, Any], progress: Progress) -> Study:
    """Uploaded files, read just as the command line would read them."""
    if not any(file.role == "text" for file in files):
        raise HermitError("A gold key or training text goes with a corpus. Add the corpus's own files too.")
    # An instance's first answer stands, so a revised key goes before the one that it revises.
    keys = [parse_key(file.data, file.name) for file in reversed(files) if file.role == "gold"]
    answers = ((word, *answer) for key in keys for word, known in key.answers.items() for answer in known.items())
    joined = Key.from_rows(answers) if keys else None
    uploads = {
        role: [Upload(file.name, file.data, _own_options(file, options)) for file in files if file.role == role]
        for role in ("text", "train")
    }
    common = _read_options(common_options(options))
    corpus, training = open_corpus(uploads["text"], common).load(progress), uploads["train"] or None
    # Training text is often saved by another program. It takes the corpus's options if it has the text column that
    # they name, or cannot be read without them.
    with suppress(HermitError):
        study = open_study(corpus, training, joined, ReadOptions()).in_memory(progress)
        columns = [file.columns for file in study.training.report.files] if study.training else []
        if not any(table.get(common.text_column or "") == "metadata" for table in columns):
            return study
    return open_study(corpus, training, joined, common).in_memory(progress)


def common_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """How a stored corpus's files are read, but for those with options of their own."""
    return {name: value for name, value in options.items() if name != _OWN_OPTIONS}


def options_for(file: CorpusFile, options: Mapping[str, Any]) -> dict[str, Any]:
    return dict(options.get(_OWN_OPTIONS, {}).get(_path(file), common_options(options)))


def with_own_options(
    options: Mapping[str, Any], files: Sequence[CorpusFile] | None, chosen: Mapping[str, Any] | None
) -> dict[str, Any]:
    """A corpus's options, with `chosen` as those of some files, or as the common ones. None takes a file's own away."""
    own, common = dict(options.get(_OWN_OPTIONS, {})), common_options(options)
    if files is None:
        common = dict(chosen or {})
    elif chosen is None:
        own = {path: each for path, each in own.items() if path not in map(_path, files)}
    else:
        own |= {_path(file): dict(chosen) for file in files}
        # A corpus has one language.
        common |= {"language": chosen["language"]} if "language" in chosen else {}
    return common | {_OWN_OPTIONS: own} if own else common


def _own_options(file: CorpusFile, options: Mapping[str, Any]) -> ReadOptions | None:
    own = options.get(_OWN_OPTIONS, {}).get(_path(file))
    return None if own is None else _read_options(own)


def _read_options(chosen: Mapping[str, Any]) -> ReadOptions:
    if unknown := chosen.keys() - {option.name for option in fields(ReadOptions)}:
        raise HermitError(f"This corpus was saved with a reading option that Hermit does not know: {min(unknown)}.")
    return ReadOptions(**chosen)


def _path(file: CorpusFile) -> str:
    return f"{file.role}/{file.name}"


def with_name(study: Study, name: str) -> Study:
    return replace(study, corpus=replace(study.corpus, name=name))  # type: ignore[type-var]
