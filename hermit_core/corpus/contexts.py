"""The uses of one word."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from hermit_core.base.columns import Array, bounds_of, strings
from hermit_core.base.kernel import kernel
from hermit_core.corpus.passages import Passages, join_columns


@dataclass(frozen=True)
class Target:
    """The word to look for, and how the user has corrected its forms."""

    word: str
    add_forms: tuple[str, ...] = ()
    drop_forms: tuple[str, ...] = ()
    pos: str | None = None


class Windows(NamedTuple):
    """The tokens around each target, context after context."""

    bounds: Array
    tokens: Array
    """Positions in the columns of the contexts' passages."""
    distances: Array
    """Negative on the left. Always 0 where the target was not found."""

    @property
    def rows(self) -> Array:
        """For each token its context."""
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))


@dataclass(frozen=True, eq=False)
class Contexts:
    """One row for each use. Several may lie in one passage."""

    word: str
    language: str
    passages: Passages
    passage: Array
    spans: Array
    """The target's start and end in bytes within its passage; where it was not found, those of its sentence."""
    found: Array
    passage_ids: Array
    instance: Array
    """Whether the passage is this one context, as in a file of instances, or is running text."""
    order: Array
    """The passage's place in the whole input."""
    gold: Array
    """A label, or a mapping of labels to weights; empty where there is none."""
    metadata: Mapping[str, Array] = field(default_factory=dict)
    similar_forms: Mapping[str, int] = field(default_factory=dict)
    """The words of running text that look like forms of this one but were not taken, with their counts."""

    def __len__(self) -> int:
        return len(self.passage)

    @cached_property
    def ids(self) -> Array:
        """Stable across settings, filters and added files."""
        columns = self.passage_ids.tolist(), self.instance.tolist(), self.spans[:, 0].tolist()
        return strings(name if whole else f"{name}:{at}" for name, whole, at in zip(*columns, strict=True))

    @property
    def has_gold(self) -> bool:
        return any(self.gold)

    def parts(self, row: int) -> tuple[str, str, str]:
        """Left, target and right as written, which join up to the passage. A target that was not found is empty."""
        start, end = self.spans[row] if self.found[row] else (0, 0)
        passage, read = self.passage[row], self.passages.read
        return read(passage, 0, start), read(passage, start, end), read(passage, end)

    def excerpts(self, rows: Array, window: int | Array) -> list[tuple[str, str, str]]:
        """Left, target and right cut to `window` words a side, with an ellipsis where words were left out."""
        rows, text = np.asarray(rows, np.int64), self.passages
        passage, spans, found = self.passage[rows], self.spans[rows], self.found[rows]
        first, last = self.target_tokens[rows].T
        start, end = spans[:, 0], np.where(found, spans[:, 1], spans[:, 0])
        before, after = first - window, np.where(found, last + window, first + 2 * window)
        cut_left, cut_right = before > text.token_bounds[passage], after < text.token_bounds[passage + 1]
        low, high = np.zeros_like(start), text.text_bounds[passage + 1] - text.text_bounds[passage]
        low[cut_left], high[cut_right] = text.starts[before[cut_left]], text.ends[after[cut_right] - 1]
        columns = (text.read_many(passage, *span) for span in ((low, start), (start, end), (end, high)))
        return [
            (f"… {left}" if more_left else left, target, f"{right} …" if more_right else right)
            for more_left, more_right, left, target, right in zip(
                cut_left.tolist(), cut_right.tolist(), *columns, strict=True
            )
        ]

    @cached_property
    def targets(self) -> list[str]:
        """Each target as written."""
        return self.passages.read_many(self.passage, *(self.spans * self.found[:, None]).T)

    @cached_property
    def target_tokens(self) -> Array:
        """The first token that each span touches, and the first after it."""
        return self.passages.touched(self.passage, self.spans)

    def windows(self, size: int) -> Windows:
        """Up to `size` words on each side of each target, or the whole sentence where the target was not found."""
        low, high = self._reach(size)
        bounds = bounds_of(high - low - np.diff(self.target_tokens)[:, 0] * self.found)
        tokens, distances = np.empty(bounds[-1], np.int64), np.zeros(bounds[-1], np.int16)
        _list_windows(bounds, low, self.target_tokens, self.found, tokens, distances)
        return Windows(bounds, tokens, distances)

    def narrowed(self, size: int) -> "Contexts":
        """The same windows of up to `size` words, without the text outside them."""
        text, (low, high) = self.passages, self._reach(size)
        (start, end), worded = self.spans.T.copy(), high > low
        start[worded] = np.minimum(start[worded], text.starts[low[worded]])
        end[worded] = np.maximum(end[worded], text.ends[high[worded] - 1])
        passages = text.cut(self.passage, start, end, low, high)
        return replace(self, passages=passages, passage=np.arange(len(self)), spans=self.spans - start[:, None])

    def _reach(self, size: int) -> tuple[Array, Array]:
        """The first token of each window, and the first after it."""
        (first, last), bounds, reach = self.target_tokens.T, self.passages.token_bounds, size * self.found
        return np.maximum(first - reach, bounds[self.passage]), np.minimum(last + reach, bounds[self.passage + 1])

    def take(self, rows: Array) -> "Contexts":
        """Some rows, by position or mask. They share this one's text."""
        columns = {name: getattr(self, name)[rows] for name in _COLUMNS}
        return replace(self, metadata={name: column[rows] for name, column in self.metadata.items()}, **columns)

    def compact(self) -> "Contexts":
        """The same contexts, letting go of the passages that none lies in if those are a quarter or more."""
        used = np.zeros(len(self.passages), bool)
        used[self.passage] = True
        if 4 * np.count_nonzero(used) > 3 * len(used):
            return self
        return replace(self, passages=self.passages.take(np.flatnonzero(used)), passage=used.cumsum()[self.passage] - 1)

    @staticmethod
    def join(parts: Sequence["Contexts"]) -> "Contexts":
        columns: dict[str, Any] = {name: np.concatenate([getattr(part, name) for part in parts]) for name in _COLUMNS}
        lengths = [len(part) for part in parts]
        places = [part.passages.within for part in parts if part.passages.within]
        pooled = len(places) == len(parts) and all(whole is places[0][0] for whole, _ in places)
        if pooled:
            passages, firsts = places[0][0], np.array([first for _, first in places])
        else:
            passages = Passages.join([part.passages for part in parts])
            firsts = bounds_of(np.array([len(part.passages) for part in parts]))[:-1]
        columns["passage"] += np.repeat(firsts, lengths)
        metadata = join_columns([part.metadata for part in parts], lengths)
        similar: Counter[str] = Counter()
        for part in parts:
            similar.update(part.similar_forms)
        joined = replace(parts[0], passages=passages, metadata=metadata, similar_forms=similar, **columns)
        # A word's own passages are quicker to work on than the whole corpus, unless copying them takes long.
        return joined.compact() if pooled and passages.lengths[joined.passage].sum() < _QUICK_COPY else joined


_QUICK_COPY = 16 << 20
_COLUMNS = ("passage", "spans", "found", "passage_ids", "instance", "order", "gold")


@kernel
def _list_windows(bounds: Array, low: Array, targets: Array, found: Array, tokens: Array, distances: Array) -> None:
    for row in range(len(low)):
        token, first, last = low[row], targets[row, 0], targets[row, 1]
        for at in range(bounds[row], bounds[row + 1]):
            if found[row]:
                token = last if token == first else token
                distances[at] = token - first if token < first else token - last + 1
            tokens[at] = token
            token += 1
