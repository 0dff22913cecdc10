"""Sense induction as a scikit-learn estimator."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, ClusterMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from hermit_core.base.columns import Array, strings
from hermit_core.base.errors import HermitError
from hermit_core.corpus.corpus import Batch, Corpus
from hermit_core.corpus.readers import ReadOptions
from hermit_core.corpus.text.targets import as_target, find_contexts
from hermit_core.corpus.text.tokeniser import tokenise
from hermit_core.inventory.model import Model
from hermit_core.inventory.tagger import Tagger
from hermit_core.scoring.metrics.gold import WordGold
from hermit_core.senses.induction import fit_word
from hermit_core.senses.methods import SETTINGS
from hermit_core.senses.params import Params
from hermit_core.senses.senses import softmax
from hermit_core.senses.study import Study
from hermit_core.senses.vectors.matrix import Vectors


class SenseInducer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):
    """Finds the senses of `word` in a sequence of texts, each of which is one use of it.

    A setting left at None has the preset's value. After `fit`, `labels_` holds each text's sense, from 0 and by
    falling size; `sense_names_` their names; and `model_` a model to save for `hermit label`.
    """

    def __init__(
        self,
        word: str,
        *,
        language: str = "en",
        preset: str | None = None,
        window: int | None = None,
        threshold: float | None = None,
        merge_threshold: float | None = None,
        max_senses: int | None = None,
        linkage: str | None = None,
        dimensions: int | None = None,
        non_zeros: int | None = None,
        seed: int | None = None,
        model: str | None = None,
        features: str | None = None,
        min_count: int | None = None,
        similar_words: int | None = None,
        min_members: int | None = None,
        committee_threshold: float | None = None,
        residue_threshold: float | None = None,
        sense_threshold: float | None = None,
        overlap_threshold: float | None = None,
        relative_threshold: float | None = None,
    ) -> None:
        # scikit-learn reads the settings off this signature, and wants each kept as it came.
        self.__dict__.update({name: value for name, value in locals().items() if name != "self"})

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        """`y` is ignored."""
        given = self.get_params()
        settings = {name: value for name, value in given.items() if name in SETTINGS and value is not None}
        params = Params.of(given["preset"], **settings)
        target = as_target(given["word"])
        language = ReadOptions(language=given["language"]).language or "en"
        evidence = Study(_instances(X, target.word, language)).evidence(target, params)
        if not evidence.contexts.found.any():
            raise HermitError(f"“{target.word}” does not occur in the texts.")
        senses = fit_word(evidence, params).senses(params)
        tagger = Tagger.of(senses, target)
        self.labels_, self.sense_names_, self.model_ = senses.labels, tagger.names, Model((tagger,))
        self._n_features_out = len(tagger.names)
        return self

    def predict(self, X: Iterable[str]) -> Array:
        """Each text's sense. Where the word occurs twice the first counts, and where it is absent the whole text."""
        return self._tagger.nearest(self._encode(X))

    def predict_proba(self, X: Iterable[str]) -> Array:
        """Each text's share in each sense."""
        return softmax(self.transform(X), self._tagger.params.method.temperature)

    def transform(self, X: Iterable[str]) -> Array:
        """Each text's cosine with each sense."""
        return self._tagger.similarity(self._encode(X))

    def score(self, X: Iterable[str], y: Any = None) -> float:
        """The geometric mean of V-Measure and paired F-Score, against the gold senses in `y`."""
        if y is None:
            raise HermitError("Scoring needs the gold senses as y.")
        labels = self.predict(X)
        check_consistent_length(labels, y)
        return WordGold([str(sense) for sense in y]).score(labels).geometric_mean

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.one_d_array, tags.input_tags.two_d_array = True, True, False
        return tags

    @property
    def _tagger(self) -> Tagger:
        check_is_fitted(self)
        return self.model_.taggers[0]

    def _encode(self, texts: Iterable[str]) -> Vectors:
        tagger = self._tagger
        return tagger.encode(find_contexts(_instances(texts, tagger.target.word, tagger.language), tagger.target))


def _instances(given: Iterable[str], word: str, language: str) -> Corpus:
    texts = [] if isinstance(given, str) or getattr(given, "ndim", 1) != 1 else list(given)
    if not texts or not all(isinstance(text, str) for text in texts):
        raise HermitError("X must be a list or one column of texts, with none missing.")
    ids, words = strings(map(str, range(len(texts)))), np.full(len(texts), word, object)
    return Corpus("the texts", language, (Batch(tokenise(texts), ids, instances=True, words=words),))
