"""Moving each context towards those most like it, which keeps what they share and averages out the rest."""

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.senses.vectors.matrix import TOLERANCE, unit_length

_PULL = 0.3
"""The share of a context's new vector that comes from its neighbours."""


def smoothed(rows: Array, cosines: Array, breadth: float, rounds: int) -> Array:
    """Unit rows after some rounds of mean shift (Cheng 1995). The `cosines` between them decide who is a neighbour.

    Each of n rows has `breadth` × √n neighbours, so that a frequent word's rare senses are not drowned.
    A neighbour's weight falls to zero at the edge of the neighbourhood, so one context more or less changes little.
    """
    count = min(int(breadth * len(rows) ** 0.5), len(rows) - 2)
    if count < 1:
        return unit_length(rows)
    others = np.where(np.eye(len(rows), dtype=bool), -1, cosines)
    edges = np.partition(others, -count - 1, axis=1)[:, -count - 1]
    weights = np.maximum(others - edges[:, None], 0).astype(rows.dtype)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), TOLERANCE)
    for _ in range(rounds):
        rows = (1 - _PULL) * rows + _PULL * (weights @ rows)
    return unit_length(rows)
