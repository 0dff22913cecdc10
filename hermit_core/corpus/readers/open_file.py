"""One file on its way through a reader."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO, Any

from hermit_core.base.errors import HermitError
from hermit_core.corpus.corpus import FileReport, Skip
from hermit_core.corpus.readers.limits import MB, oversized
from hermit_core.corpus.readers.options import ReadOptions

HEAD = 8 * MB
"""How much of a file is seen before deciding how to read it."""

# A shorter list than the library's own, which takes Western text with few accents for a rare code page.
_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp874 "
    "koi8-r gb18030 big5hkscs cp932 euc_jis_2004 cp949"
)
_LONGEST_LINE = 16 * MB


class NotCorpusError(HermitError):
    """A file holds no corpus. Given by name it is an error; in a folder or an archive it is skipped and listed."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"{name} {reason}")
        self.reason = reason


@dataclass
class OpenFile:
    """A file's first bytes and the stream of the rest, with the report that its reader fills in."""

    name: str
    head: bytes
    rest: IO[bytes]
    options: ReadOptions
    report: FileReport
    uploaded: bool = False

    @property
    def is_whole(self) -> bool:
        return len(self.head) < HEAD

    @cached_property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def encoding(self) -> str:
        import chardet

        encoding = self.options.encoding
        if not encoding:
            encoding = chardet.detect(self.head, max_bytes=HEAD, include_encodings=_ENCODINGS.split())["encoding"]
        if not encoding and b"\0" in self.head:
            raise NotCorpusError(self.name, "is not text. If it is, name its encoding (--encoding).")
        self.report.encoding = "utf-8" if encoding in (None, "ascii") else encoding.lower()
        return self.report.encoding

    @cached_property
    def sample(self) -> str:
        """The beginning as text, in whole lines if it has any."""
        text = self.head[: MB // 4].decode(self.encoding, "replace").lstrip("\ufeff")
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        return text if len(self.head) <= MB // 4 else text.rpartition("\n")[0] or text

    def binary(self) -> IO[bytes]:
        return io.BufferedReader(_Rejoined(self.head, self.rest), 1 << 16)

    def seekable(self) -> IO[bytes]:
        if isinstance(self.rest, io.BytesIO) or type(self.rest) is io.BufferedReader:
            self.rest.seek(0)
            return self.rest
        return io.BytesIO(self.head + self.rest.read())

    def text(self) -> IO[str]:
        return io.TextIOWrapper(self.binary(), self.encoding)

    def lines(self) -> Iterator[str]:
        """The lines of a format that has a record on each, with their line ends."""
        text = self.text()
        for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE:
                raise oversized(f"{self.name}, line {number}")
            # Files joined with `cat` carry a byte order mark at the start of each part.
            yield line.lstrip("\ufeff")

    def skip(self, place: str, reason: str) -> None:
        self.report.skipped.append(Skip(self.name, place, reason))


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
