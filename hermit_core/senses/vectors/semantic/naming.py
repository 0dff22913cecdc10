"""Names for senses: the words whose own meaning lies nearest to a sense, and farthest from the word's other senses."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.text.forms import known_forms, split_name, stemmer
from hermit_core.senses.vectors.matrix import unit_length
from hermit_core.senses.vectors.semantic.encoders import DIMENSIONS, ENGLISH, MULTILINGUAL, WEIGHTS_FOLDER, encoder_for
from hermit_core.senses.vectors.semantic.reader import read_words
from hermit_core.senses.vectors.semantic.stored import read_weights

COMMON_WORDS, COMMON_VECTORS = WEIGHTS_FOLDER / "common-words.tsv", WEIGHTS_FOLDER / "common-words.safetensors"

_CONTRAST = 0.5
"""How much it counts against a name that it also fits the word's other senses."""
_FAMILIARITY = 0.04
_FAMILIAR_COUNT = 150
"""A common word gains that much for each unit of the logarithm of its count in SemCor, up to this count."""
_KEYNESS = 0.04
"""A key word loses this much for each unit of the logarithm of its rank."""
_LEAST_FIT = 0.1
"""A second word that fits less would only mislead."""


class _CommonWords(NamedTuple):
    words: list[str]
    vectors: Array
    familiarity: Array


def name_senses(contexts: Contexts, centroids: Array, key_words: Sequence[tuple[str, ...]]) -> list[str]:
    """For each sense one or two words. In English the first is any common word, and otherwise both are key words."""
    word, language = contexts.word, contexts.language
    encoder, centroids = encoder_for(language) or MULTILINGUAL, unit_length(centroids[:, :DIMENSIONS])
    others = (centroids.sum(axis=0) - centroids) / max(len(centroids) - 1, 1)
    candidates = tuple(sorted({candidate for some in key_words for candidate in some}))
    vectors = dict(zip(candidates, read_words(encoder, candidates), strict=True))
    stem, lemma = stemmer(language), split_name(word)[0]
    taken = {stem(form) for form in known_forms(lemma, language)}

    def first_free(ranking: Iterator[str]) -> list[str]:
        """As a list of one word or none. No two senses get the same word."""
        for candidate in ranking:
            if stem(candidate) not in taken:
                taken.add(stem(candidate))
                return [candidate]
        return []

    directions = centroids - _CONTRAST * others
    if encoder is ENGLISH:
        firsts = [first_free(_common_words_near(direction, lemma)) for direction in directions]
    else:
        firsts = [first_free(_key_words_near(*sense, vectors, -1)) for sense in zip(directions, key_words, strict=True)]
    return [
        ", ".join(first + first_free(_key_words_near(direction, some, vectors, _LEAST_FIT)))
        for first, direction, some in zip(firsts, directions, key_words, strict=True)
    ]


def _common_words_near(direction: Array, lemma: str) -> Iterator[str]:
    """The best first, without those that are built on the lemma, as *banker* is on *bank*."""
    common = _common_words()
    for row in np.argsort(-(common.vectors @ direction + common.familiarity), kind="stable").tolist():
        if not common.words[row].startswith(lemma.lower()):
            yield common.words[row]


def _key_words_near(direction: Array, words: Sequence[str], vectors: dict[str, Array], least: float) -> Iterator[str]:
    fits = {word: float(vectors[word] @ direction) for word in words}
    scores = {word: fits[word] - _KEYNESS * np.log(rank) for rank, word in enumerate(words, 1) if fits[word] >= least}
    return iter(sorted(scores, key=lambda word: -scores[word]))


@cache
def _common_words() -> _CommonWords:
    words, counts = zip(*(line.split("\t") for line in COMMON_WORDS.read_text("utf-8").splitlines()), strict=True)
    familiarity = _FAMILIARITY * np.log(np.minimum(np.array(counts, int), _FAMILIAR_COUNT))
    return _CommonWords(list(words), read_weights(COMMON_VECTORS)["vectors"], familiarity)
