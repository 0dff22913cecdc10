"""Running an encoder on onnxruntime."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from safetensors import safe_open
from tokenizers import Tokenizer

from hermit_core.base.columns import Array
from hermit_core.base.disk_cache import DiskCache
from hermit_core.senses.vectors.matrix import unit_length
from hermit_core.senses.vectors.plain_uses import Use
from hermit_core.senses.vectors.semantic.encoders import Encoder
from hermit_core.senses.vectors.semantic.stored import read_weights

_EMBEDDINGS = "embeddings.word_embeddings.weight"
_REACH = 48
"""The most word pieces on each side of the target's first. Only text without spaces has more in its window."""
_KEPT = 8
"""How many pieces the upper layers read: the two that open and close the text, and those nearest to the target."""
_BATCH_PIECES = 400
"""More would no longer fit the processor's cache."""


class Pieces(NamedTuple):
    """A use as the numbers of its word pieces."""

    use: Use
    ids: list[int]
    kept: Array
    """The places of the pieces that the upper layers read."""
    in_target: Array
    """Which of those spell the target."""


class Network:
    """An encoder that is ready to run. Threads can share it."""

    def __init__(self, encoder: Encoder, folder: Path) -> None:
        self._tokeniser = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokeniser.no_padding()
        self._tokeniser.no_truncation()
        self._tokeniser.encode_special_tokens = True  # "[SEP]" in a corpus is text like any other.
        # The table of embeddings is most of the file. It stays on disk, and only the rows in use are read.
        self._file = safe_open(folder / "model.safetensors", "numpy")
        self._embeddings = self._file.get_slice(_EMBEDDINGS)

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Whole batches on each core are quicker than one batch spread over them.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(self._graph(encoder), options, ["CPUExecutionProvider"])

    def batches(self, uses: Sequence[Use]) -> Iterator[list[Pieces]]:
        """The uses in groups of equal length, which need no padding."""
        waiting: dict[int, list[Pieces]] = {}
        for pieces in map(self._split, uses):
            length = len(pieces.ids)
            waiting.setdefault(length, []).append(pieces)
            if len(waiting[length]) * length >= _BATCH_PIECES:
                yield waiting.pop(length)
        yield from waiting.values()

    def run(self, batch: list[Pieces]) -> dict[Use, Array]:
        """Each use's unit vector, which does not depend on the rest of the batch."""
        ids, places = np.unique([pieces.ids for pieces in batch], return_inverse=True)
        embeddings = np.array([self._embeddings[piece] for piece in ids.tolist()])[places]
        kept = np.array([pieces.kept for pieces in batch], np.int64)
        (states,) = self._session.run(None, {"embeddings": embeddings, "kept": kept[..., None]})
        sums = [row[pieces.in_target].sum(axis=0) for row, pieces in zip(states, batch, strict=True)]
        return dict(zip((pieces.use for pieces in batch), unit_length(np.array(sums)), strict=True))

    def _split(self, use: Use) -> Pieces:
        encoded = self._tokeniser.encode("".join(use))
        ids, (starts, ends) = encoded.ids, np.array(encoded.offsets).T
        target = np.flatnonzero((starts < len(use.left) + len(use.target)) & (ends > len(use.left)))
        if not len(target):  # The tokeniser has no piece for it, so the opening one speaks for the text.
            target = np.array([0])
        low, high = max(1, target[0] - _REACH), min(len(ids) - 1, target[0] + _REACH)
        places = np.array([0, *range(low, high), len(ids) - 1])
        distances = np.abs(places - target[target < high].mean())
        distances[[0, -1]] = 0
        kept = np.sort(np.argsort(distances, kind="stable")[:_KEPT])
        return Pieces(use, [ids[place] for place in places], kept, np.isin(places[kept], target))

    def _graph(self, encoder: Encoder) -> bytes:
        """Building it takes a second, so it is kept."""
        cache = DiskCache("encoders", version("onnxruntime"))
        if stored := cache.recall([encoder.name]):
            return stored[encoder.name]
        from hermit_core.senses.vectors.semantic.graph import build_graph

        names = set(self._file.keys()) - {_EMBEDDINGS}
        graph = build_graph({name: self._file.get_tensor(name) for name in names}, read_weights(encoder.weights))
        cache.remember({encoder.name: graph})
        return graph
