"""An encoder's vectors beside counts of the words in a wider window."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.vectors.matrix import Vectors
from hermit_core.senses.vectors.semantic.encoders import DIMENSIONS
from hermit_core.senses.vectors.semantic.space import SemanticSpace
from hermit_core.senses.vectors.weighted import WeightedSpace

COUNT_SHARE = 0.85
"""Of a cosine. Cosines of counts are far smaller than an encoder's, so the two parts then vary about as much."""
COUNT_REACH = 4
"""The counts come from so many times the encoder's window."""


@dataclass(frozen=True, eq=False)
class BlendedSpace:
    meanings: SemanticSpace
    counts: WeightedSpace

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors:
        dense, sparse = self.meanings.encode(contexts, progress).dense, self.counts.encode(contexts).sparse
        return Vectors(sqrt(1 - COUNT_SHARE) * dense, sqrt(COUNT_SHARE) * sparse)

    def explain(self, contexts: Contexts, row: int, direction: Array) -> dict[str, float]:
        shares = self.meanings.explain(contexts, row, sqrt(1 - COUNT_SHARE) * direction[:DIMENSIONS])
        for feature, share in self.counts.explain(contexts, row, sqrt(COUNT_SHARE) * direction[DIMENSIONS:]).items():
            shares[feature] = shares.get(feature, 0.0) + share
        return shares

    def state(self) -> Mapping[str, Array]:
        return {**self.meanings.state(), **self.counts.state()}
