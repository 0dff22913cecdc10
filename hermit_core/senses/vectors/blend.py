"""An encoder's vectors beside counts of the words in a wider window."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.matrix import Vectors
from hermit_core.senses.vectors.semantic.encoders import DIMENSIONS, Encoder
from hermit_core.senses.vectors.semantic.space import SemanticSpace
from hermit_core.senses.vectors.weighted import WeightedSpace

_COUNT_REACH = 3
"""The counts come from so many times the encoder's window."""


@dataclass(frozen=True, eq=False)
class BlendedSpace:
    meanings: SemanticSpace
    counts: WeightedSpace
    count_share: float
    """Of a cosine. Cosines of counts are far smaller than an encoder's, so they have less say than it suggests."""

    @staticmethod
    def fit(contexts: Contexts, encoder: Encoder, window: int, count_share: float) -> "BlendedSpace":
        counts, _ = WeightedSpace.fit(contexts, _COUNT_REACH * window)
        return BlendedSpace(SemanticSpace(encoder.name, window), counts, count_share)

    @staticmethod
    def restore(state: Mapping[str, Array], params: Params) -> "BlendedSpace":
        meanings = SemanticSpace(str(state["encoder"][0]), params.window)
        counts = WeightedSpace.restore(state, _COUNT_REACH * params.window)
        return BlendedSpace(meanings, counts, float(state["count_share"][0]))

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors:
        dense, sparse = self.meanings.encode(contexts, progress).dense, self.counts.encode(contexts).sparse
        return Vectors(sqrt(1 - self.count_share) * dense, sqrt(self.count_share) * sparse)

    def explain(self, contexts: Contexts, row: int, direction: Array) -> dict[str, float]:
        """By word: what the encoder makes of it, and what it counts for in any of its places."""
        shares = self.meanings.explain(contexts, row, sqrt(1 - self.count_share) * direction[:DIMENSIONS])
        counted = self.counts.explain(contexts, row, sqrt(self.count_share) * direction[DIMENSIONS:])
        for feature, share in counted.items():
            word = feature.partition(" (")[0]
            shares[word] = shares.get(word, 0.0) + share
        return shares

    def state(self) -> Mapping[str, Array]:
        return {**self.meanings.state(), **self.counts.state(), "count_share": np.array([self.count_share])}
