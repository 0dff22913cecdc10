"""The inflected forms of a word."""

import os
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

import Stemmer

from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.text import english, lexicon
from hermit_core.corpus.text.language import macrolanguage
from hermit_core.corpus.text.spelling import spelling_key, without_accents

_NAME = re.compile(r"(.+)(?:\.([nvajr])|_(nn|vb|jj))", re.DOTALL)
_RHYMES = 100
_NEARLY_ALL = 0.8
_LONGEST_ENDING = 3


def split_name(word: str) -> tuple[str, str]:
    """The lemma and the part of speech of a name such as `bank.n` or `bank_nn`. A plain word has no part of speech."""
    name = _NAME.fullmatch(word)
    return (name[1], name[2] or name[3][0]) if name else (word, "")


def stemmer(language: str) -> Callable[[str], str]:
    """Snowball's, or one that changes nothing. It must stay on one thread."""
    try:
        stem: Callable[[str], str] = Stemmer.Stemmer(macrolanguage(language)).stemWord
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


@lru_cache(maxsize=4096)
def inflections(word: str, language: str) -> frozenset[str]:
    """The `spelling_key` of each of the word's forms: the known ones, and those that the dictionary misses."""
    word = normal_form(word)
    spellings = {word, *lexicon.spellings_of(word, language)}
    # German's dictionary has some words under their old spelling: Schlosses is a form of Schloß.
    spellings |= {lemma for lemma in lexicon.lemmas_of(word, language) if lemma.casefold() == word.casefold()}
    lemmas = {spelling for spelling in spellings if lexicon.forms_of(spelling, language)} or spellings
    forms = {word}.union(*(known_forms(lemma, language) for lemma in lemmas))
    if language != "en":
        forms.update(*(_forms_by_analogy(lemma_of(lemma, language).replace("ß", "ss"), language) for lemma in lemmas))
    return frozenset(map(spelling_key, forms))


def _forms_by_analogy(lemma: str, language: str) -> set[str]:
    """The forms that most rhyming lemmas have, of those that inflect as this one is known to.

    The dictionary gives each form to one lemma only. *Луки* is *лука*'s there, but *звуки* and *стуки* show that
    it is *лук*'s as well.
    """
    known = _endings(lemma, language)
    if not known:
        return set()
    rhymes = (_endings(other, language) for other in lexicon.lemmas_ending_in(lemma[-2:], language, _RHYMES))
    alike = [endings for endings in rhymes if 2 * len(endings & known) >= len(known)]
    votes = Counter(ending for endings in alike for ending in endings)
    forms = set()
    for (dropped, added), count in votes.most_common(_RHYMES):
        form = lemma.removesuffix(dropped) + added
        # A form that is a lemma itself, such as Schlosser beside Schloss, needs more votes.
        share = _NEARLY_ALL if lexicon.forms_of(form, language) else 1 / 2
        if lemma.endswith(dropped) and count > max(share * len(alike), 2):
            forms.add(form)
    return forms


def _endings(lemma: str, language: str) -> set[tuple[str, str]]:
    """For each form that differs from the lemma only at the end, what it drops and what it adds."""
    endings = set()
    for form in lexicon.forms_of(lemma, language):
        shared = len(os.path.commonprefix([lemma, form]))  # noqa: RUF071
        if shared >= max(2, len(lemma) - _LONGEST_ENDING):
            endings.add((lemma[shared:], form[shared:]))
    return endings


def related_forms(word: str, candidates: list[str], language: str, *, strict: bool) -> list[str]:
    """The candidates that share the word's stem.

    A stemmer overreaches (*university*, *universe*), so `strict` leaves out those that the dictionary knows:
    had they been forms of this word, it would have said so. It also keeps *cafe* apart from *café*.
    """
    if language == "ko":  # Particles are written onto the word.
        return [form for form in candidates if form.startswith(word)]
    stem = stemmer(language)
    root = stem(spelling_key(word))
    related = [form for form in candidates if stem(spelling_key(form)) == root]
    if not strict:
        return related
    known = set(map(without_accents, inflections(word, language)))
    return [form for form in related if without_accents(form) not in known and not _is_in_dictionary(form, language)]


def _is_in_dictionary(form: str, language: str) -> bool:
    return any(lexicon.lemmas_of(spelling, language) for spelling in (form, *lexicon.spellings_of(form, language)))
