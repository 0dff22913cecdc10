"""Parquet."""

from collections.abc import Iterator

import pyarrow
from pyarrow.parquet import ParquetFile

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.limits import check_unpacked
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.rows import Piece
from hermit_core.corpus.readers.table import Block, cell_text, read_table, unique_header

_ROWS = 1000


def read(source: OpenFile) -> Iterator[Piece]:
    return read_table(source, _blocks(source))


def _blocks(source: OpenFile) -> Iterator[Block]:
    try:
        file = ParquetFile(source.seekable())
        declared = sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups))
        done = size = 0
        if source.uploaded:
            check_unpacked(source.name, declared)
        for batch in file.iter_batches(_ROWS, use_threads=False):
            # A dictionary of long values unpacks to more than the file declares.
            size += batch.nbytes
            if source.uploaded:
                check_unpacked(source.name, size)
            named = zip(unique_header(batch.schema.names), batch.columns, strict=True)
            columns = {
                name: list(map(cell_text, column.to_pylist())) for name, column in named if not name.startswith("__")
            }
            yield Block(columns, range(done + 1, done + len(batch) + 1), "row")
            done += len(batch)
    except HermitError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise HermitError(f"{source.name} is not a Parquet file, or is damaged.") from error
