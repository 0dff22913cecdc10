"""From what the user names to the files within: paths, folders, archives and uploads."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.limits import check_upload, nested
from hermit_core.corpus.readers.open_file import HEAD
from hermit_core.corpus.readers.options import ReadOptions

_ABOUT = re.compile(
    r"read_?me([._-].*)?|(licen[cs]e|copying|changelog|citation)([._-](\w\w|mit|gpl|bsd|apache|cc-.*))?(\.\w{2,4})?",
    re.IGNORECASE,
)
_HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$|Thumbs\.db$|desktop\.ini$)")
_COMPRESSED = re.compile(r"\.(gz|xz)$", re.IGNORECASE)


class Upload(NamedTuple):
    """A file that came from a browser. Only these are held to the limits on size."""

    name: str
    data: bytes
    options: ReadOptions | None = None
    """How to read it, if not like the other files."""


class Input(NamedTuple):
    """A file or an archive, under the name that its ids and metadata will carry."""

    name: str
    content: Path | bytes
    size: int
    in_folder: bool
    options: ReadOptions | None = None


class File(NamedTuple):
    name: str
    head: bytes
    rest: IO[bytes]
    is_member: bool
    """Whether it was found in a folder or an archive, and so may be something other than text."""


def list_inputs(given: Sequence[Path | Upload]) -> list[Input]:
    """Every file that is named or lies in a named folder, once."""
    inputs: dict[object, Input] = {}
    for item in given:
        if isinstance(item, Upload):
            check_upload(item.name, len(item.data))
            inputs.setdefault(item, Input(_label(item.name), item.data, len(item.data), False, item.options))
            continue
        with reading(str(item)):
            is_folder, folder = item.is_dir(), Path(os.path.abspath(item)).name
            for path in _walk(item) if is_folder else [item]:
                name = f"{folder}/{path.relative_to(item).as_posix()}" if is_folder else path.name
                name = name.removeprefix(".") if is_folder else name
                inputs.setdefault(path.resolve(), _of_path(_label(name), path, is_folder))
    return list(inputs.values())


def open_input(given: Input) -> IO[bytes]:
    return given.content.open("rb") if isinstance(given.content, Path) else io.BytesIO(given.content)


def files_in(given: Input, stream: IO[bytes], *, uploaded: bool) -> Iterator[File]:
    """The input itself, or the members of an archive in turn. Each must be read before the next is asked for."""
    head = stream.read(HEAD)
    packing = packing_of(head)
    if not packing:
        yield File(given.name, head, stream, given.in_folder)
        return
    from hermit_core.corpus.readers import archives

    if uploaded and isinstance(given.content, bytes):
        archives.check_archive(given.name, packing, given.content)
    stream.seek(0)
    for member, content in archives.members(given.name, packing, stream, uploaded):
        name = _label(member) if member else _COMPRESSED.sub("", given.name)
        if member and _HIDDEN.search(name):
            continue
        head = content.read(HEAD)
        if packing_of(head) and not name.endswith(".jar"):
            raise nested(given.name, name)
        yield File(name, head, content, bool(member) or given.in_folder)


def packing_of(head: bytes) -> str | None:
    if head.startswith((b"PK\3\4", b"PK\5\6")):
        return None if is_office_file(head) else "zip"
    if head.startswith(b"\x1f\x8b"):
        return "gz"
    if head.startswith(b"\xfd7zXZ\0"):
        return "xz"
    return "tar" if head[257:263] in (b"ustar\0", b"ustar ") else None


def is_office_file(head: bytes) -> bool:
    """Workbooks and documents are zip files too, told by their first member."""
    first = (b"[Content_Types].xml", b"_rels/", b"docProps/", b"xl/", b"word/", b"mimetype", b"META-INF/container")
    return head.startswith(b"PK\3\4") and head[30:60].startswith(first)


def describes_corpus(name: str) -> bool:
    return bool(_ABOUT.fullmatch(name.rpartition("/")[2]))


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn the ways in which a file can fail to be read into a message that names it."""
    try:
        yield
    except HermitError:
        raise
    except UnicodeError as error:
        encoding = getattr(error, "encoding", "valid").replace("charmap", "one encoding's")
        raise HermitError(
            f"{name} is not {encoding} text throughout. Name its encoding (--encoding), or save it as UTF-8."
        ) from error
    except Exception as error:
        from hermit_core.corpus.readers.archives import DAMAGE

        if isinstance(error, DAMAGE):
            raise HermitError(f"{name} is damaged or was cut short.") from error
        if isinstance(error, OSError):
            raise HermitError(f"Cannot read {name}: {error.strerror or error}.") from error
        raise


def _of_path(name: str, path: Path, in_folder: bool) -> Input:
    # A pipe can be read only once, and the language is detected in a pass of its own.
    if path.exists() and not path.is_file():
        data = path.read_bytes()
        return Input(name, data, len(data), in_folder)
    return Input(name, path, path.stat().st_size, in_folder)


def _walk(folder: Path) -> list[Path]:
    paths = (path for path in folder.rglob("*") if not _HIDDEN.search(path.relative_to(folder).as_posix()))
    return sorted((path for path in paths if path.is_file()), key=Path.as_posix)


def _label(name: str) -> str:
    return name.encode(errors="replace").decode()
