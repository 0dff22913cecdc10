"""How large the input may be."""

from hermit_core.base.errors import HermitError

MB = 1 << 20
UPLOAD = 500 * MB
UNPACKED = 2048 * MB
ARCHIVED_FILES = 100_000
INSTANCE = MB
DOCUMENT = 50 * MB
"""Of the markup in an uploaded Word document, which is parsed in memory."""


def oversized(place: str) -> HermitError:
    return HermitError(f"{place}: a table cell or an instance is over the limit of 1 MB.")


def nested(archive: str, member: str) -> HermitError:
    return HermitError(f"{archive} holds the archive {member}. An archive inside an archive is refused: unpack it.")


def check_upload(name: str, size: int) -> None:
    if size > UPLOAD:
        raise HermitError(f"{name} is over the limit of 500 MB for an upload. The command line has no such limit.")


def check_unpacked(name: str, size: int, files: int = 1) -> None:
    if size > UNPACKED:
        raise HermitError(f"{name} unpacks to more than 2 GB, the limit for an upload. The command line has none.")
    if files > ARCHIVED_FILES:
        raise HermitError(f"{name} holds more than 100,000 files, the limit for an upload. The command line has none.")


def check_document(name: str, size: int) -> None:
    if size > DOCUMENT:
        raise HermitError(f"{name} holds more than 50 MB of text and markup, the limit for an uploaded Word document.")
