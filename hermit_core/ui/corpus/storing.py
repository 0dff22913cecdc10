"""Changes to a visitor's corpora. Files are read before they are stored, so a failure leaves all as it was."""

from collections.abc import Mapping, Sequence
from typing import Any

from hermit_core.inventory.workspace.corpora import CorpusFile, StoredCorpus
from hermit_core.senses.study import Study
from hermit_core.ui.cache import cached
from hermit_core.ui.choice import choose, current
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run
from hermit_core.ui.sources import read_study, source_of, uploads_of, with_name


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
    """A file that is added takes the place of one with the same role and name."""
    gone = [*remove, *((file.role, file.name) for file in add)]
    kept = [file for file in uploads_of(stored) if (file.role, file.name) not in gone]
    study = read_study([*kept, *add], stored.options if options is None else options, progress)
    _keep(workspace().corpora.change(stored, options=options, add=add, remove=gone), study)


def _keep(stored: StoredCorpus, study: Study) -> None:
    """Spare reading the files a second time."""
    choice = current()
    cached(Run(source_of(stored), choice.target, choice.params).key("corpus"), lambda: with_name(study, stored.name))
