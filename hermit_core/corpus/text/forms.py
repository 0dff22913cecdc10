"""The inflected forms of a word."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

import Stemmer

from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.text import english, lexicon

_NAME = re.compile(r"(.+)\.([nvajr])", re.DOTALL)


def split_name(word: str) -> tuple[str, str]:
    """The lemma and the part of speech of a name such as `bank.n`. A plain word has no part of speech."""
    name = _NAME.fullmatch(word)
    return (name[1], name[2]) if name else (word, "")


def stemmer(language: str) -> Callable[[str], str]:
    """Snowball's, or one that changes nothing. It must stay on one thread."""
    try:
        stem: Callable[[str], str] = Stemmer.Stemmer(language).stemWord
    except (KeyError, UnicodeError):
        return str
    return stem


def lemma_of(word: str, language: str) -> str:
    """The word itself, unless it is only an inflected form of one other word."""
    word = normal_form(word)
    lemmas = lexicon.lemmas_of(word, language)
    return lemmas[0] if len(lemmas) == 1 and not lexicon.forms_of(word, language) else word


@lru_cache(maxsize=4096)
def known_forms(word: str, language: str) -> frozenset[str]:
    """The word's forms that are known without looking at a corpus."""
    lemma = lemma_of(word, language)
    forms = {normal_form(word), lemma, *lexicon.forms_of(lemma, language)}
    if language == "en":
        stem = stemmer(language)
        forms.update(form for form in english.regular_forms(lemma) if len(lemma) > 2 and stem(form) == stem(lemma))
        forms.update(english.IRREGULAR_FORMS.get(lemma, ()))
    return frozenset(forms)


def related_forms(word: str, candidates: list[str], language: str, *, strict: bool) -> list[str]:
    """The candidates that share the word's stem.

    A stemmer overreaches (*university*, *universe*), so `strict` leaves out those that the dictionary knows:
    had they been forms of this word, it would have said so. It also keeps *cafe* apart from *café*.
    """
    if language == "ko":  # Particles are written onto the word.
        return [form for form in candidates if form.startswith(word)]
    stem = stemmer(language)
    root = stem(word)
    related = [form for form in candidates if stem(form) == root]
    if not strict:
        return related
    known = set(map(_without_accents, known_forms(word, language)))
    return [form for form in related if _without_accents(form) not in known and not lexicon.lemmas_of(form, language)]


def _without_accents(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
