"""Saved models: the taggers of some words in one versioned file, and new text labelled with them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.base.files import write_whole
from hermit_core.base.markup import html_text
from hermit_core.base.parallel import Progress, silent, using_jobs
from hermit_core.base.sizes import Sized
from hermit_core.base.wording import abridged
from hermit_core.corpus.contexts import Contexts, Target
from hermit_core.corpus.corpus import Batch, Batches, Corpus
from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.readers import read_corpus
from hermit_core.corpus.text.forms import split_name
from hermit_core.corpus.text.tagging import with_pos
from hermit_core.corpus.text.targets import Found, Search, search, search_all_text, search_hits, target_for
from hermit_core.inventory import archive
from hermit_core.inventory.records import tagger_of, tagger_record
from hermit_core.inventory.tagger import Tagger
from hermit_core.output import export
from hermit_core.senses.senses import Senses

if TYPE_CHECKING:
    import pandas as pd

KIND, FORMAT, SUFFIX = "hermit-model", 1, ".hermit"


@dataclass(frozen=True, eq=False, repr=False)
class Model(Sized):
    """Saved senses of some words, to label new text with."""

    taggers: tuple[Tagger, ...]

    @staticmethod
    def of(words: Iterable[Senses], targets: Sequence[Target] | None = None) -> Model:
        """The model of an uncorrected run. It looks for the forms in `targets`, as the run did."""
        return Model(tuple(Tagger.of(senses, target_for(senses.contexts.word, targets or ())) for senses in words))

    @property
    def senses(self) -> Mapping[str, tuple[str, ...]]:
        """The names of each word's senses."""
        return {tagger.target.word: tagger.names for tagger in self.taggers}

    @property
    def language(self) -> str:
        return self.taggers[0].language

    def only(self, words: Sequence[str]) -> Model:
        """The model of some of its words. `bank` stands for `bank.n` and `bank.v`."""
        words = [word if word in self._names() else normal_form(word) for word in words]
        spellings = [{name, normal_form(name), normal_form(split_name(name)[0])} for name in self._names()]
        if unknown := set(words).difference(*spellings):
            raise HermitError(f"The model has no word “{min(unknown)}”. It has {self._listed()}.")
        return Model(tuple(tagger for tagger, names in zip(self.taggers, spellings, strict=True) if names & set(words)))

    def _names(self) -> list[str]:
        return [tagger.target.word for tagger in self.taggers]

    def stream(self, corpus: Batches, jobs: int | None = None, progress: Progress = silent) -> Iterator[list[Senses]]:
        """The labelled contexts of one batch after another. No more than a few batches are ever in memory."""
        for parts in self._find(corpus, jobs, progress):
            with using_jobs(jobs):
                labelled = [tagger.label(contexts) for tagger, contexts in parts]
            yield labelled

    def label_all(self, corpus: Batches, jobs: int | None = None, progress: Progress = silent) -> list[Senses]:
        """All the contexts of each word together."""
        found: dict[tuple[Tagger, str], list[Contexts]] = {}
        for number, parts in enumerate(self._find(corpus, jobs, progress)):
            for tagger, part in parts:
                # Each batch counts its passages from 0, so its own number goes above those 32 bits.
                found.setdefault((tagger, part.word), []).append(replace(part, order=part.order + (number << 32)))
        with using_jobs(jobs):
            return [tagger.label(Contexts.join(parts), progress) for (tagger, _), parts in found.items()]

    def label(self, corpus: Corpus | Any) -> pd.DataFrame:
        """A row for each use of the model's words in `corpus`: a `Corpus`, or anything that `read_corpus` takes."""
        import pandas as pd

        text = corpus if isinstance(corpus, Corpus) else read_corpus(corpus, language=self.language)
        return pd.DataFrame(export.table(self.label_all(text)))

    def to_bytes(self) -> bytes:
        records = []
        arrays: dict[str, Array] = {}
        for number, tagger in enumerate(self.taggers):
            record, parts = tagger_record(tagger)
            records.append(record)
            arrays |= archive.nest(str(number), parts)
        return archive.pack({"kind": KIND, "format": FORMAT, "words": records}, arrays)

    def save(self, path: str | Path) -> None:
        """Write the model to `path`, whole or not at all."""
        write_whole(path, self.to_bytes())

    def _find(self, corpus: Batches, jobs: int | None, progress: Progress) -> Iterator[list[tuple[Tagger, Contexts]]]:
        tagger_for = {tagger.target: tagger for tagger in self.taggers}
        names_words = False

        def find(look: Search, batch: Batch) -> Found:
            nonlocal names_words
            names_words |= bool(batch.rows_of_words)
            return look(batch, list(tagger_for), self.language)

        # In a corpus that names words, but none of the model's, a concordance's hits are tried and then all the text.
        for look in (search, search_hits, search_all_text):
            found = False
            for parts in corpus.map(partial(find, look), jobs, progress):
                kept = [(tagger_for[target], with_pos(part, target.pos, required=False)) for target, part in parts]
                if kept := [(tagger, contexts) for tagger, contexts in kept if len(contexts)]:
                    found = True
                    yield kept
            if found:
                return
            if not names_words:
                break
        raise HermitError(f"{corpus.name} has none of the model's words: {self._listed()}.")

    def _listed(self) -> str:
        return abridged(list(self.senses))

    def __repr__(self) -> str:
        return f"Model({self._listed()})"

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><td>{html_text(word)}</td><td>{number}</td><td>{html_text(name)}</td></tr>"
            for word, names in self.senses.items()
            for number, name in enumerate(names, 1)
        )
        head = "<tr><th>word</th><th>sense</th><th>name</th></tr>"
        return f'<table class="tex2jax_ignore mathjax_ignore">{head}{rows}</table>'


def load_model(path: str | Path) -> Model:
    """Open saved senses. No code in the file is run.

    Args:
        path: A file from `hermit induce --save`, from `Model.save` or from the app.

    Raises:
        HermitError: If it is missing, damaged, or from a newer Hermit.
    """
    try:
        packed = Path(path).read_bytes()
    except OSError as error:
        raise HermitError(f"Cannot read the model {path}: {error.strerror}.") from error
    try:
        header = archive.read_header(packed)
        archive.require(header["kind"] == KIND and header["format"] >= 1)
        if header["format"] == FORMAT:
            arrays = archive.read_arrays(packed)
            archive.require(words := list(enumerate(header["words"])))
            return Model(tuple(tagger_of(word, archive.nested(str(number), arrays)) for number, word in words))
    except archive.DAMAGE as error:
        raise HermitError(f"{path} is damaged, or is not a Hermit model.") from error
    raise HermitError(
        f"{path} has format {header['format']}, from a newer Hermit. This one reads format {FORMAT}. "
        "Upgrade Hermit to use it."
    )
