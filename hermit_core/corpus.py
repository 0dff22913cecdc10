"""A corpus as the readers deliver it: batches of passages."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol, TypeVar

from hermit_core.columns import Array
from hermit_core.parallel import Progress, ordered_map, silent
from hermit_core.passages import Passages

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

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def rows_of_words(self) -> Mapping[str, list[int]]:
        """The instances of each word that the batch names."""
        rows: dict[str, list[int]] = {}
        for row, word in enumerate([] if self.words is None else self.words.tolist()):
            rows.setdefault(word, []).append(row)
        rows.pop("", None)
        return rows


class Batches(Protocol):
    """A corpus in memory, or one that is read as it is used."""

    @property
    def name(self) -> str: ...

    @property
    def language(self) -> str: ...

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
