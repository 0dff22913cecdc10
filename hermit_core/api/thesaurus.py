"""Clustering by Committee as a job: from text or counts to the senses of every word."""

import difflib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from hermit_core.api.documenting import document_settings
from hermit_core.api.library import output_suffix
from hermit_core.base.errors import HermitError
from hermit_core.base.files import write_whole
from hermit_core.base.parallel import Progress, silent
from hermit_core.base.sizes import Sized
from hermit_core.corpus.corpus import Corpus
from hermit_core.corpus.readers import ReadOptions, open_corpus
from hermit_core.output.export import csv_bytes
from hermit_core.senses.committees import table
from hermit_core.senses.committees.counts import WORD_CLASSES, Counts, Entry, count_features
from hermit_core.senses.committees.grouping import CommitteeSense, Grouping, check_size
from hermit_core.senses.committees.vectors import WordVectors
from hermit_core.senses.methods import cbc
from hermit_core.senses.params import Params

SENSE_SUFFIXES = (".csv", ".json")
COUNT_SUFFIXES = (".csv", ".parquet")


@dataclass(frozen=True, eq=False, repr=False)
class Thesaurus(Mapping[str, list[CommitteeSense]], Sized):
    """Each word's senses, the best first. `plant` is that word in its commonest class, and `plant.v` the verb.

    It lists the words that were counted often enough to sit on a committee. Rarer ones can be looked up too.
    """

    counts: Counts
    params: Params
    progress: Progress = silent
    """Told how the search for committees goes. It is not pickled."""
    _groupings: dict[str, Grouping] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        check_size(self.counts, self.params)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"progress": silent}

    def grouping(self, word_class: str) -> Grouping:
        """The committees of a class of words (`n`, `v`, `a`), which are found when they are first needed."""
        if word_class not in self._groupings:
            vectors = WordVectors.of(self.counts, word_class)
            self._groupings[word_class] = Grouping.of(vectors, self.params, self.progress)
        return self._groupings[word_class]

    def __repr__(self) -> str:
        return f"<Thesaurus of {self.counts.description}>"

    def __getitem__(self, word: str) -> list[CommitteeSense]:
        entry = self.entry(word)
        return self.grouping(entry.word_class).senses(entry.row, self.params)

    def __iter__(self) -> Iterator[str]:
        for name in self.word_classes:
            yield from self.counts.words[self.counts.classes == name][: self.grouping(name).eligible]

    def __len__(self) -> int:
        return sum(self.grouping(name).eligible for name in self.word_classes)

    @property
    def word_classes(self) -> list[str]:
        return [name for name in WORD_CLASSES if name in self.counts.classes]

    def entry(self, word: str) -> Entry:
        if entries := self.counts.look_up(word):
            return entries[0]
        alike = (lemma for lemma in self.counts.lemmas if lemma[:1].lower() == word[:1].lower())
        close = difflib.get_close_matches(word, list(dict.fromkeys(alike)))
        advice = f"Did you mean {' or '.join(close)}?" if close else "Give a single word, in its dictionary form."
        raise UnknownWordError(f"{word!r} is not among the words counted. {advice}")

    def caution(self, word: str) -> str | None:
        """Why a word's senses may not be trusted, if it is rare."""
        entry = self.entry(word)
        grouping = self.grouping(entry.word_class)
        if entry.row < grouping.eligible:
            return None
        total = grouping.space.totals[entry.row]
        return f"{entry.word} is rare here ({total:,.0f} features counted), so its senses are uncertain."

    def similar(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """The `count` words most similar to `word`, with their cosines."""
        entry = self.entry(word)
        grouping = self.grouping(entry.word_class)
        return [(grouping.space.words[other], cosine) for other, cosine in grouping.similar(entry.row, count)]

    def to_frame(self, words: Iterable[str] | None = None) -> pd.DataFrame:
        """A row for each sense of these words, or of all."""
        rows = [
            (
                word,
                number,
                round(sense.similarity, 4),
                sense.committee + 1,
                ", ".join(sense.members),
                "; ".join(sense.features),
            )
            for word in (self if words is None else words)
            for number, sense in enumerate(self[word], 1)
        ]
        return pd.DataFrame(rows, columns=["word", "sense", "similarity", "committee", "members", "features"])

    def committees(self, word_class: str) -> pd.DataFrame:
        """A row for each committee of a class of words, in the order found."""
        grouping = self.grouping(word_class)
        rows = [
            (number + 1, ", ".join(grouping.members(number)), "; ".join(grouping.features(number)))
            for number in range(len(grouping.committees))
        ]
        return pd.DataFrame(rows, columns=["committee", "members", "features"])

    def to_json(self, words: Iterable[str] | None = None) -> str:
        def fields(sense: CommitteeSense) -> dict[str, Any]:
            return {"similarity": round(sense.similarity, 4), "members": sense.members, "features": sense.features}

        senses = {word: list(map(fields, self[word])) for word in (self if words is None else words)}
        return json.dumps(senses)

    def senses_bytes(self, suffix: str, words: Iterable[str] | None = None) -> bytes:
        return frame_csv(self.to_frame(words)) if suffix == ".csv" else f"{self.to_json(words)}\n".encode()

    def write(self, path: str | Path, words: Iterable[str] | None = None) -> None:
        """Write the senses of these `words`, or of all, to a `path` that ends in .csv or .json."""
        write_whole(path, self.senses_bytes(output_suffix(path, SENSE_SUFFIXES), words))

    def write_counts(self, path: str | Path) -> None:
        """Write the counts to a `path` that ends in .csv or .parquet, which `find_committees` reads again."""
        write_whole(path, counts_bytes(self.counts, output_suffix(path, COUNT_SUFFIXES)))


class UnknownWordError(HermitError, KeyError):
    """A KeyError too, so that `in` and `get` work."""

    __str__ = HermitError.__str__


def find_committees(
    inputs: Any = None,
    *,
    language: str | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Thesaurus:
    """Find the senses of every word by Clustering by Committee (Pantel and Lin, 2003).

    Args:
        inputs: A corpus, anything that `read_corpus` takes, or a table with the columns word, feature and count.
            None stands for the sample counts.
        language: A code such as `en`. None detects it.
        jobs: How many processes parse. None is one for each core.
        progress: Called with the task at hand, how much is done, and of how much.
        **settings: Changes to the preset's, from those listed below.
    """
    params = Params.of(cbc.PRESET.name, **settings)
    return Thesaurus(load_counts(inputs, params, ReadOptions(language=language), progress, jobs), params, progress)


document_settings(find_committees, cbc.METHOD.settings)


def load_counts(inputs: Any, params: Params, options: ReadOptions, progress: Progress, jobs: int | None) -> Counts:
    if inputs is None:
        return table.sample_counts()
    if isinstance(inputs, pd.DataFrame) and table.has_count_columns(inputs.columns):
        return table.counts_of_table("the DataFrame", inputs)
    given = inputs if isinstance(inputs, list | tuple) else [inputs]
    files = [Path(item) for item in given if isinstance(item, str | os.PathLike) and os.path.isfile(item)]
    if path := next(filter(table.is_table_of_counts, files), None):
        if len(given) > 1:
            raise HermitError(f"{path} is a table of counts, so it must be the only input.")
        return table.read_counts(path.name, path.read_bytes(), options.encoding)
    corpus = inputs if isinstance(inputs, Corpus) else open_corpus(inputs, options).load(progress)
    return count_features([replace(corpus, language=options.language or corpus.language)], params, progress, jobs)


def counts_bytes(counts: Counts, suffix: str) -> bytes:
    frame = counts.to_frame()
    return frame_csv(frame) if suffix == ".csv" else frame.to_parquet(index=False, compression="zstd")


def frame_csv(frame: pd.DataFrame) -> bytes:
    return csv_bytes({str(name): column.tolist() for name, column in frame.items()})
