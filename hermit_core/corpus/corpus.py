"""A corpus as the readers deliver it: batches of passages."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress, ordered_map, silent
from hermit_core.base.wording import abridged
from hermit_core.corpus.passages import Passages, join_columns

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Batch:
    """A few megabytes of one file. Each column has a row for each passage."""

    passages: Passages
    ids: Array
    instances: bool = False
    """Whether each passage is one context. In running text each occurrence of a word is."""
    words: Array | None = None
    """The word that each instance is an instance of, such as `bank` or `bank.n`."""
    marked: Array | None = None
    """The target's start and end in bytes within the passage, -1 where it is not marked."""
    sentence: Array | None = None
    """Likewise the sentence in which an unmarked target is looked for first."""
    gold: Array | None = None
    metadata: Mapping[str, Array] = field(default_factory=dict)
    is_concordance: bool = False
    """Whether the marks are the hits of a search, which may be of several words."""

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def rows_of_words(self) -> Mapping[str, list[int]]:
        """The instances of each word that the batch names."""
        words = [] if self.words is None else self.words.tolist()
        rows: dict[str, list[int]] = {}
        if words and words.count(words[0]) == len(words):
            rows[words[0]] = list(range(len(words)))
        else:
            for row, word in enumerate(words):
                rows.setdefault(word, []).append(row)
        rows.pop("", None)
        return rows

    def joins(self, other: "Batch") -> bool:
        """Whether both are running text with the same tags."""
        return not (self.instances or other.instances) and self.passages.tags.keys() == other.passages.tags.keys()

    @staticmethod
    def join(parts: Sequence["Batch"]) -> "Batch":
        """Running text end to end."""
        if len(parts) == 1:
            return parts[0]
        metadata = join_columns([part.metadata for part in parts], [len(part) for part in parts])
        ids = np.concatenate([part.ids for part in parts])
        return Batch(Passages.join([part.passages for part in parts]), ids, metadata=metadata)


class Skip(NamedTuple):
    """Something that was left out: a place in a file, or with no place the whole file."""

    file: str
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.file}, {self.place} {self.reason}" if self.place else f"{self.file} {self.reason}"


@dataclass
class FileReport:
    """How one file was understood. A file that was skipped has no format."""

    name: str
    format: str = ""
    encoding: str = ""
    layout: str = ""
    delimiter: str = ""
    sheets: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    """Each column's role, or "metadata"."""
    examples: dict[str, str] = field(default_factory=dict)
    """For tagged text, whose columns often have no names, the first few cells of each."""
    header_row: int | None = None
    """The number of a table's header line or row, or 0 if it has none."""
    documents: int = 0
    bad_bytes: int = 0
    """How many bytes were not UTF-8, and were replaced."""
    repeated: int = 0
    """Concordance lines that an earlier line equals. They are kept, with "yes" in the metadata `repeated`."""
    skipped: list[Skip] = field(default_factory=list)


@dataclass
class Report:
    """How a corpus was understood, for the user to check."""

    files: list[FileReport] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    """The ids given to instances whose own was taken."""

    @property
    def skipped(self) -> list[Skip]:
        return [skip for file in self.files for skip in file.skipped]

    def notes(self) -> list[str]:
        """A sentence for each thing that the user may not expect."""
        notes = []
        if skipped := self.skipped:
            more = f" And {len(skipped) - 3:,} more." if len(skipped) > 3 else ""
            notes.append(f"Skipped: {' '.join(map(str, skipped[:3]))}{more}")
        return notes + self.remarks()

    def remarks(self) -> list[str]:
        """The notes on what was kept."""
        remarks = []
        by_encoding: dict[str, list[str]] = {}
        for file in self.files:
            if file.format and file.encoding and not file.encoding.startswith(("utf", "ascii")):
                by_encoding.setdefault(file.encoding, []).append(file.name)
        for encoding, names in by_encoding.items():
            remarks.append(
                f"Read as {encoding}: {abridged(names, 3)}. If accents look wrong, name the encoding (--encoding)."
            )
        if mended := [f"{file.bad_bytes:,} in {file.name}" for file in self.files if file.bad_bytes]:
            remarks.append(f"Bytes that are not UTF-8, replaced by \ufffd: {abridged(mended, 3)}.")
        if repeated := sum(file.repeated for file in self.files):
            remarks.append(f"Concordance lines that repeat an earlier one, kept and flagged as repeated: {repeated:,}.")
        if self.renamed:
            remarks.append(f"Repeated ids, kept under a new id such as {self.renamed[0]}: {len(self.renamed):,}.")
        return remarks


class Batches(Protocol):
    """A corpus in memory, or one that is read as it is used."""

    @property
    def name(self) -> str: ...

    @property
    def language(self) -> str: ...

    @property
    def report(self) -> Report: ...

    def map(
        self, function: Callable[[Batch], Result], jobs: int | None = None, progress: Progress = silent
    ) -> Iterator[Result]:
        """The function's result for each batch, in order."""


@dataclass(frozen=True, eq=False)
class Corpus:
    """Text that has been read and tokenised."""

    name: str
    language: str
    batches: tuple[Batch, ...]
    report: Report = field(default_factory=Report)

    def __repr__(self) -> str:
        return (
            f"Corpus({self.name!r}, language {self.language}, {self.tokens:,} tokens, {len(self.words):,} words named)"
        )

    @property
    def tokens(self) -> int:
        return sum(len(batch.passages.words) for batch in self.batches)

    def map(
        self, function: Callable[[Batch], Result], jobs: int | None = None, progress: Progress = silent
    ) -> Iterator[Result]:
        return ordered_map(function, self.batches, jobs if len(self.batches) > 1 else 1)

    @cached_property
    def words(self) -> dict[str, int]:
        """The words that the corpus names as targets, with their numbers of instances."""
        counts: dict[str, int] = {}
        for batch in self.batches:
            for word, rows in batch.rows_of_words.items():
                counts[word] = counts.get(word, 0) + len(rows)
        return counts
