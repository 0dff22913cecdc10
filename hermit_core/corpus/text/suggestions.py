"""Words to start from: the frequent content words of a corpus, those whose contexts fall into two groups first."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from hermit_core.base.columns import Array, number_words
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.corpus import Corpus
from hermit_core.corpus.passages import Passages
from hermit_core.corpus.text.forms import lemma_of
from hermit_core.corpus.text.stop_words import stop_words
from hermit_core.corpus.text.tokeniser import is_unspaced

_MOST_TOKENS = 3_000_000
_VOCABULARY = 8000
_CANDIDATES = 100
_MOST_CONTEXTS, _FEWEST_CONTEXTS = 300, 5
_WINDOW = 10
_DIMENSIONS = 60


class Suggestion(NamedTuple):
    word: str
    clarity: float
    """How much more of its contexts' spread one division accounts for than it does in contexts made at random."""
    sides: tuple[list[str], list[str]]
    """The words that mark each of the two groups."""


class _Text(NamedTuple):
    """A corpus's content words in order, as numbers."""

    lemmas: list[str]
    numbers: Array
    passage: Array
    capitalised: Array


def suggest_words(corpus: Corpus, progress: Progress = silent) -> list[Suggestion]:
    progress("Looking for words to start from", 0, 0)
    text = _content_words(_sample(corpus), corpus.language)
    counts = np.bincount(text.numbers, minlength=len(text.lemmas))
    capitals = np.bincount(text.numbers, text.capitalised, len(text.lemmas))
    # Where nouns are written small, a word that is mostly capitalised is a name.
    is_name = (2 * capitals > counts) & (corpus.language not in ("de", "lb"))
    frequent = [word for word in np.argsort(-counts, kind="stable") if counts[word] >= _FEWEST_CONTEXTS]
    candidates = [word for word in frequent if not is_name[word]][:_CANDIDATES]
    if not candidates:
        return []
    meanings, suggestions = _word_vectors(text, counts), []
    for done, word in enumerate(candidates):
        progress("Looking for words to start from", done, len(candidates))
        suggestions.append(_judge(text, word, meanings, counts))
    return sorted(suggestions, key=lambda suggestion: -suggestion.clarity)


def _sample(corpus: Corpus) -> Passages:
    step = 1 + corpus.tokens // _MOST_TOKENS
    parts = [batch.passages for batch in corpus.batches]
    return Passages.join([part.take(np.arange(0, len(part), step)) if step > 1 else part for part in parts])


def _content_words(passages: Passages, language: str) -> _Text:
    forms, firsts = number_words(passages.words)
    frequent = np.argsort(-np.bincount(forms), kind="stable")[:_VOCABULARY]
    stop, lemmas = stop_words(language), dict[str, int]()
    lemma_numbers = np.full(len(firsts), -1, np.int32)
    for form, word in zip(frequent.tolist(), passages.spell(firsts[frequent]), strict=True):
        if word not in stop and len(word) > (1 if is_unspaced(word) else 2) and not any(map(str.isdigit, word)):
            lemma = lemma_of(word, language)
            lemma_numbers[form] = -1 if lemma in stop else lemmas.setdefault(lemma, len(lemmas))
    tokens = np.flatnonzero(lemma_numbers[forms] >= 0)
    passage = passages.passage_of(tokens)
    initials = passages.text[passages.text_bounds[passage] + passages.starts[tokens]]
    return _Text(list(lemmas), lemma_numbers[forms[tokens]], passage, (initials >= ord("A")) & (initials <= ord("Z")))


def _neighbours(text: _Text, tokens: Array) -> sparse.csr_array:
    """For each token, which other content words stand near it."""
    near = np.clip(tokens[:, None] + np.arange(-_WINDOW, _WINDOW + 1), 0, len(text.numbers) - 1)
    kept = (text.passage[near] == text.passage[tokens, None]) & (text.numbers[near] != text.numbers[tokens, None])
    cells = np.ones(kept.sum(), np.float32), (np.nonzero(kept)[0], text.numbers[near[kept]])
    return sparse.csr_array(cells, shape=(len(tokens), len(text.lemmas))).sign()


def _word_vectors(text: _Text, counts: Array) -> Array:
    """Latent semantic analysis of short stretches, so that *river* and *stream* count as alike."""
    stretches = _neighbours(text, np.arange(0, len(text.numbers), _WINDOW)) * (1 / np.sqrt(counts + 5.0))
    return _unit(_leading_subspace(stretches, _DIMENSIONS)) * np.log(len(text.numbers) / counts)[:, None]


def _leading_subspace(matrix: sparse.csr_array, dimensions: int) -> Array:
    """A basis for the leading right singular vectors, by subspace iteration (Halko, Martinsson and Tropp, 2011).

    Suggestions for 1.8 million words take 0.8 s with it, 1.8 s with SciPy's `svds`, and 1.9 s with scikit-learn's
    `randomized_svd` and its import.
    """
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], dimensions))
    for _ in range(6):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q
    return basis


def _judge(text: _Text, word: int, meanings: Array, counts: Array) -> Suggestion:
    random = np.random.default_rng(0)
    tokens = np.flatnonzero(text.numbers == word)
    # Uses that share their neighbours would make a group of their own.
    tokens = tokens[(np.diff(tokens, prepend=-_WINDOW) >= _WINDOW) | (np.diff(text.passage[tokens], prepend=-1) > 0)]
    contexts = _neighbours(text, random.permutation(tokens)[:_MOST_CONTEXTS])
    shuffled = sparse.csr_array((contexts.data, random.permutation(contexts.indices), contexts.indptr), contexts.shape)
    share, side = _best_division(contexts @ meanings)
    leaning = (side - side.mean()) @ contexts / np.sqrt(counts + 20.0)
    order = np.argsort(leaning, kind="stable")
    first, second = ([text.lemmas[other] for other in end[:4] if leaning[other]] for end in (order, order[::-1]))
    # A division of a few contexts is mostly chance.
    trust = len(side) / (len(side) + 30)
    clarity = trust * max(0.0, share - _best_division(shuffled @ meanings)[0])
    return Suggestion(text.lemmas[word], clarity, (first, second))


def _best_division(vectors: Array) -> tuple[float, Array]:
    """Divide along the first principal axis. Gives the share of the spread between the sides, and each one's side."""
    vectors = _unit(vectors) - _unit(vectors).mean(axis=0)
    side = (vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -1] > 0).astype(float)
    contrast = side - side.mean()
    return float(np.square(contrast @ vectors).sum() / (contrast @ contrast * np.square(vectors).sum() + 1e-12)), side


def _unit(vectors: Array) -> Array:
    unit: Array = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-12)
    return unit
