"""Tokenised text in columns. A passage is as far as a window can reach: a paragraph, a sentence or an instance."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from hermit_core.base.columns import Array, bounds_of, join_slices
from hermit_core.base.kernel import kernel

_TYPES = {"text": np.uint8, "words": np.uint64, "starts": np.int32, "ends": np.int32}

INVISIBLE = "\u200b\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
"""Spaces of no width and marks of direction, which web pages leave inside words."""
LINE_END_HYPHEN = "[-‐¬⸗\xad][ \t]*\r?\n[ \t]*"
_NOT_PART_OF_WORD = re.compile(f"{LINE_END_HYPHEN}|[\xad{INVISIBLE}]")


def normal_form(word: str) -> str:
    """The spelling that a token's code is made from: lower case, accents kept and composed, and in one piece."""
    if word.isascii() and "\n" not in word:
        return word.lower()
    return unicodedata.normalize("NFKC", _NOT_PART_OF_WORD.sub("", word)).lower().replace("i\u0307", "i")


@dataclass(frozen=True, eq=False)
class Passages:
    """The passages' UTF-8 text end to end, and their tokens. Punctuation is no token."""

    text: Array
    text_bounds: Array
    token_bounds: Array
    words: Array
    """For each token a 64-bit code of its normal form, the same in every corpus: no vocabulary has to be shared."""
    starts: Array
    ends: Array
    """For each token its offsets in bytes from the start of its passage."""
    tags: Mapping[str, Array] = field(default_factory=dict)
    """For each token what a tagged corpus says of it: `lemma`, `pos`, `relation` and `head`, all as strings."""
    within: "tuple[Passages, int] | None" = None
    """The whole corpus that these are a view of, if any, and the first one's place in it."""

    def __len__(self) -> int:
        return len(self.text_bounds) - 1

    @property
    def lengths(self) -> Array:
        """Each passage's length in bytes."""
        return np.diff(self.text_bounds)

    def read(self, passage: int, start: int = 0, end: int | None = None) -> str:
        """A passage, or its bytes from `start` to `end`, as written."""
        return str(self.text.data[self.text_bounds[passage] : self.text_bounds[passage + 1]][start:end], "utf-8")

    def read_many(self, passages: Array, starts: Array, ends: Array) -> list[str]:
        text, base = self.text.data, self.text_bounds[passages]
        spans = zip((base + starts).tolist(), (base + ends).tolist(), strict=True)
        return [str(text[start:end], "utf-8") for start, end in spans]

    def passage_of(self, tokens: Array) -> Array:
        return np.searchsorted(self.token_bounds, tokens, side="right") - 1

    def touched(self, passages: Array, spans: Array) -> Array:
        """The first token that each span of bytes touches, and the first after it."""
        low, high = self.token_bounds[passages], self.token_bounds[passages + 1]
        first = _first_above(self.ends, spans[:, 0].astype(np.int64), low, high)
        return np.column_stack((first, _first_above(self.starts, spans[:, 1].astype(np.int64) - 1, first.copy(), high)))

    def spell(self, tokens: Array) -> list[str]:
        """The normal forms of the tokens at these positions."""
        written = self.read_many(self.passage_of(tokens), self.starts[tokens], self.ends[tokens])
        return [normal_form(word) for word in written]

    def take(self, rows: Array) -> "Passages":
        """A copy of some passages, which lets the others go."""
        ends = self.text_bounds[rows + 1] - self.text_bounds[rows]
        return self.cut(rows, np.zeros(len(rows), np.int32), ends, self.token_bounds[rows], self.token_bounds[rows + 1])

    def cut(self, rows: Array, start: Array, end: Array, first: Array, last: Array) -> "Passages":
        """A copy of each row's bytes from `start` to `end`, which hold the tokens from `first` to `last`."""
        tagged = join_slices(np.arange(len(self.words)), first, last) if self.tags else None
        shift = np.repeat(start, last - first) if start.any() else 0
        return Passages(
            join_slices(self.text, self.text_bounds[rows] + start, self.text_bounds[rows] + end),
            bounds_of(end - start),
            bounds_of(last - first),
            join_slices(self.words, first, last),
            join_slices(self.starts, first, last) - shift,
            join_slices(self.ends, first, last) - shift,
            {name: column[tagged] for name, column in self.tags.items()},
        )

    @staticmethod
    def join(parts: Sequence["Passages"]) -> "Passages":
        if len(parts) == 1:
            return parts[0]
        return Passages(
            np.concatenate([part.text for part in parts]),
            bounds_of(np.concatenate([part.lengths for part in parts])),
            bounds_of(np.concatenate([np.diff(part.token_bounds) for part in parts])),
            np.concatenate([part.words for part in parts]),
            np.concatenate([part.starts for part in parts]),
            np.concatenate([part.ends for part in parts]),
            join_columns([part.tags for part in parts], [len(part.words) for part in parts]),
        )


class Pool:
    """Gathers a corpus's passages into one set of columns, so that a frequent word's contexts need no copy of them."""

    def __init__(self) -> None:
        # A bytearray grows in place, where joining the parts at the end would take twice the memory.
        self._columns = {name: bytearray() for name in _TYPES}
        self._parts: list[tuple[Array, Array, Mapping[str, Array]]] = []

    def add(self, part: Passages) -> None:
        for name, column in self._columns.items():
            column += np.ascontiguousarray(getattr(part, name), _TYPES[name]).data.cast("B")
        self._parts.append((part.text_bounds, part.token_bounds, part.tags))

    def views(self) -> Iterator[Passages]:
        """The parts that were added, in order."""
        text, words, starts, ends = (np.frombuffer(self._columns[name], kind) for name, kind in _TYPES.items())
        lengths = [(np.diff(text_bounds), np.diff(token_bounds)) for text_bounds, token_bounds, _ in self._parts]
        bounds = [bounds_of(np.concatenate(column)) for column in zip(*lengths, strict=True)]
        tags = join_columns([tags for *_, tags in self._parts], [tokens[-1] for _, tokens, _ in self._parts])
        whole, first = Passages(text, bounds[0], bounds[1], words, starts, ends, tags), 0
        for text_bounds, token_bounds, names in self._parts:
            last = first + len(text_bounds) - 1
            own, tokens = (slice(column[first], column[last]) for column in bounds)
            columns = words[tokens], starts[tokens], ends[tokens]
            own_tags = {name: tags[name][tokens] for name in names}
            yield Passages(text[own], text_bounds, token_bounds, *columns, own_tags, (whole, first))
            first = last


def join_columns(tables: Sequence[Mapping[str, Array]], lengths: Sequence[int]) -> dict[str, Array]:
    """Tables of strings one under another. A column that a table lacks is empty there."""
    return {
        name: np.concatenate(
            [t[name] if name in t else np.full(n, "", object) for t, n in zip(tables, lengths, strict=True)]
        )
        for name in dict.fromkeys(name for table in tables for name in table)
    }


@kernel
def _first_above(offsets: Array, limits: Array, low: Array, high: Array) -> Array:
    """A binary search in each row's own range, which moves `low` to the answer."""
    for row in range(len(limits)):
        first, last = low[row], high[row]
        while first < last:
            middle = (first + last) >> 1
            first, last = (first, middle) if offsets[middle] > limits[row] else (middle + 1, last)
        low[row] = first
    return low
