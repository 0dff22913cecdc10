"""SemEval's evaluation archive, which has the gold key and the official splits among its scorers."""

import io
import re

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.archives import check_archive, members
from hermit_core.corpus.readers.inputs import packing_of, reading

GOLD = "gold.key"
# The folders named nouns and verbs repeat parts of the same splits.
_SPLIT = re.compile(r"(?:^|/)(80_20|60_40)/(?:all/)?((?:mapping|test)\.\d{1,3}\.key)$")
_GOLD = re.compile(r"(?:^|/)(?:all|gold)\.key$")


def evaluation_files(name: str, data: bytes) -> dict[str, bytes]:
    """The content of `gold.key` and of each `splits/RATIO/FILE`. These names are ours, whatever the members' are."""
    files: dict[str, bytes] = {}
    packing = packing_of(data) or "zip"
    with reading(name):
        check_archive(name, packing, data)
        for member, content in members(name, packing, io.BytesIO(data)):
            if member is None or _GOLD.search(member):
                files.setdefault(GOLD, content.read())
            elif split := _SPLIT.search(member):
                files[f"splits/{split[1]}/{split[2]}"] = content.read()
    if GOLD not in files:
        raise HermitError(f"{name} holds no all.key or gold.key. Unpack it and give the key itself.")
    return files
