"""Input that is already in memory: a DataFrame, or a list of texts."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from hermit_core.corpus.corpus import FileReport, Report
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.options import ReadOptions
from hermit_core.corpus.readers.rows import Rows
from hermit_core.corpus.readers.stream import Chunk, Stream
from hermit_core.corpus.readers.table import Block, cell_text, read_table, unique_header

_ROWS = 10_000


class TextStream(Stream):
    """Each text is one passage of running text, with its place in the list as its id."""

    def __init__(self, texts: list[str], options: ReadOptions) -> None:
        super().__init__("The list", options)
        self._texts, self.size = texts, len(texts)

    def _chunks(self, report: Report) -> Iterator[Chunk]:
        report.files.append(FileReport(self.name, "text", documents=self.size))
        for start in range(0, self.size, _ROWS):
            texts = list(map(cell_text, self._texts[start : start + _ROWS]))
            ids = list(map(str, range(start + 1, start + len(texts) + 1)))
            yield Chunk(Rows(texts, ids, given_ids=False), None, start + len(texts))


class FrameStream(Stream):
    def __init__(self, frame: Any, options: ReadOptions) -> None:
        super().__init__("The DataFrame", options)
        self._frame, self.size = frame, len(frame)

    def _chunks(self, report: Report) -> Iterator[Chunk]:
        report.files.append(entry := FileReport(self.name, "csv"))
        for rows in read_table(OpenFile(self.name, b"", BytesIO(), self.options, entry), self._blocks(), "row"):
            yield Chunk(rows, None, entry.documents)

    def _blocks(self) -> Iterator[Block]:
        header = unique_header([cell_text(name) for name in self._frame.columns])
        for start in range(0, self.size, _ROWS):
            part = self._frame.iloc[start : start + _ROWS].astype(object)
            columns = ([cell_text(cell) for cell in column] for column in part.where(part.notna(), None).to_numpy().T)
            yield Block(dict(zip(header, columns, strict=True)), range(start + 1, start + len(part) + 1), "row")
