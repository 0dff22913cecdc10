"""Input that is already in memory: a DataFrame, or a list of texts."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from hermit_core.corpus.corpus import FileReport, Report
from hermit_core.corpus.readers import plain
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.options import ReadOptions
from hermit_core.corpus.readers.rows import Rows
from hermit_core.corpus.readers.stream import Chunk, Stream
from hermit_core.corpus.readers.table import Block, cell_text, read_table, unique_header

_ROWS = 10_000


class TextStream(Stream):
    """Each text is read as a file of running text would be. Its first passage has its place in the list as its id."""

    def __init__(self, texts: list[str], options: ReadOptions) -> None:
        super().__init__("The list", options)
        self._texts, self.size = texts, len(texts)

    def _chunks(self, report: Report) -> Iterator[Chunk]:
        report.files.append(FileReport(self.name, "text", documents=self.size))
        for start in range(0, self.size, _ROWS):
            rows = Rows(given_ids=False)
            for place, text in enumerate(map(cell_text, self._texts[start : start + _ROWS]), start + 1):
                if "\n" in text or "\r" in text or len(text) > plain.LONGEST_PASSAGE:
                    ids, texts = self._passages(str(place), text, report.files[-1])
                else:
                    ids, texts = [str(place)], [text]
                rows.ids += ids
                rows.texts += texts
            yield Chunk(rows, None, min(start + _ROWS, self.size))

    def _passages(self, name: str, text: str, report: FileReport) -> tuple[list[str], list[str]]:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        source = OpenFile(name, b"", BytesIO(), self.options, report)
        parts = [piece() for piece in plain.read_text(source, [text], self.options.layout or plain.layout_of(text))]
        ids, texts = [id for part in parts for id in part.ids], [text for part in parts for text in part.texts]
        return ([name, *ids[1:]], texts) if texts else ([name], [""])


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
