"""A corpus that is read as it is used: one thread reads the files, and the others parse and tokenise."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import Event
from types import MappingProxyType
from typing import NamedTuple, TypeVar

import numpy as np

from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, ordered_map, silent
from hermit_core.corpus.corpus import Batch, Corpus, FileReport, Report, Skip
from hermit_core.corpus.passages import Pool
from hermit_core.corpus.readers.dates import date_in_name
from hermit_core.corpus.readers.formats import read_file
from hermit_core.corpus.readers.ids import Ids, unique_name
from hermit_core.corpus.readers.inputs import File, Upload, describes_corpus, files_in, list_inputs, open_input, reading
from hermit_core.corpus.readers.open_file import NotCorpusError, OpenFile
from hermit_core.corpus.readers.options import ReadOptions
from hermit_core.corpus.readers.roles import find_column
from hermit_core.corpus.readers.rows import Piece, Rows, to_batch
from hermit_core.corpus.readers.usage_graphs import UsageGraphs
from hermit_core.corpus.text.language import detect_language, language_code

Result = TypeVar("Result")
_LANGUAGE_SAMPLE = 30_000


class Chunk(NamedTuple):
    """A piece of the input, with its file and how much of the input has been read by its end."""

    piece: Piece
    file: str | None = None
    done: int = 0
    metadata: Mapping[str, str] = MappingProxyType({})

    def rows(self) -> Rows:
        return self.piece if isinstance(self.piece, Rows) else self.piece()


class Stream(ABC):
    """Batches that are made afresh on each pass, and not kept. `report` tells of the latest pass."""

    size = 0
    requires_columns = True
    """False where the columns were chosen for other files, and count here only if they exist."""

    def __init__(self, name: str, options: ReadOptions) -> None:
        self.name, self.options, self.report = name, options, Report()
        self._language = options.language and language_code(options.language)

    @abstractmethod
    def _chunks(self, report: Report) -> Iterator[Chunk]: ...

    @cached_property
    def language(self) -> str:
        if self._language:
            return self._language
        sample = ""
        for chunk in self._chunks(self.report):
            texts = chunk.rows().texts
            sample += "\n".join(text[: _LANGUAGE_SAMPLE // 10] for text in texts[:: 1 + len(texts) // 300]) + "\n"
            if len(sample) >= _LANGUAGE_SAMPLE // 3:
                break
        return detect_language(sample[:_LANGUAGE_SAMPLE])

    def map(
        self, function: Callable[[Batch], Result], jobs: int | None = None, progress: Progress = silent
    ) -> Iterator[Result]:
        language = self.language
        self.report = report = Report()
        ids = Ids(report)

        def work(turn: tuple[Chunk, Event, Event]) -> tuple[list[Result], int]:
            chunk, earlier, own = turn
            # Ids are claimed in input order, so which of two gets renamed does not depend on the threads.
            try:
                rows = chunk.rows()
                earlier.wait()
                ids.claim(rows)
            finally:
                own.set()
            return [function(to_batch(rows, chunk.file, chunk.metadata, language))] if rows.ids else [], chunk.done

        empty = True
        for results, done in ordered_map(work, _in_turn(self._chunks(report)), jobs):
            progress(f"Reading {self.name}", done, self.size)
            empty = empty and not results
            yield from results
        if empty:
            raise HermitError(" ".join([f"{self.name} holds no text.", *map(str, report.skipped[:1])]))
        self._check_columns(report)

    def load(self, progress: Progress = silent) -> Corpus:
        """Read everything into memory."""
        pool, emptied = Pool(), []
        for batch in _joined(self.map(lambda batch: batch, progress=progress)):
            pool.add(batch.passages)
            emptied.append(replace(batch, passages=batch.passages.take(np.arange(0))))
        batches = tuple(replace(batch, passages=view) for batch, view in zip(emptied, pool.views(), strict=True))
        return Corpus(self.name, self.language, batches, self.report)

    def _check_columns(self, report: Report) -> None:
        """A chosen column need not be in every table, but one that is in none is a mistake."""
        tables = [file.columns for file in report.files if file.columns]
        for role, column in self.options.columns.items():
            taken = (table.get(find_column(list(table), column) or "") for table in tables)
            if self.requires_columns and column and tables and role not in taken:
                raise HermitError(f"There is no column {column!r} for the {role}. There are: {', '.join(tables[0])}.")


class FileStream(Stream):
    def __init__(self, given: Sequence[Path | Upload], options: ReadOptions) -> None:
        first = given[0].name or str(given[0])
        super().__init__(first if len(given) == 1 else f"{first} and {len(given) - 1} more", options)
        self._inputs = list_inputs(given)
        self._uploaded = any(isinstance(item, Upload) for item in given)
        self._graphs = UsageGraphs(self._inputs, self._uploaded)
        self.size = sum(item.size for item in self._inputs)

    def _chunks(self, report: Report) -> Iterator[Chunk]:
        done = 0
        names: dict[str, int] = {}
        for item in self._inputs:
            with reading(item.name), open_input(item) as stream:
                for file in files_in(item, stream, uploaded=self._uploaded):
                    name = unique_name(file.name, names)
                    for piece, metadata in self._pieces(file._replace(name=name), report, item.options or self.options):
                        yield Chunk(piece, name, done + stream.tell(), metadata)
            done += item.size

    def _pieces(self, file: File, report: Report, options: ReadOptions) -> Iterator[tuple[Piece, dict[str, str]]]:
        if self._graphs.is_companion(file.name):
            return
        entry = FileReport(file.name)
        report.files.append(entry)
        try:
            if file.is_member and describes_corpus(file.name):
                raise NotCorpusError(file.name, "is about the corpus, not part of it.")
            source = OpenFile(file.name, file.head, file.rest, options, entry, self._uploaded)
            named_date = date_in_name(file.name)
            with reading(file.name):
                for piece in read_file(source):
                    self._graphs.add_gold(file.name, piece)
                    yield piece, named_date | source.metadata
        except NotCorpusError as error:
            entry.format = ""
            if not file.is_member:
                raise
            entry.skipped.append(Skip(file.name, "", error.reason))


def _in_turn(chunks: Iterator[Chunk]) -> Iterator[tuple[Chunk, Event, Event]]:
    earlier = Event()
    earlier.set()
    for chunk in chunks:
        own = Event()
        yield chunk, earlier, own
        earlier = own


def _joined(batches: Iterator[Batch]) -> Iterator[Batch]:
    """Short files of running text together, so that searching a corpus of thousands costs no more than one."""
    waiting: list[Batch] = []
    size = 0
    for batch in batches:
        if waiting and (size > 1_000_000 or not waiting[0].joins(batch)):
            yield Batch.join(waiting)
            waiting, size = [], 0
        waiting.append(batch)
        size += len(batch.passages.text)
    yield Batch.join(waiting)
