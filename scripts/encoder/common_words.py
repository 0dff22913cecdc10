"""The common English words that may name a sense, each with the mean vector of its definitions."""

from collections import defaultdict

import numpy as np

from hermit_core.senses.vectors.matrix import unit_length
from hermit_core.senses.vectors.semantic.naming import COMMON_VECTORS, COMMON_WORDS
from hermit_core.senses.vectors.semantic.stored import write_weights
from scripts.encoder.lexicon import Lexicon

_LEAST_COUNT = 4
_OFFENSIVE = {
    *("ass", "bastard", "bitch", "colored", "damn", "damned", "fuck", "goddamn", "idiot", "negro", "nigger"),
    *("oriental", "piss", "queer", "savage", "shit", "squaw", "whore"),
}
"""SemCor's texts are from 1961. Hermit quotes such words where a corpus has them, but never brings them in."""


def write_common_words(lexicon: Lexicon, definitions: np.ndarray) -> None:
    """Each sense of a word weighs as often as SemCor has it, so the vector shows how the word is usually meant."""
    senses_of = defaultdict(dict)
    for number, sense in enumerate(lexicon.senses):
        for word, count in sense.counts.items():
            if count and word.isalpha() and word.islower() and len(word) > 2 and sense.word_class != "r":
                senses_of[word][number] = count
    totals = {word: sum(counts.values()) for word, counts in sorted(senses_of.items())}
    words = [word for word, total in totals.items() if total >= _LEAST_COUNT and word not in _OFFENSIVE]
    sums = [np.array([*senses_of[word].values()]) @ definitions[[*senses_of[word]]] for word in words]
    COMMON_WORDS.write_text("".join(f"{word}\t{totals[word]}\n" for word in words), "utf-8")
    write_weights(COMMON_VECTORS, {"vectors": unit_length(np.array(sums))})
