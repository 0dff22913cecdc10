"""One file on its way through a reader."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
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
    "cp1257 iso8859-1 iso8859-2 iso8859-5 cp866 mac-roman koi8-r gb18030 big5hkscs cp932 euc_jis_2004 cp949"
)
_WESTERN = ("windows-1252", "iso-8859-1", "macroman")
_TOO_CLOSE = 0.98
"""The detector cannot tell two readings apart if its confidence in the second is this share of that in the first."""
_BAD_BYTE = re.compile("[\udc80-\udcff]")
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
    metadata: dict[str, str] = field(default_factory=dict)
    """What its header says of all its running text."""

    @property
    def is_whole(self) -> bool:
        return len(self.head) < HEAD

    @cached_property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def encoding(self) -> str:
        self.report.encoding = self.options.encoding or self._detected_encoding()
        return self.report.encoding

    def _detected_encoding(self) -> str:
        import chardet

        guesses = chardet.detect_all(
            self.head, ignore_threshold=True, max_bytes=HEAD, include_encodings=_ENCODINGS.split()
        )
        best = (guesses[0]["encoding"] or "").lower()
        if best.startswith("utf") or best == "ascii":
            return best.replace("ascii", "utf-8")
        if _is_mostly_utf8(self.head):
            return "utf-8"
        if not best:
            raise NotCorpusError(self.name, "is not text. If it is, name its encoding (--encoding).")
        close = [guess for guess in guesses if guess["confidence"] >= _TOO_CLOSE * guesses[0]["confidence"]]
        names = [guess["encoding"].lower() for guess in close if guess["encoding"]]
        # Text with few accents fits many encodings equally, and then is nearly always in the commonest.
        if "windows-1252" in names and (best in _WESTERN or self._reads_alike(best, "windows-1252")):
            return "windows-1252"
        if rival := next((name for name in names if not self._reads_alike(best, name)), None):
            raise HermitError(
                f"{self.name} could be in {best} or in {rival}, which read differently. "
                "Name its encoding (--encoding), or save it as UTF-8."
            )
        return best

    def _reads_alike(self, encoding: str, other: str) -> bool:
        return self.head.decode(encoding, "replace") == self.head.decode(other, "replace")

    @cached_property
    def sample(self) -> str:
        """The beginning as text, in whole lines if it has any."""
        text = self.head[: MB // 4].decode(self.encoding, "replace").lstrip("\ufeff")
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        return text if len(self.head) <= MB // 4 else text.rpartition("\n")[0] or text

    def binary(self) -> IO[bytes]:
        return io.BufferedReader(_Rejoined(self.head, self.rest), 1 << 16)

    def seekable(self) -> IO[bytes]:
        if not (isinstance(self.rest, io.BytesIO) or type(self.rest) is io.BufferedReader):
            self.rest = io.BytesIO(self.head + self.rest.read())
        self.rest.seek(0)
        return self.rest

    def blocks(self, size: int) -> Iterator[str]:
        """The text in blocks of `size` characters."""
        text = self._text()
        return map(self._mended, iter(lambda: text.read(size), ""))

    def lines(self) -> Iterator[str]:
        """The lines of a format that has a record on each, with their line ends."""
        text = self._text()
        for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE:
                raise oversized(f"{self.name}, line {number}")
            # Files joined with `cat` carry a byte order mark at the start of each part.
            yield self._mended(line).lstrip("\ufeff")

    def _text(self) -> IO[str]:
        # A beginning in plain ASCII says nothing about bytes that come later.
        is_certain = bool(self.options.encoding) or not self.head.isascii()
        is_utf8 = codecs.lookup(self.encoding).name.startswith("utf-8")
        return io.TextIOWrapper(self.binary(), self.encoding, "surrogateescape" if is_utf8 and is_certain else "strict")

    def _mended(self, text: str) -> str:
        """Replace and count the bytes that were not UTF-8, which the decoder has left as surrogates."""
        try:
            text.isascii() or text.encode()
        except UnicodeEncodeError:
            text, count = _BAD_BYTE.subn("\ufffd", text)
            self.report.bad_bytes += count
        return text

    def skip(self, place: str, reason: str) -> None:
        self.report.skipped.append(Skip(self.name, place, reason))


def _is_mostly_utf8(data: bytes) -> bool:
    """Detectors rule UTF-8 out at one bad or control byte, but programs that cut lines by bytes leave many."""
    text = data.decode(errors="replace")
    bad, beyond_ascii = text.count("\ufffd"), len(text) - len(text.encode("ascii", "ignore"))
    return 3 * bad <= beyond_ascii and 100 * data.count(0) <= len(data)


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
