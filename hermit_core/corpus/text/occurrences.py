"""Where a target stands in passages."""

import os
import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from hermit_core.base.columns import Array, bounds_of, number_words
from hermit_core.base.kernel import kernel
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.passages import Passages, normal_form
from hermit_core.corpus.text.forms import known_forms, lemma_of, related_forms, split_name, stemmer
from hermit_core.corpus.text.tokeniser import is_unspaced, tokenise, word_codes

_SIEVE = 4096
_TURKIC = ("tr", "az")
_NO_LEMMA = ("", "_", "<unknown>")
_WITH_SYMBOLS = re.compile(r"([.#@$]?)(\w+)[+#]*")
"""Such as `C++` and `.NET`, which are not `C` and `net`."""
_BETWEEN_WORDS = re.compile(r"[\s_\-\u2010\u2011]*")


class Match(IntEnum):
    """How loosely a word matches. Each takes in those before it. The last two are for instances, which must have it."""

    KNOWN_FORMS = 0
    UNKNOWN_WORDS_OF_STEM = 1
    ANY_WORD_OF_STEM = 2
    SUBSTRING = 3


class Hits(NamedTuple):
    """In the order of the text, with spans in bytes from the start of each passage."""

    passage: Array
    spans: Array

    @property
    def places(self) -> Array:
        """Passage and start as one number."""
        return np.asarray(self.passage << 32 | self.spans[:, 0])

    def where(self, kept: Array) -> "Hits":
        return Hits(self.passage[kept], self.spans[kept])


def form_key(written: str) -> str:
    """The name under which a match is counted, dropped and added."""
    return " ".join(normal_form(written).split())


def find_occurrences(
    passages: Passages, target: Target, language: str, match: Match = Match.UNKNOWN_WORDS_OF_STEM
) -> Hits:
    """Every occurrence in the `passages` of the `target`'s forms in a `language`, as loosely as `match` says."""
    lemma = split_name(target.word)[0]
    spellings = dict.fromkeys((lemma.replace("_", " "), lemma.replace(" ", "_")))
    parts = [_find(passages, spelling, language, match) for spelling in spellings]
    parts += [_find(passages, form, None, Match.KNOWN_FORMS) for form in target.add_forms]
    found = Hits(*map(np.concatenate, zip(*parts, strict=True)))
    if len(parts) > 1:
        found = found.where(np.unique(found.places, return_index=True)[1])
    if target.pos and "pos" in passages.tags:
        tags = passages.tags["pos"][passages.touched(*found)[:, 0]]
        found = found.where(np.isin(tags, _spellings(target.pos)))
    return found.where(~is_dropped(passages, found, target)) if target.drop_forms else found


def is_dropped(passages: Passages, found: Hits, target: Target) -> Array:
    dropped = set(map(form_key, target.drop_forms))
    return np.array([form_key(form) in dropped for form in passages.read_many(found.passage, *found.spans.T)], bool)


def _find(passages: Passages, phrase: str, language: str | None, match: Match) -> Hits:
    """Without a language, only the form that is given."""
    if match == Match.SUBSTRING or (is_unspaced(phrase) and "lemma" not in passages.tags):
        return _find_substring(passages, phrase, anywhere=match == Match.SUBSTRING)
    if (symbols := _WITH_SYMBOLS.fullmatch(phrase)) and symbols[2] != phrase and not passages.tags:
        found = _find_substring(passages, phrase, anywhere=True)
        core = _find(passages, symbols[2], None, Match.KNOWN_FORMS)
        return found.where(np.isin(found.places + len(symbols[1]), core.places))
    typed = tokenise([phrase.replace("I", "ı") if language in _TURKIC else phrase])
    words = typed.spell(np.arange(len(typed.words)))
    if passages.tags and len(_tokens_of(passages, normal_form(phrase), language, Match.KNOWN_FORMS)):
        words = [normal_form(phrase)]  # The corpus's own tokens may hold a hyphen or a space.
    first = _tokens_of(passages, words[0], language, match) if words else np.empty(0, np.int64)
    passage = passages.passage_of(first)
    for step, word in enumerate(words[1:], 1):
        follows = np.isin(first + step, _tokens_of(passages, word, language, match))
        follows &= first + step < passages.token_bounds[passage + 1]
        first, passage = first[follows], passage[follows]
        typed_gap = typed.read(0, typed.ends[step - 1], typed.starts[step]).replace("’", "'")
        gaps = passages.read_many(passage, passages.ends[first + step - 1], passages.starts[first + step])
        joined = np.array(
            [gap.replace("’", "'") == typed_gap or bool(_BETWEEN_WORDS.fullmatch(gap)) for gap in gaps], bool
        )
        first, passage = first[joined], passage[joined]
    return Hits(passage, np.column_stack((passages.starts[first], passages.ends[first + len(words) - 1])))


def _tokens_of(passages: Passages, word: str, language: str | None, match: Match) -> Array:
    forms = [word] if language is None else list(known_forms(word, language))
    if language is not None and match > Match.KNOWN_FORMS:
        candidates = _words_that_start_like(passages, word, language)
        forms += related_forms(word, candidates, language, strict=match == Match.UNKNOWN_WORDS_OF_STEM)
    tokens = _turkic(passages, forms) if language in _TURKIC else _positions(passages.words, word_codes(forms))
    if language is None or "lemma" not in passages.tags:
        return tokens
    lemmas = passages.tags["lemma"]
    given = np.flatnonzero(np.isin(lemmas, _spellings(word) + _spellings(lemma_of(word, language))))
    return np.union1d(given, tokens[np.isin(lemmas[tokens], _NO_LEMMA)])


def _turkic(passages: Passages, forms: list[str]) -> Array:
    """Here the capital of ı is I and that of i is İ, which the tokens' codes cannot know."""
    capitals = [capital for form in forms for capital in (form.upper(), form.capitalize())]
    tokens = _positions(passages.words, word_codes(forms + capitals))
    written = passages.read_many(passages.passage_of(tokens), passages.starts[tokens], passages.ends[tokens])
    lowered = (normal_form(unicodedata.normalize("NFC", word).replace("I", "ı")) for word in written)
    return np.compress([word in forms for word in lowered], tokens)


def _spellings(word: str) -> list[str]:
    cases = (word, word.lower(), word.upper(), word.capitalize())
    return list({unicodedata.normalize(form, case) for case in cases for form in ("NFC", "NFD")})


def _words_that_start_like(passages: Passages, word: str, language: str) -> list[str]:
    shared = os.path.commonprefix([word, stemmer(language)(word)])  # noqa: RUF071
    prefixes = [prefix.encode() for prefix in _spellings(shared[: max(len(shared) - 1, 2)] or word[:1])]
    letters, bounds = np.frombuffer(b"".join(prefixes), np.uint8), bounds_of(np.array([len(p) for p in prefixes]))
    sieve, matches = np.zeros(256, bool), np.zeros(len(passages.words), bool)
    sieve[letters[bounds[:-1]]] = True
    _starting_with(
        passages.text, passages.text_bounds, passages.token_bounds, passages.starts, letters, bounds, sieve, matches
    )
    tokens = np.flatnonzero(matches)
    return passages.spell(tokens[number_words(passages.words[tokens])[1]])


def _find_substring(passages: Passages, phrase: str, anywhere: bool) -> Hits:
    """A segmenter may join an unspaced word to its neighbour, so the text is searched and not the tokens."""
    pattern = b"|".join(re.escape(spelling.encode()) for spelling in sorted(_spellings(phrase)))
    spans = np.array([hit.span() for hit in re.finditer(pattern, passages.text.data)], np.int64).reshape(-1, 2)
    passage = np.searchsorted(passages.text_bounds, spans[:, 0], side="right") - 1
    found = Hits(passage, (spans - passages.text_bounds[passage, None]).astype(np.int32))
    found = found.where((spans[:, 1] <= passages.text_bounds[passage + 1]) & (spans[:, 1] > spans[:, 0]))
    if anywhere or not len(passages.words):
        return found
    first, last = (passages.touched(*found) - (0, 1)).T
    aligned = (passages.starts[first] == found.spans[:, 0]) & (passages.ends[last] == found.spans[:, 1])
    # One character inside a longer word is another word, and so is what straddles two words.
    return found.where(aligned | ((first == last) & (len(phrase) > 1)))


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
def _starting_with(
    text: Array,
    text_bounds: Array,
    token_bounds: Array,
    starts: Array,
    letters: Array,
    bounds: Array,
    sieve: Array,
    matches: Array,
) -> None:
    passage = 0
    for token in range(len(starts)):
        while token >= token_bounds[passage + 1]:
            passage += 1
        at = text_bounds[passage] + starts[token]
        for prefix in range(len(bounds) - 1 if at < len(text) and sieve[text[at]] else 0):
            size, same = bounds[prefix + 1] - bounds[prefix], 0
            while same < size and at + same < len(text) and text[at + same] == letters[bounds[prefix] + same]:
                same += 1
            matches[token] |= same == size
