"""Word usage graphs as they are published: `data/WORD/uses.csv`, with the gold in `clusters/opt/WORD.csv`."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePosixPath

from hermit_core.corpus.readers.inputs import Input, files_in, open_input, packing_of, reading
from hermit_core.corpus.readers.rows import Piece, Rows

_USES = re.compile(r"(^|/)uses(\.[ct]sv)(~\d+)?$")
_COMPANION = re.compile(
    r"(^|/)(clusters|stats|plots|graphs|guidelines|labels|misc)/|(^|/)(judgments\w*|clusters|senses|annotators)\.[ct]sv"
)
_CLUSTERS_HEADER = re.compile(rb"(\xef\xbb\xbf)?identifier[\t,]cluster\s")
_NO_CLUSTER = "-1"
"""The cluster of the uses that could not be judged."""


class UsageGraphs:
    """The clusters among some inputs. They are looked for only once a file's name suggests that there are any."""

    def __init__(self, inputs: Sequence[Input], uploaded: bool) -> None:
        self._inputs, self._uploaded = inputs, uploaded

    def is_companion(self, name: str) -> bool:
        """Whether a file is one of those that come with a graph's uses: judgments, clusters, statistics or plots."""
        roots, _ = self._contents if _COMPANION.search(name) else ((), None)
        return any(name.startswith(root) and _COMPANION.search(name, len(root) - 1) for root in roots)

    def add_gold(self, name: str, rows: Piece) -> None:
        """Give the `rows` of a file of uses their clusters as gold, unless they have their own."""
        if _USES.search(name) and isinstance(rows, Rows) and rows.gold is None:
            _, clusters = self._contents
            own = clusters.get(_composed(PurePosixPath(name).parent.name)) or clusters.get((rows.words or [""])[0])
            if own := own or clusters.get(""):
                rows.gold = [own.get(use, "") for use in rows.ids]

    @cached_property
    def _contents(self) -> tuple[set[str], dict[str, dict[str, str]]]:
        """The folders that hold graphs, and for each word the cluster of each use."""
        roots: set[str] = set()
        clusters: dict[str, dict[str, str]] = {}
        for item in self._inputs:
            with reading(item.name), open_input(item) as stream:
                is_packed = packing_of(stream.read(512))
                if not (is_packed or _USES.search(item.name) or "cluster" in item.name or not item.in_folder):
                    continue
                stream.seek(0)
                for file in files_in(item, stream, uploaded=self._uploaded):
                    path = PurePosixPath(file.name)
                    if _USES.search(file.name) and b"indexes_target_token" in file.head[:1000]:
                        roots.add(re.sub(r"(data/[^/]+/)?[^/]+$", "", file.name))
                    elif _CLUSTERS_HEADER.match(file.head):
                        name = path.parent.name if path.stem == "clusters" else path.stem
                        word = clusters.setdefault(_composed(name), {})
                        # Some graphs come with several clusterings, of which `opt` is the one that is reported on.
                        found = _clusters(file.head + file.rest.read())
                        word.update(found if "opt" in path.parts else found | word)
        return roots, clusters


def _clusters(data: bytes) -> dict[str, str]:
    lines = _composed(data.decode(errors="replace")).splitlines()[1:]
    pairs = (re.fullmatch(r"(.*)[\t,]([^\t,]*)", line.strip()) for line in lines)
    return {pair[1].strip(): "" if pair[2] == _NO_CLUSTER else pair[2] for pair in pairs if pair}


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
