"""Every format behind one call."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.corpus import Corpus
from hermit_core.corpus.readers.inputs import Upload
from hermit_core.corpus.readers.options import ReadOptions
from hermit_core.corpus.readers.stream import FileStream, Stream

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["Inputs", "ReadOptions", "Stream", "Upload", "open_corpus", "read_corpus"]

Inputs: TypeAlias = Union[str, os.PathLike[str], Upload, "DataFrame", Iterable[str | os.PathLike[str] | Upload]]
_SUFFIXES = "txt csv tsv xlsx xml jsonl parquet conllu vert zip gz xz htm html docx epub pdf"


def read_corpus(inputs: Inputs, *, progress: Progress = silent, **options: Any) -> Corpus:
    """Read and tokenise a corpus, so that many words can be looked for in it.

    Args:
        inputs: A file, folder or archive, or several; a `(name, bytes)` pair; a DataFrame; or a list of texts.
        progress: Called with the task, the bytes read and their total.
        options: The fields of `ReadOptions`, such as `language`, `encoding` or `text_column`.
    """
    if unknown := options.keys() - ReadOptions.__dataclass_fields__.keys():
        known = ", ".join(ReadOptions.__dataclass_fields__)
        raise HermitError(f"read_corpus has no option {unknown.pop()!r}. It has: {known}.")
    return open_corpus(inputs, ReadOptions(**options)).load(progress)


def open_corpus(inputs: Inputs, options: ReadOptions | None = None) -> Stream:
    """Like `read_corpus`, but the text is read each time that it is used, and none is kept."""
    options = options or ReadOptions()
    if hasattr(inputs, "columns"):
        from hermit_core.corpus.readers.memory import FrameStream

        return FrameStream(inputs, options)
    is_one = not isinstance(inputs, Iterable) or isinstance(inputs, str | bytes) or _is_upload(inputs)
    items: list[Any] = [inputs] if is_one else list(inputs)  # type: ignore[arg-type]
    if not items:
        raise HermitError("There is no input: give a file, a folder, an archive, a DataFrame or a list of texts.")
    if not is_one and all(isinstance(item, str) for item in items) and not all(map(_names_file, items)):
        from hermit_core.corpus.readers.memory import TextStream

        return TextStream(items, options)
    return FileStream([_file(item) for item in items], options)


def _is_upload(item: object) -> bool:
    return isinstance(item, tuple) and (len(item) == 2 or isinstance(item, Upload)) and isinstance(item[1], bytes)


def _names_file(text: str) -> bool:
    """A mistyped file name counts too: it should be reported as missing, not read as a one-word corpus."""
    name = text.rpartition("/")[2]
    return os.path.exists(text) or (" " not in name and os.path.splitext(name)[1][1:] in _SUFFIXES.split())


def _file(item: Any) -> Path | Upload:
    if _is_upload(item):
        return Upload(*item)
    if not isinstance(item, str | os.PathLike) or not os.fspath(item) or "\0" in os.fspath(item):
        raise HermitError(f"An input must be a path, a DataFrame or a list of texts, not {item!r:.60}.")
    return Path(os.path.expanduser(item))
