"""What a context's vector is made of: hidden states and substitutes, weighted so that together they have length 1."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.text import lexicon
from hermit_core.corpus.text.forms import known_forms, split_name
from hermit_core.senses.vectors.contextual.clozes import clozes_of
from hermit_core.senses.vectors.contextual.reading import Reading

STATE_WEIGHTS = {"(the word as used here)": 1.0, "(the gap that it leaves)": 1.0, "(the topic)": 0.7}
SUBSTITUTE_SHARE = 0.3
"""Of a cosine. The rest is the hidden states'."""

_TEMPERATURE = 3
"""It flattens the model's odds, or the first few substitutes would be all that counts."""
_AT_ONCE = 2000


class Features(NamedTuple):
    states: Array
    """A row for each of `STATE_WEIGHTS`. Their sum is the dense part of the vector."""
    substitutes: dict[str, float]


def read_features(contexts: Contexts, language_model: str, window: int, progress: Progress) -> Iterator[Features]:
    """Each context's features, which depend on no other context. One without words around its target has none."""
    from hermit_core.senses.vectors.contextual.reader import read  # Late, as every command imports this module.

    own_forms = known_forms(split_name(contexts.word)[0], contexts.language)
    for start in range(0, len(contexts), _AT_ONCE):
        part = contexts.take(np.arange(start, min(start + _AT_ONCE, len(contexts))))

        def report(task: str, done: int, total: int, start: int = start, size: int = len(part)) -> None:
            progress(task, start + size * done // total, len(contexts))

        beside, instead = clozes_of(part, window)
        readings = read(language_model, beside + instead, report)
        for row, words in enumerate(np.diff(part.windows(window).bounds).tolist()):
            features = _weigh(readings[row], readings[len(part) + row], own_forms, contexts.language)
            yield features if words else Features(np.zeros_like(features.states), {})


def _weigh(beside: Reading, instead: Reading, own_forms: frozenset[str], language: str) -> Features:
    logits, odds = beside.logits.astype(np.float64), defaultdict[str, float](float)
    for word, weight in zip(beside.substitutes, np.exp((logits - logits[:1]) / _TEMPERATURE).tolist(), strict=True):
        if word not in own_forms:
            odds[_lemma(word, language)] += weight
    share, length = SUBSTITUTE_SHARE if odds else 0, hypot(*odds.values())

    states = np.array([beside.state, instead.state, instead.topic], np.float32)
    states *= np.array([*STATE_WEIGHTS.values()])[:, None] / np.linalg.norm(states, axis=1, keepdims=True)
    states *= sqrt(1 - share) / np.linalg.norm(states.sum(axis=0))
    return Features(states, {word: sqrt(share) * weight / length for word, weight in odds.items()})


@lru_cache(maxsize=2**16)
def _lemma(word: str, language: str) -> str:
    """Substitutes agree with the target in tense and number, and would otherwise sort its uses by their ending."""
    return min(lexicon.lemmas_of(word, language), key=len, default=word)
