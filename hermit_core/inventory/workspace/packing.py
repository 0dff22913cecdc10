"""Uploaded files as they lie in the database: compressed, with their size and a checksum."""

import zlib

from hermit_core.inventory.workspace.database import Database


def pack_file(name: str, data: bytes) -> tuple[str, int, int, bytes]:
    import pyarrow

    # Zstandard packs text several times as fast as zlib, and an upload waits for it.
    return name, len(data), zlib.crc32(data), pyarrow.compress(data, "zstd", asbytes=True)


def unpack_file(database: Database, size: int, checksum: int, packed: bytes) -> bytes:
    import pyarrow

    with database.decoding():
        data: bytes = pyarrow.decompress(packed, size, "zstd", asbytes=True)
    if zlib.crc32(data) != checksum:
        raise database.damaged()
    return data
