"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hermit_core.base.errors import HermitError


@contextmanager
def whole_file(path: str | Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` only once the block has ended without an error."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as stream:
            try:
                yield stream
                stream.close()
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise HermitError(f"Cannot write {path}: {error.strerror or error}.") from error


def write_whole(path: str | Path, content: bytes) -> None:
    with whole_file(path) as stream:
        stream.write(content)
