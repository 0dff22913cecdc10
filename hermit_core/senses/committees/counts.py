"""How often each word was seen with each feature."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, groupby
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from hermit_core.base.columns import Array, strings
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.corpus import Corpus
from hermit_core.corpus.passages import Passages, normal_form
from hermit_core.corpus.text.forms import split_name
from hermit_core.corpus.text.parser import in_runs
from hermit_core.corpus.text.stop_words import stop_words
from hermit_core.senses.committees.features import features_of
from hermit_core.senses.committees.tokens import Analysis, is_parsed
from hermit_core.senses.params import Params

WORD_CLASSES = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs", "": "words"}
"""A word is written with its class, as in `plant.n`, unless the corpus has no parts of speech."""

CLASS_OF_TAG = {"n": r"NOUN|PROPN|NN.*|NP.*", "v": r"VERB|VB.*|VV.*", "a": r"ADJ.*|JJ.*|AJ.*"}
TOKENS_A_PART = 1_000_000


class Entry(NamedTuple):
    """A word of the counts."""

    word: str
    word_class: str
    row: int
    """Its place among the words of its class."""


@dataclass(frozen=True, eq=False)
class Counts:
    words: Array
    """The most often counted first, each in its commonest spelling."""
    features: Array
    matrix: csr_array
    description: str
    """Where they come from, and what kind of features they are."""
    grammatical: bool
    tokens: int | None = None
    """The size of the corpus, where it is known."""
    notes: tuple[str, ...] = ()
    """What was skipped or assumed in reading it."""

    @staticmethod
    def of(table: pd.DataFrame, description: str, grammatical: bool) -> "Counts":
        """From the columns `word`, `feature` and `count`. Repeated pairs are added up. The order does not matter."""
        table = table[table["count"] > 0]
        weights = table["count"].to_numpy(np.float64)
        spelling, spellings = _numbered(table["word"])
        feature, features = _numbered(table["feature"])
        commonest_first = np.argsort(-np.bincount(spelling, weights), kind="stable")
        word = np.empty(len(spellings), np.int64)
        word[commonest_first] = pd.factorize(strings(map(normal_form, spellings[commonest_first])))[0]
        words = spellings[commonest_first][np.unique(word[commonest_first], return_index=True)[1]]
        matrix = csr_array((weights, (word[spelling].astype(np.int32), feature)), (len(words), len(features)))
        order = np.argsort(-matrix.sum(axis=1), kind="stable")
        return Counts(words[order], features, matrix[order], description, grammatical)

    @cached_property
    def totals(self) -> Array:
        return np.asarray(self.matrix.sum(axis=1))

    @cached_property
    def classes(self) -> Array:
        return np.array([split_class(word)[1] for word in self.words], "U1")

    @cached_property
    def lemmas(self) -> Array:
        return strings(split_class(word)[0] for word in self.words)

    @cached_property
    def _entries(self) -> dict[str, list[Entry]]:
        entries: dict[str, list[Entry]] = {}
        rows = {word_class: count() for word_class in WORD_CLASSES}
        for word, lemma, word_class in zip(self.words, self.lemmas, self.classes.tolist(), strict=True):
            entries.setdefault(normal_form(lemma), []).append(Entry(word, word_class, next(rows[word_class])))
        return entries

    def look_up(self, word: str) -> list[Entry]:
        """`plant` in each of its classes, the commonest first, or `plant.v` in that one. Letter case is ignored."""
        lemma, word_class = split_class(normal_form(word.strip()))
        return [
            entry for entry in self._entries.get(lemma, []) if not word_class or entry.word_class in (word_class, "")
        ]

    def to_frame(self) -> pd.DataFrame:
        pairs = self.matrix.tocoo()
        whole = (pairs.data % 1 == 0).all()
        return pd.DataFrame(
            {
                "word": pd.Categorical.from_codes(pairs.row, self.words),
                "feature": pd.Categorical.from_codes(pairs.col, self.features),
                "count": pairs.data.astype(np.int64) if whole else pairs.data,
            }
        )


def split_class(word: str) -> tuple[str, str]:
    """`plant.n` into `plant` and `n`. A word without a class has an empty one."""
    lemma, word_class = split_name(word)
    return lemma, word_class.replace("j", "a")


def count_features(
    corpora: Sequence[Corpus], params: Params, progress: Progress = silent, jobs: int | None = None
) -> Counts:
    texts, language = [batch.passages for corpus in corpora for batch in corpus.batches], corpora[0].language
    analysis = Analysis.of(texts, language, params)
    total, done, tables = sum(len(text.words) for text in texts), 0, []
    for text in _in_parts(texts):
        size = len(text.words)

        def within(task: str, part: int, whole: int, before: int = done, size: int = size) -> None:
            progress(task, before + size * part // whole, total)

        tables.append(_count(analysis.tokens(text, language, within, jobs), analysis.grammatical, language))
        done += size
        progress("Parsing" if analysis.parser_name else "Counting features", done, total)
    name = " and ".join(corpus.name for corpus in corpora)
    table = pd.concat(tables) if tables else pd.DataFrame(columns=["word", "feature", "count"])
    counts = Counts.of(table, f"{name}, {total:,} words; the features are {analysis.description}", analysis.grammatical)
    return replace(counts, tokens=total, notes=tuple(note for corpus in corpora for note in corpus.report.notes()))


def _in_parts(texts: list[Passages]) -> Iterator[Passages]:
    """Small files joined, so that there is enough work at once for every core."""
    for _, alike in groupby(texts, is_parsed):
        for part in in_runs(list(alike), lambda text: len(text.words), TOKENS_A_PART):
            yield Passages.join(part)


def _count(tokens: pd.DataFrame, grammatical: bool, language: str) -> pd.DataFrame:
    lemmas, tags = strings(tokens["lemma"].cat.categories), tokens["pos"].cat.categories
    suffixes = strings(["", *(f".{word_class}" for word_class in CLASS_OF_TAG)])
    suffix_of_tag = np.where(tags == "", 0, -1)
    for number, pattern in enumerate(CLASS_OF_TAG.values(), 1):
        suffix_of_tag[[bool(re.fullmatch(pattern, tag)) for tag in tags]] = number
    if (suffix_of_tag < 0).all():
        suffix_of_tag[:] = 0
    lemma, suffix = tokens["lemma"].cat.codes.to_numpy(np.int64), suffix_of_tag[tokens["pos"].cat.codes]
    is_word = np.array([word[:1].isalpha() for word in lemmas], bool)
    is_stop_word = np.array([normal_form(word) in stop_words(language) for word in lemmas], bool)
    wanted = is_word[lemma] & np.where(suffix == 0, ~is_stop_word[lemma], suffix > 0)

    found = features_of(tokens, grammatical)
    owners, features = found.tokens[wanted[found.tokens]], found.features[wanted[found.tokens]]
    word, words = pd.factorize(lemma[owners] * len(suffixes) + suffix[owners])
    pairs = csr_array((np.ones(len(word)), (word, features)), (len(words), len(found.names))).tocoo()
    names = pd.array(lemmas[words // len(suffixes)] + suffixes[words % len(suffixes)], "string[pyarrow]")
    return pd.DataFrame(
        {"word": names[pairs.row], "feature": pd.array(found.names, "string[pyarrow]")[pairs.col], "count": pairs.data}
    )


def _numbered(column: pd.Series) -> tuple[Array, Array]:
    """Each row's place among the column's distinct values, and those in alphabetical order."""
    numbers, distinct = pd.factorize(column)
    names = strings(distinct.tolist())
    order = np.asarray(pd.Series(names, dtype="string[pyarrow]").argsort())
    return np.argsort(order).astype(np.int32)[numbers], names[order]
