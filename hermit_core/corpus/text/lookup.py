"""Finding some words among millions of tokens."""

from collections.abc import Collection

import numpy as np

from hermit_core.base.columns import Array, number_words
from hermit_core.base.kernel import kernel
from hermit_core.corpus.passages import Passages
from hermit_core.corpus.text.spelling import base_letters
from hermit_core.corpus.text.tokeniser import word_codes

_SIEVE = 4096
_MULTIPLIER = 0x10001


def tokens_spelled(passages: Passages, words: Collection[str]) -> Array:
    """The positions of the tokens whose normal form is one of the `words`."""
    return _positions(passages.words, word_codes(list(words)))


def words_beginning_like(passages: Passages, words: Collection[str], length: int) -> list[str]:
    """The distinct words whose first `length` letters are those of one of the `words`, however they are spelled."""
    letters = base_letters()
    codes, first_bytes = set(), np.arange(256) >= 0x80  # Any character beyond ASCII may be a variant.
    for word in words:
        points = (int(letters[point]) if point < len(letters) else point for point in map(ord, word))
        beginning = [point for point in points if point][:length]
        if beginning:
            first_bytes[:0x80] |= letters[:0x80] == beginning[0]
        codes.add(sum(point * _MULTIPLIER**place for place, point in enumerate(reversed(beginning))) % 2**64)
    matches = np.zeros(len(passages.words), bool)
    columns = passages.text, passages.text_bounds, passages.token_bounds, passages.starts, passages.ends
    _mark_beginnings(*columns, letters, first_bytes, length, np.array(list(codes), np.uint64), matches)
    tokens = np.flatnonzero(matches)
    return passages.spell(tokens[number_words(passages.words[tokens])[1]])


def _positions(words: Array, codes: Array) -> Array:
    # Nearly every word is turned away by one look at this sieve.
    sieve = np.zeros(_SIEVE, bool)
    sieve[codes % _SIEVE] = True
    positions = np.empty(len(words), np.int64)
    return positions[: _sift(words, codes, sieve, positions)].copy()


@kernel
def _sift(words: Array, codes: Array, sieve: Array, positions: Array) -> int:
    count = 0
    for position in range(len(words)):
        if sieve[words[position] % np.uint64(_SIEVE)]:
            for form in range(len(codes)):
                if codes[form] == words[position]:
                    positions[count] = position
                    count += 1
                    break
    return count


@kernel
def _mark_beginnings(
    text: Array,
    text_bounds: Array,
    token_bounds: Array,
    starts: Array,
    ends: Array,
    letters: Array,
    first_bytes: Array,
    length: int,
    codes: Array,
    matches: Array,
) -> None:
    """Mark the tokens whose first `length` base letters hash to one of the `codes`."""
    for passage in range(len(text_bounds) - 1):
        line = text[text_bounds[passage] : text_bounds[passage + 1]]
        for token in range(np.uint64(token_bounds[passage]), np.uint64(token_bounds[passage + 1])):
            at, end = np.uint64(starts[token]), np.uint64(ends[token])
            if at == end or not first_bytes[line[at]]:
                continue
            code, count = np.uint64(0), 0
            while at < end and count < length:
                point = np.int64(line[at])
                at += np.uint64(1)
                if point >= 0x80:  # UTF-8: the first byte says how many follow, and each of those gives six bits.
                    following = 1 + (point >= 0xE0) + (point >= 0xF0)
                    point &= 0x3F >> following
                    for _ in range(following):
                        point = point << 6 | line[at] & 0x3F
                        at += np.uint64(1)
                if point < len(letters):
                    point = letters[point]
                if point:
                    code = code * np.uint64(_MULTIPLIER) + np.uint64(point)
                    count += 1
            for wanted in range(len(codes)):
                matches[token] |= codes[wanted] == code
