"""Where a target stands in passages."""

import os
import re
import unicodedata
from collections import Counter
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from hermit_core.base.columns import Array, number_words
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.passages import Passages, normal_form
from hermit_core.corpus.text.forms import inflections, known_forms, lemma_of, related_forms, split_name, stemmer
from hermit_core.corpus.text.lemmas import NO_LEMMA, has_pos, lemma_names, plain_lemma
from hermit_core.corpus.text.lookup import tokens_spelled, words_beginning_like
from hermit_core.corpus.text.spelling import spelling_key, without_accents
from hermit_core.corpus.text.tokeniser import is_unspaced, tokenise

_TURKIC = ("tr", "az")
_BEGINNING = 5
"""How many letters are compared to choose the words that are worth a closer look."""
_LONGEST_ENDING = 4
_PREFIXED_WORDS = {"ar": "ال و ب ل ف ك لل وال بال فال كال", "he": "ה ו ב ל מ כ ש וה וב ול שה שב מה"}
"""Articles, prepositions and conjunctions that are written onto the next word."""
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
    lemma, pos = _lemma_and_pos(passages, target)
    spellings = dict.fromkeys((lemma.replace("_", " "), lemma.replace(" ", "_")))
    parts = [_find(passages, spelling, language, match) for spelling in spellings]
    # Each form of a word such as м’яч is two tokens, of which the dictionary knows neither.
    if "'" in spelling_key(lemma):
        parts += [
            _find(passages, form, None, Match.KNOWN_FORMS) for form in inflections(lemma, language) if "'" in form
        ]
    parts += [_find(passages, form, None, Match.KNOWN_FORMS) for form in target.add_forms]
    found = Hits(*map(np.concatenate, zip(*parts, strict=True)))
    if len(parts) > 1:
        found = found.where(np.unique(found.places, return_index=True)[1])
    if pos and "pos" in passages.tags:
        tags = passages.tags["pos"][passages.touched(*found)[:, 0]]
        found = found.where(np.isin(tags, [tag for tag in set(tags) if has_pos(tag, pos)]))
    return found.where(~is_dropped(passages, found, target)) if target.drop_forms else found


def similar_forms(passages: Passages, target: Target, language: str, found: Hits) -> Counter[str]:
    """How often each word occurs that looks like a form of the `target`, but is not among those `found`."""
    word = spelling_key(split_name(target.word)[0])
    if not word or " " in word or is_unspaced(word):
        return Counter()
    stem = stemmer(language)
    prefixed = [prefix + word for prefix in _PREFIXED_WORDS.get(language, "").split()]

    def looks_related(form: str) -> bool:
        plain, own = without_accents(spelling_key(form)), without_accents(word)
        ending = plain.removeprefix(own)
        is_longer = len(own) > 2 and ending != plain and (len(ending) <= _LONGEST_ENDING or ending.startswith("_"))
        return plain == own or is_longer or plain in prefixed or stem(form) == stem(word)

    dropped = set(map(form_key, target.drop_forms))
    candidates = _candidates(passages, word, frozenset(prefixed), language)
    related = {form for form in candidates if looks_related(form)} - dropped - inflections(word, language)
    if not related:
        return Counter()
    tokens = tokens_spelled(passages, related)
    tokens = tokens[~np.isin(passages.words[tokens], passages.words[passages.touched(*found)[:, 0]])]
    numbers, firsts = number_words(passages.words[tokens])
    return Counter(dict(zip(passages.spell(tokens[firsts]), np.bincount(numbers).tolist(), strict=True)))


def _lemma_and_pos(passages: Passages, target: Target) -> tuple[str, str | None]:
    """A name such as `bank_nn` is a token in some corpora, and a word with its tag in others."""
    word, _, tag = target.word.rpartition("_")
    if word and "pos" in passages.tags and tag.lower() in map(str.lower, set(passages.tags["pos"])):
        return word, tag
    if word and len(tokens_spelled(passages, [target.word])):
        return target.word, target.pos
    return split_name(target.word)[0], target.pos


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
    phrase = normal_form(phrase.replace("I", "ı") if language in _TURKIC else phrase)
    typed = tokenise([spelling_key(phrase) if "ʻ" in phrase else phrase])
    words = typed.spell(np.arange(len(typed.words)))
    # A corpus's own tokens may hold a hyphen or a space, and any token may hold Uzbek's ʻ.
    may_be_one_token = words != [phrase] and (passages.tags or "'" in spelling_key(phrase))
    if may_be_one_token and len(_tokens_of(passages, phrase, language if passages.tags else None, Match.KNOWN_FORMS)):
        words = [phrase]
    first = _tokens_of(passages, words[0], language, match) if words else np.empty(0, np.int64)
    passage = passages.passage_of(first)
    for step, word in enumerate(words[1:], 1):
        follows = np.isin(first + step, _tokens_of(passages, word, language, match))
        follows &= first + step < passages.token_bounds[passage + 1]
        first, passage = first[follows], passage[follows]
        typed_gap = spelling_key(typed.read(0, typed.ends[step - 1], typed.starts[step]))
        gaps = passages.read_many(passage, passages.ends[first + step - 1], passages.starts[first + step])
        joined = np.array([spelling_key(gap) == typed_gap or bool(_BETWEEN_WORDS.fullmatch(gap)) for gap in gaps], bool)
        first, passage = first[joined], passage[joined]
    return Hits(passage, np.column_stack((passages.starts[first], passages.ends[first + len(words) - 1])))


def _tokens_of(passages: Passages, word: str, language: str | None, match: Match) -> Array:
    keys = frozenset([spelling_key(word)]) if language is None else inflections(word, language)
    forms = [word, *keys, *(known_forms(word, language) if language else ())]
    if language is None or match > Match.KNOWN_FORMS:
        candidates = _candidates(passages, word, keys, language or "")
        forms += [form for form in candidates if spelling_key(form) in keys]
        if language is not None:
            forms += related_forms(word, candidates, language, strict=match == Match.UNKNOWN_WORDS_OF_STEM)
    tokens = _turkic(passages, forms) if language in _TURKIC else tokens_spelled(passages, forms)
    if language is None or "lemma" not in passages.tags:
        return tokens
    lemmas, names = passages.tags["lemma"], {plain_lemma(word), plain_lemma(lemma_of(word, language))}
    own = {lemma for lemma in set(lemmas) if names & lemma_names(lemma)}
    by_lemma = np.flatnonzero(np.fromiter(map(own.__contains__, lemmas), bool, len(lemmas)))
    as_typed = tokens_spelled(passages, [form for form in forms if spelling_key(form) == spelling_key(word)])
    return np.unique(np.concatenate((by_lemma, as_typed, tokens[np.isin(lemmas[tokens], NO_LEMMA)])))


def _candidates(passages: Passages, word: str, forms: frozenset[str], language: str) -> list[str]:
    """The passages' words that begin like the word's stem or like one of the `forms`."""
    shared = os.path.commonprefix([word, stemmer(language)(word)])  # noqa: RUF071
    length = min(max(len(shared) - 1, 3), len(shared) or 1, _BEGINNING)
    return words_beginning_like(passages, {word, unicodedata.normalize("NFD", word), *forms}, length)


def _turkic(passages: Passages, forms: list[str]) -> Array:
    """Here the capital of ı is I and that of i is İ, which the tokens' codes cannot know."""
    capitals = [capital for form in forms for capital in (form.upper(), form.capitalize())]
    tokens = tokens_spelled(passages, forms + capitals)
    written = passages.read_many(passages.passage_of(tokens), passages.starts[tokens], passages.ends[tokens])
    lowered = (normal_form(unicodedata.normalize("NFC", word).replace("I", "ı")) for word in written)
    return np.compress([word in forms for word in lowered], tokens)


def _spellings(word: str) -> list[str]:
    cases = (word, word.lower(), word.upper(), word.capitalize(), normal_form(word))
    return list({unicodedata.normalize(form, case) for case in cases for form in ("NFC", "NFD")})


def _find_substring(passages: Passages, phrase: str, anywhere: bool) -> Hits:
    """A segmenter may join an unspaced word to its neighbour, so the text is searched and not the tokens."""
    # These scripts break a line anywhere, and with no hyphen.
    between = b"(?:\r?\n|\xe2\x80\x8b)?" if is_unspaced(phrase) else b""
    spellings = sorted(_spellings(phrase))
    pattern = b"|".join(between.join(re.escape(letter.encode()) for letter in spelling) for spelling in spellings)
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
