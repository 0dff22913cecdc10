"""Zip, tar, gzip and xz, read as streams. Nothing is written to disk, so a member's name is only a label."""

import gzip
import io
import lzma
import math
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, cast

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.limits import MB, check_unpacked, nested

DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, gzip.BadGzipFile, tarfile.TarError)
_ARCHIVE_NAME = re.compile(r"\.(zip|tar|t?gz|t?xz)$", re.IGNORECASE)
_BLOCK = 512


def members(
    name: str, packing: str, stream: IO[bytes], uploaded: bool = True
) -> Iterator[tuple[str | None, IO[bytes]]]:
    """Each file's name and content. A single compressed file has no name of its own."""
    if packing == "zip":
        with open_zip(name, stream) as archive:
            for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
                if not entry.is_dir():
                    with open_entry(name, archive, entry) as content:
                        yield entry.filename.replace("\\", "/"), content
        return
    stream, is_tar = _decompress(packing, stream)
    if not is_tar:
        yield None, stream
        return
    with tarfile.open(fileobj=stream, mode="r:", errors="replace") as tar:
        size = 0
        for member in tar:
            # A sparse member, or one with an extended header, can be larger than `check_archive` saw.
            if uploaded:
                check_unpacked(name, size := size + member.size)
            if member.isfile():
                yield member.name.removeprefix("./"), cast(IO[bytes], tar.extractfile(member))
    # A checksum is verified only at the end of the compressed stream, which lies past the last member.
    stream.seek(0, io.SEEK_END)


def open_entry(name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(entry)
    except (RuntimeError, ValueError) as error:
        raise HermitError(f"{name} is damaged, has a password or is packed in a rare way: unpack it first.") from error


def check_archive(name: str, packing: str, data: bytes) -> None:
    """Refuse an upload that is past a limit before any of it is parsed or kept."""
    if packing == "zip":
        check_zip(name, io.BytesIO(data))
        return
    check_unpacked(name, _declared_size(packing, data))
    stream, is_tar = _decompress(packing, io.BytesIO(data))
    if is_tar:
        _check_tar(name, stream)
        return
    size = 0
    while chunk := stream.read(MB):
        size += len(chunk)
        check_unpacked(name, size)


def check_zip(name: str, stream: IO[bytes]) -> None:
    # `zipfile` never gives more of a member than its declared size.
    files = [entry for entry in open_zip(name, stream).infolist() if not entry.is_dir()]
    check_unpacked(name, sum(entry.file_size for entry in files), len(files))
    for entry in files:
        if _ARCHIVE_NAME.search(entry.filename):
            raise nested(name, entry.filename)


def open_zip(name: str, stream: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(stream)
    except (RuntimeError, ValueError) as error:
        raise zipfile.BadZipFile(name) from error


def _decompress(packing: str, stream: IO[bytes]) -> tuple[IO[bytes], bool]:
    if packing != "tar":
        stream = cast(IO[bytes], gzip.GzipFile(fileobj=stream) if packing == "gz" else lzma.LZMAFile(stream))  # noqa: SIM115
    is_tar = stream.read(_BLOCK)[257:262] == b"ustar"
    stream.seek(0)
    return stream, is_tar


def _check_tar(name: str, stream: IO[bytes]) -> None:
    """Walk the headers (POSIX ustar) by hand: 100,000 of them take 0.2 s, and 1.5 s with `tarfile`."""
    size = files = 0
    while (header := stream.read(_BLOCK)).strip(b"\0"):
        field = header[124:136]  # The size: in octal, or in binary after the byte 0x80.
        try:
            length = int.from_bytes(field[1:]) if field[:1] == b"\x80" else abs(int(field.strip(b"\0 ") or b"0", 8))
        except ValueError as error:
            raise tarfile.ReadError(name) from error
        is_file = header[156:157] in (b"0", b"\0", b"7", b"S")
        size += length if is_file else length + _BLOCK
        files += int(is_file)
        check_unpacked(name, size, files)
        if is_file and _ARCHIVE_NAME.search(member := header[:100].rstrip(b"\0").decode(errors="replace")):
            raise nested(name, member)
        stream.seek(math.ceil(length / _BLOCK) * _BLOCK, io.SEEK_CUR)


def _declared_size(packing: str, data: bytes) -> int:
    """The unpacked size that the trailer gives, which the libraries do not tell. It is never relied on.

    It refuses an honest file that is too large at once, where unpacking 2 GB takes at least 2 s (gzip) or 3 s (xz).
    """
    if packing == "gz":
        # In a file that was cut short these four bytes are noise, mostly beyond what deflate can pack into it.
        size = int.from_bytes(data[-4:], "little")
        return size if size <= 1032 * len(data) else 0
    if packing != "xz" or not data.endswith(b"YZ"):
        return 0
    # The index: a zero, the number of blocks, then each one's packed and unpacked size, seven bits to a byte.
    index = data[-12 - 4 * (int.from_bytes(data[-8:-4], "little") + 1) : -16][:MB]
    numbers = re.findall(rb"[\x80-\xff]{0,8}[\0-\x7f]", index)[3::2]
    return sum((byte & 127) << 7 * place for number in numbers for place, byte in enumerate(number))
