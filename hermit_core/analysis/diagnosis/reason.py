"""Why one context went where it did."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from hermit_core.analysis.diagnosis.placement import Placement
from hermit_core.base.columns import Array
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.vectors.matrix import TOLERANCE

NEIGHBOURS = 5


class Contribution(NamedTuple):
    feature: str
    own: float
    rival: float
    """Its part of the cosine with the context's own sense, and with the other one."""


@dataclass(frozen=True, eq=False)
class Reason:
    sense: int
    rival: int
    """The sense that it is set against; -1 where there is none."""
    similarity: Array
    contributions: list[Contribution]
    """Those that add most to either cosine come first. Each side adds up to its cosine."""
    neighbours: list[tuple[int, float]]
    """The most similar contexts' rows and cosines."""

    def folded(self, most: int) -> list[Contribution]:
        """At most so many contributions with the same sums: the last may stand for all the rest."""
        if len(self.contributions) <= most:
            return self.contributions
        rest = self.contributions[most - 1 :]
        others = Contribution(f"{len(rest)} others", sum(part.own for part in rest), sum(part.rival for part in rest))
        return [*self.contributions[: most - 1], others]


def reason_for(placement: Placement, row: int, rival: int | None = None) -> Reason:
    """Set a context's sense against `rival`, by default the runner-up."""
    sense, similarity = int(placement.labels[row]), placement.similarity(np.array([row]))[0]
    rival = int(placement.calls.rivals[row]) if rival is None else rival
    explain, contexts = placement.fit.space.explain, placement.contexts
    own, other = (explain(contexts, row, placement.centroid(side, row)) if side >= 0 else {} for side in (sense, rival))
    parts = [Contribution(name, own.get(name, 0.0), other.get(name, 0.0)) for name in own | other]
    parts.sort(key=lambda part: -round(max(abs(part.own), abs(part.rival)), 9))

    vectors = placement.fit.vectors
    cosines = vectors.dot(vectors.row(row)[None])[:, 0]
    cosines[row] = 0
    nearest = np.argsort(-np.round(cosines, 9), kind="stable")[:NEIGHBOURS].tolist()
    neighbours = [(near, float(cosines[near])) for near in nearest if cosines[near] > TOLERANCE]
    return Reason(sense, rival, similarity, parts, neighbours)


class Piece(NamedTuple):
    text: str
    kind: Literal["outside", "word", "between", "target"]
    word: str = ""
    """A window word's normal form."""


def pieces(contexts: Contexts, row: int, window: int, reach: int) -> list[Piece]:
    """A context as written, up to `reach` words a side, cut into its target, its window's words and the rest."""
    one, text = contexts.take(np.array([row])), contexts.passages
    tokens, shown = one.windows(min(window, reach)).tokens, one.windows(reach).tokens
    starts, ends = text.starts[tokens].tolist(), text.ends[tokens].tolist()
    marks: list[tuple[int, int, str | None]] = list(zip(starts, ends, text.spell(tokens), strict=True))
    if contexts.found[row]:
        marks.append((int(contexts.spans[row, 0]), int(contexts.spans[row, 1]), None))
    passage = int(contexts.passage[row])
    first, last = text.token_bounds[passage : passage + 2]
    cut_left = len(shown) > 0 and first < shown[0] < one.target_tokens[0, 0]
    cut_right = len(shown) > 0 and one.target_tokens[0, 1] <= shown[-1] < last - 1
    at = int(text.starts[shown[0]]) if cut_left else 0
    found = [Piece("… ", "outside")] if cut_left else []
    for number, (start, end, word) in enumerate(sorted(marks, key=lambda mark: mark[:2])):
        found.append(Piece(text.read(passage, at, start), "between" if number else "outside"))
        found.append(Piece(text.read(passage, max(at, start), end), "target" if word is None else "word", word or ""))
        at = max(at, end)
    tail = text.read(passage, at, int(text.ends[shown[-1]]) if cut_right else None)
    found.append(Piece(f"{tail} …" if cut_right else tail, "outside"))
    return [piece for piece in found if piece.text]
