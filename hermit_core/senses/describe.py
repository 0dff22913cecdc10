"""What a sense is like: the words that set it apart, a name made of them, and its most typical contexts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from hermit_core.base.columns import Array, bounds_of, number_words
from hermit_core.base.kernel import kernel
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.text.forms import stemmer
from hermit_core.corpus.text.stop_words import stop_words
from hermit_core.corpus.text.tokeniser import word_codes
from hermit_core.senses.fingerprints import window_codes
from hermit_core.senses.vectors.matrix import Vectors

KEY_WORD_WINDOW = 10
"""Whatever window found the senses: one word a side would describe nothing."""
KEY_WORDS, NAME_WORDS, EXAMPLES = 8, 3, 3
_NAME_CANDIDATES = 24
"""A method that names senses chooses among so many key words."""
_SPARE_WORDS = 4
"""So many more key words are ranked, since numbers and forms of the same stem are dropped afterwards."""
NEAR_DUPLICATE = 0.7
"""The share of their window words that two examples may have in common."""
_CANDIDATES = 200


Namer = Callable[[Contexts, Array, Sequence[tuple[str, ...]]], Sequence[str]]
"""Gives each sense a name, from the word's contexts and from each sense's centroid and key words."""


@dataclass(frozen=True)
class Description:
    sense: int
    size: int
    name: str
    key_words: tuple[str, ...]
    examples: tuple[int, ...]
    """Rows of the contexts: any that the user has starred, and then the most typical."""
    starred: tuple[int, ...] = ()
    note: str = ""
    """The user's."""


def describe_labels(
    contexts: Contexts, vectors: Vectors, labels: Array, examples: int = EXAMPLES, namer: Namer | None = None
) -> tuple[Description, ...]:
    """Describe any labelling, such as the gold or a corrected one. Labels count from 0; negative ones are left out."""
    sums = vectors.group_sums(labels, labels.max(initial=0) + 1)
    typicality = vectors.products(sums)[np.arange(len(labels)), np.maximum(labels, 0)]
    return describe(contexts, labels, typicality, sums.dense, namer=namer, examples=examples)


def describe(
    contexts: Contexts,
    labels: Array,
    typicality: Array,
    centroids: Array,
    key_words: Sequence[tuple[str, ...]] = (),
    namer: Namer | None = None,
    examples: int = EXAMPLES,
) -> tuple[Description, ...]:
    """Describe each sense.

    Args:
        contexts: The word's contexts.
        labels: Each one's sense, from 0. Negative ones are left out.
        typicality: How typical each is of its sense, which ranks the examples.
        centroids: A row for each sense, of any length, for the `namer`.
        key_words: For each sense, to use in place of the words that set its windows apart.
        namer: Without one, a sense is named by its first key words.
        examples: How many to choose for a sense.
    """
    if contexts not in _neighbours:
        _neighbours[contexts] = _Neighbours(contexts)
    neighbours = _neighbours[contexts]
    sizes = np.bincount(labels[labels >= 0])
    key_words = key_words or _key_words(contexts, neighbours, np.where(neighbours.originals, labels, -1), len(sizes))
    if namer:
        names = namer(contexts, centroids[: len(sizes)], key_words)
    else:
        names = [", ".join(words[:NAME_WORDS]) for words in key_words]
    ranked = np.lexsort((-typicality, ~contexts.found, labels))[len(labels) - sizes.sum() :]
    chosen = np.full((len(sizes), examples), -1)
    _choose_examples(ranked, bounds_of(sizes), neighbours.bounds, neighbours.words, neighbours.unseen(), chosen)
    return tuple(
        Description(
            sense,
            size,
            names[sense] or f"sense {sense + 1}",
            key_words[sense][:KEY_WORDS],
            tuple(row for row in rows if row >= 0),
        )
        for sense, (size, rows) in enumerate(zip(sizes.tolist(), chosen.tolist(), strict=True))
    )


class _Neighbours:
    """The words near each target, numbered. They stay the same while the settings move."""

    def __init__(self, contexts: Contexts) -> None:
        windows, codes = contexts.windows(KEY_WORD_WINDOW), contexts.passages.words
        self.bounds = windows.bounds
        self.originals = np.zeros(len(contexts), bool)
        """One of each set of contexts with the same words. Only these count towards key words."""
        self.originals[np.unique(window_codes(contexts, windows), return_index=True)[1]] = True
        self.words, firsts = number_words(codes[windows.tokens])
        self.firsts = windows.tokens[firsts]
        targets = codes[contexts.target_tokens[contexts.found & (np.diff(contexts.target_tokens)[:, 0] > 0), 0]]
        # The highest code ends the list, so that a search for any word lands inside it.
        dull = np.sort(np.concatenate((_stop_codes(contexts.language), targets, np.array([2**64 - 1], np.uint64))))
        self.telling = dull[np.searchsorted(dull, codes[self.firsts])] != codes[self.firsts]
        """Whether each word may be a key word: it is no stop word, and no form of the target."""

    def unseen(self) -> Array:
        """Room to note for each word the context in which it was last seen."""
        return np.full(len(self.firsts), -1)


_neighbours: WeakKeyDictionary[Contexts, _Neighbours] = WeakKeyDictionary()


@cache
def _stop_codes(language: str) -> Array:
    return word_codes(list(stop_words(language)))


def _key_words(contexts: Contexts, neighbours: _Neighbours, labels: Array, count: int) -> list[tuple[str, ...]]:
    """Each sense's most over-represented words, or the commonest words of a lone sense."""
    sizes = np.bincount(labels[labels >= 0], minlength=count)
    counts = np.zeros((len(sizes), len(neighbours.firsts)), np.int64)
    _count_contexts(neighbours.bounds, neighbours.words, labels.astype(np.int64), neighbours.unseen(), counts)
    overall, total = counts.sum(axis=0), sizes.sum()
    over = counts * total > sizes[:, None] * overall
    senses, words = np.nonzero((over | (sizes[:, None] == total)) & neighbours.telling)
    inside, size, anywhere = counts[senses, words], sizes[senses], overall[words]
    keyness = _log_likelihood(inside, size, anywhere, total)
    # A word seen once is a last resort, and ties go by code so that the order of the input has no say.
    codes = contexts.passages.words[neighbours.firsts[words]]
    order = np.lexsort((codes, -inside, -np.round(keyness, 6), inside < 2, senses))
    best = order[np.arange(len(order)) - np.searchsorted(senses, senses) < _NAME_CANDIDATES + _SPARE_WORDS]
    stem = stemmer(contexts.language)
    by_stem: list[dict[str, str]] = [{} for _ in sizes]
    for sense, word in zip(senses[best].tolist(), contexts.passages.spell(neighbours.firsts[words[best]]), strict=True):
        if not word.isdigit() and (len(word) > 1 or not word.isascii()):
            by_stem[sense].setdefault(stem(word), word)
    return [tuple(found.values())[:_NAME_CANDIDATES] for found in by_stem]


def _log_likelihood(inside: Array, size: Array, anywhere: Array, total: Array) -> Array:
    """Half of Dunning's (1993) G², for a word in `inside` of a sense's `size` contexts and `anywhere` of `total`."""
    cells = (inside, size - inside, anywhere - inside, total - size - anywhere + inside)
    margins = (size, total - size, anywhere, total - anywhere)
    return np.asarray(sum(map(_x_log_x, cells)) - sum(map(_x_log_x, margins)) + _x_log_x(total))


def _x_log_x(counts: Array) -> Array:
    return np.asarray(counts * np.log(np.maximum(counts, 1)))


@kernel
def _count_contexts(bounds: Array, words: Array, labels: Array, seen_in: Array, counts: Array) -> None:
    """Count in how many of each sense's contexts each word stands."""
    for row in range(len(labels)):
        for at in range(bounds[row], bounds[row + 1]):
            if labels[row] >= 0 and seen_in[words[at]] != row:
                counts[labels[row], words[at]] += 1
                seen_in[words[at]] = row


@kernel
def _choose_examples(ranked: Array, senses: Array, bounds: Array, words: Array, seen_in: Array, chosen: Array) -> None:
    """Fill in each sense's first contexts that are no near-duplicates of one another."""
    for sense in range(len(chosen)):
        count = 0
        for place in range(senses[sense], senses[sense + 1]):
            if count == chosen.shape[1] or place - senses[sense] - count > _CANDIDATES:
                break
            row, distinct = ranked[place], True
            for at in range(bounds[row], bounds[row + 1]):
                seen_in[words[at]] = row
            for example in range(count):
                start, end, shared = bounds[chosen[sense, example]], bounds[chosen[sense, example] + 1], 0
                for at in range(start, end):
                    shared += seen_in[words[at]] == row
                own = bounds[row + 1] - bounds[row]
                distinct &= shared < NEAR_DUPLICATE * own or shared < NEAR_DUPLICATE * (end - start)
            if distinct:
                chosen[sense, count] = row
                count += 1
