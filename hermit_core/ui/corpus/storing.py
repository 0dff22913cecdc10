"""Changes to a visitor's corpora. Files are read before they are stored, so a failure leaves all as it was."""

from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import PurePosixPath
from typing import Any

from hermit_core.base.wording import abridged
from hermit_core.inventory.workspace.corpora import CorpusFile, StoredCorpus
from hermit_core.senses.study import Study
from hermit_core.ui.cache import cached
from hermit_core.ui.corpus.gold_keys import require_match
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.notices import tell
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run
from hermit_core.ui.sources import source_of
from hermit_core.ui.state import choose, current, set_state, state
from hermit_core.ui.uploads import read_study, uploads_of, with_name, with_own_options


def add_corpus(uploads: Sequence[CorpusFile], options: Mapping[str, Any], name: str | None = None) -> None:
    study = read_study(uploads, options, progress)
    stored = workspace().corpora.add(name or study.corpus.name, uploads, options)
    _keep(stored, study)
    choose(corpus=stored.id)


def change_corpus(
    stored: StoredCorpus,
    options: Mapping[str, Any] | None = None,
    add: Sequence[CorpusFile] = (),
    remove: Sequence[tuple[str, str]] = (),
) -> None:
    """`remove` holds roles and names. A gold key that answers no context is refused."""
    old, options = uploads_of(stored), stored.options if options is None else options
    if gone := [file for file in old if (file.role, file.name) in remove]:
        options = with_own_options(options, gone, None)
    study = read_study([*(file for file in old if file not in gone), *add], options, progress)
    for file in add:
        if file.role == "gold":
            require_match(study, file)
    _keep(workspace().corpora.change(stored, options=options, add=add, remove=remove), study)
    set_state(state().with_other_contexts())


def named_apart(files: Sequence[CorpusFile], stored: StoredCorpus | None = None) -> list[CorpusFile]:
    """The files, each with a name of its own beside the others and those stored: `ch1.txt`, `ch1 (2).txt`."""
    taken, named = {(file.role, file.name) for file in (stored.files if stored else ())}, []
    for file in files:
        path = PurePosixPath(file.name)
        stem, dot, ending = path.name.partition(".")
        numbered = (str(path.with_name(f"{stem} ({number}){dot}{ending}")) for number in count(2))
        name = file.name
        while (file.role, name) in taken:
            name = next(numbered)
        taken.add((file.role, name))
        named.append(file._replace(name=name))
    return named


def tell_renamed(dropped: Sequence[CorpusFile], named: Sequence[CorpusFile]) -> None:
    pairs = zip(dropped, named, strict=True)
    if changes := [f"{old.name} as {new.name}" for old, new in pairs if old.name != new.name]:
        tell(f"A file of the same name is there already, and both are kept: {abridged(changes)}.")


def _keep(stored: StoredCorpus, study: Study) -> None:
    """Spare reading the files a second time."""
    choice = current()
    cached(Run(source_of(stored), choice.target, choice.params).key("corpus"), lambda: with_name(study, stored.name))
