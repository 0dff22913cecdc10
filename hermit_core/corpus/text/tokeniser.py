"""The one tokeniser. A word is a run of letters, marks and digits; ICU divides the scripts that have no spaces."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from hermit_core.base.columns import Array, bounds_of, number_words
from hermit_core.base.kernel import kernel
from hermit_core.corpus.passages import INVISIBLE, Passages, normal_form
from hermit_core.corpus.text.broken_words import LETTER_APOSTROPHE, RAISED_DOTS, continued
from hermit_core.corpus.text.language import UNKNOWN

# The kinds of character, as flags. A token has the flags of all its characters.
_SPACED, _UNSPACED, _JOINER, _BREAK = 1, 2, 4, 8
_PATTERNS = {
    _SPACED: r"[\p{L}\p{N}]+",
    _JOINER: r"[\p{M}\u200c\u200d]+",
    _BREAK: f"[{INVISIBLE}{RAISED_DOTS}‐¬⸗]+",  # After these a word may go on.
    _JOINER | _BREAK: "\xad+",
    _UNSPACED: r"[[\p{L}\p{M}]&&[\p{Han}\p{Hiragana}\p{Katakana}ーｰ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]+",
    0: f"[\ufe00-\ufe0f\u20e3{LETTER_APOSTROPHE}]+",  # Marks that only style an emoji, and an apostrophe.
}
_LETTER_PLANES = 0x40000
_FOLDED = np.array([bytes([byte]).lower()[0] if bytes([byte]).isalnum() else 0 for byte in range(256)], np.uint8)
"""For each byte, the ASCII letter in lower case or the digit that it is, and else 0."""
_MULTIPLIER = np.uint64(0x9FB21C651E98DF25)


def tokenise(texts: Sequence[str], language: str = UNKNOWN) -> Passages:
    """A passage for each of the `texts`. The `language` tells a word broken at a line end from a compound."""
    return _tokenise(texts, _character_kinds(), language)


def tokenise_in_pieces(texts: Sequence[str]) -> Passages:
    """With every broken word in its pieces and ʼ as a letter: the tokens by which saved corrections know a context."""
    kinds = _character_kinds().copy()
    kinds[ord(LETTER_APOSTROPHE)] = _SPACED
    return _tokenise(texts, kinds, None)


def _tokenise(texts: Sequence[str], character_kinds: Array, language: str | None) -> Passages:
    text, text_bounds = _encode(texts)
    room = len(text) // 2 + len(text_bounds) + 1
    words, starts, ends = np.empty(room, np.uint64), np.empty(room, np.int32), np.empty(room, np.int32)
    kinds, token_bounds = np.zeros(room, np.uint8), np.zeros(len(text_bounds), np.int64)
    _scan(text, text_bounds, character_kinds, token_bounds, words, starts, ends, kinds)
    count = token_bounds[-1]
    passages = Passages(
        text, text_bounds, token_bounds, words[:count].copy(), starts[:count].copy(), ends[:count].copy()
    )
    kinds = kinds[:count]
    unusual = np.flatnonzero(kinds.view(bool))
    if language and len(broken := unusual[kinds[unusual] & (_BREAK | _UNSPACED) == _BREAK]):
        followed_by_spaced = kinds[np.minimum(broken + 1, count - 1)] & _UNSPACED == 0
        if len(first_halves := continued(passages, broken[followed_by_spaced], language)):
            passages, kinds = _join(passages, first_halves), np.delete(kinds, first_halves + 1)
            unusual = np.flatnonzero(kinds.view(bool))
    unspaced = unusual[kinds[unusual] & _UNSPACED > 0]
    if len(unspaced):
        return _segment(passages, unspaced)
    _normalise(passages, unusual)
    return passages


def given_tokens(
    texts: Sequence[str], token_bounds: Array, starts: Array, ends: Array, tags: Mapping[str, Array]
) -> Passages:
    """Passages with a corpus's own tokens, at offsets in bytes from the start of each text."""
    return _with_tokens(*_encode(texts), np.asarray(token_bounds, np.int64), starts, ends, tags)


def word_codes(words: Sequence[str]) -> Array:
    """The codes that these words have as tokens."""
    text, bounds = _encode([normal_form(word) for word in words])
    return _hash(text, bounds[:-1], bounds[1:], np.zeros(len(words), np.uint64))


def is_unspaced(word: str) -> bool:
    """Whether the word is written in a script without spaces."""
    return any(_character_kinds()[min(ord(character), _LETTER_PLANES - 1)] == _UNSPACED for character in word)


def _encode(texts: Sequence[str]) -> tuple[Array, Array]:
    encoded = [text.encode(errors="replace") for text in texts]
    lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
    return np.frombuffer(bytearray().join(encoded), np.uint8), bounds_of(lengths)


@cache
def _character_kinds() -> Array:
    import regex

    code_points = np.arange(_LETTER_PLANES, dtype="<u4")
    code_points[0xD800:0xE000] = 0
    characters = code_points.tobytes().decode("utf-32-le")
    kinds = np.zeros(_LETTER_PLANES, np.uint8)
    for kind, pattern in _PATTERNS.items():
        for run in regex.finditer(pattern, characters, regex.VERSION1):
            kinds[run.start() : run.end()] = kind
    return kinds


def _with_tokens(
    text: Array, text_bounds: Array, token_bounds: Array, starts: Array, ends: Array, tags: Mapping[str, Array]
) -> Passages:
    starts, ends = np.asarray(starts, np.int32), np.asarray(ends, np.int32)
    base = np.repeat(text_bounds[:-1], np.diff(token_bounds))
    words = _hash(text, base + starts, base + ends, np.zeros(len(starts), np.uint64))
    passages = Passages(text, text_bounds, token_bounds, words, starts, ends, tags)
    _normalise(passages, np.arange(len(starts)))
    return passages


def _normalise(passages: Passages, tokens: Array) -> None:
    """Give tokens the code of their normal form, working it out once for each spelling."""
    if len(tokens):
        spelling, firsts = number_words(passages.words[tokens])
        passages.words[tokens] = word_codes(passages.spell(tokens[firsts]))[spelling]


def _join(passages: Passages, tokens: Array) -> Passages:
    """Make each of the tokens one with the next."""
    joined = replace(
        passages,
        token_bounds=passages.token_bounds - np.searchsorted(tokens, passages.token_bounds),
        words=np.delete(passages.words, tokens + 1),
        starts=np.delete(passages.starts, tokens + 1),
        ends=np.delete(passages.ends, tokens),
    )
    places = tokens - np.arange(len(tokens))
    joined.words[places] = word_codes(joined.spell(places))
    return joined


def _segment(passages: Passages, runs: Array) -> Passages:
    """Divide runs of unspaced script into their words."""
    from icu4py.breakers import WordBreaker

    # ICU always breaks at a line end, and its dictionaries depend on the script, not on the locale.
    joined = "\n".join(passages.read_many(passages.passage_of(runs), passages.starts[runs], passages.ends[runs]))
    breaks = np.fromiter((end for _, end in WordBreaker(joined, "root").segments()), np.int64)
    encoded = np.frombuffer(joined.encode(), np.uint8)
    # ICU counts UTF-16 units, of which a character of four bytes has two.
    units = (encoded & 0xC0 != 0x80).astype(np.int8) + (encoded >= 0xF0)
    breaks = np.append(np.repeat(np.arange(len(encoded)), units), len(encoded))[breaks]
    run_starts = bounds_of(passages.ends[runs] - passages.starts[runs] + 1)
    run = np.searchsorted(run_starts, breaks, side="right") - 1
    inner = (breaks > run_starts[run]) & (breaks < run_starts[run + 1] - 1)
    token = runs[run[inner]]
    cuts = passages.starts[token] + (breaks - run_starts[run])[inner]
    token_bounds = passages.token_bounds + np.searchsorted(token, passages.token_bounds)
    starts, ends = np.insert(passages.starts, token + 1, cuts), np.insert(passages.ends, token, cuts)
    return _with_tokens(passages.text, passages.text_bounds, token_bounds, starts, ends, {})


@kernel
def _hash(text: Array, starts: Array, ends: Array, codes: Array) -> Array:
    """Fill in the codes, which start at zero."""
    for token in range(len(starts)):
        for at in range(starts[token], ends[token]):
            codes[token] = codes[token] * _MULTIPLIER + np.uint64(text[at])
    return codes


@kernel
def _scan(
    text: Array,
    text_bounds: Array,
    character_kinds: Array,
    token_bounds: Array,
    words: Array,
    starts: Array,
    ends: Array,
    kinds: Array,
) -> None:
    """Fill in each token's `_hash` with ASCII in lower case, its offsets and its kinds beyond ASCII.

    On ASCII the loop has no branch to mispredict: it writes the token at every byte, and moves on when one ends.
    Indexes are unsigned because numba tests signed ones for being negative.
    """
    zero, one = np.uint64(0), np.uint64(1)
    token = zero
    for passage in range(len(text_bounds) - 1):
        line = text[text_bounds[passage] : text_bounds[passage + 1]]
        at, start, inside, code = zero, zero, zero, zero
        while at < np.uint64(len(line)):
            byte = line[at]
            words[token], starts[token], ends[token] = code, start, at
            if byte == 95:  # An underscore holds two words together, as in `Jesus_Christ`.
                ahead = line[at + one] if at + one < np.uint64(len(line)) else byte
                letter = inside & np.uint64(_FOLDED[ahead] != 0 or 0xC3 <= ahead < 0xE2)
                code = code * _MULTIPLIER + np.uint64(byte)
                at += one
            elif byte == 45:  # A hyphen before a space or a line end may have broken a word.
                if inside and at + one < np.uint64(len(line)) and line[at + one] <= 32:
                    kinds[token] |= _BREAK
                letter = zero
                at += one
            elif byte < 128:
                letter = np.uint64(_FOLDED[byte] != 0)
                code = code * _MULTIPLIER + np.uint64(_FOLDED[byte])
                at += one
            else:
                size = 2 + (byte >= 0xE0) + (byte >= 0xF0)
                point = byte & (0x7F >> size)
                for step in range(size):
                    point = point if step == 0 else point << 6 | line[at] & 0x3F
                    code = code * _MULTIPLIER + np.uint64(line[at])
                    at += one
                kind = character_kinds[point if point < _LETTER_PLANES else 0]
                letter = np.uint64(kind & (_SPACED | _UNSPACED) != 0 or (kind & _JOINER != 0 and inside == one))
                kinds[token] |= kind * (letter | inside)
            token += inside & ~letter
            code &= zero - letter
            start = (start & (zero - letter)) | (at & (letter - one))
            inside = letter
        words[token], starts[token], ends[token] = code, start, at
        token += inside
        token_bounds[passage + 1] = token
