"""Judge the senses found for a noun against WordNet's."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from nltk.corpus import wordnet, wordnet_ic
from nltk.corpus.reader.wordnet import information_content

from hermit_core.base.columns import Array

CLOSE = 0.25
TOP_MEMBERS = 4
INFORMATION = wordnet_ic.ic("ic-semcor-add1.dat")


class Verdict(NamedTuple):
    precision: float
    recall: float
    f_measure: float
    senses: float

    @staticmethod
    def of(table: Array) -> "Verdict":
        """From `marks`, averaged over the words."""
        precision, recall, senses = table.mean(axis=0).tolist()
        return Verdict(precision, recall, 2 * precision * recall / (precision + recall), senses)


@cache
def noun_senses(word: str) -> list[Any]:
    return list(wordnet.synsets(word, "n"))


@cache
def ancestors(sense: Any) -> dict[int, float]:
    """The information content of a sense and of everything above it."""
    return {
        above.offset(): information_content(above, INFORMATION) for path in sense.hypernym_paths() for above in path
    }


@cache
def commonest_below(word: str) -> dict[int, float]:
    """For each ancestor, the least information content among the word's senses below it."""
    least: dict[int, float] = {}
    for sense in noun_senses(word):
        own = ancestors(sense)[sense.offset()]
        least.update({above: min(own, least.get(above, own)) for above in ancestors(sense)})
    return least


@cache
def lin_similarities(word: str, other: str) -> Array:
    """Lin's similarity of each sense of `word` to the closest sense of `other`."""
    below = commonest_below(other)

    def closest(sense: Any) -> float:
        above = ancestors(sense)
        own = above[sense.offset()]
        return max((2 * above[a] / (own + below[a]) for a in above if a in below and above[a] > 0), default=0.0)

    return np.array([closest(sense) for sense in noun_senses(word)])


@cache
def senses_in_use(word: str) -> int:
    """How many of a noun's senses occur in SemCor, and at least one."""
    return max(1, sum(lemma.count() > 0 for lemma in wordnet.lemmas(word.lower(), "n")))


def right_senses(word: str, found: Sequence[Sequence[str]]) -> int:
    """The WordNet senses that some committee's top members are closest, and close enough, to."""
    means = [np.mean([lin_similarities(word, other) for other in members[:TOP_MEMBERS]], axis=0) for members in found]
    return len({int(mean.argmax()) for mean in means if mean.max() >= CLOSE})


def marks(found: Mapping[str, Sequence[Sequence[str]]]) -> Array:
    """Each word's precision, recall and number of senses, given the members of its senses."""
    right = np.array([right_senses(word, senses) for word, senses in found.items()])
    given = np.array([len(senses) for senses in found.values()])
    in_use = np.array([senses_in_use(word) for word in found])
    return np.column_stack((right / given.clip(min=1), (right / in_use).clip(max=1), given))
