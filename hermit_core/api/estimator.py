"""Sense induction as a scikit-learn estimator."""

import warnings
from collections.abc import Iterable
from inspect import Parameter, Signature, signature
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, ClusterMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from hermit_core.api.documenting import document_settings
from hermit_core.base.columns import Array, strings
from hermit_core.base.errors import HermitError
from hermit_core.corpus.corpus import Batch, Corpus
from hermit_core.corpus.readers import ReadOptions
from hermit_core.corpus.text.targets import as_target, find_contexts
from hermit_core.corpus.text.tokeniser import tokenise
from hermit_core.inventory.model import Model
from hermit_core.inventory.tagger import Tagger
from hermit_core.scoring.metrics.gold import WordGold
from hermit_core.senses.fallback import runnable
from hermit_core.senses.induction import fit_word
from hermit_core.senses.methods import SETTINGS
from hermit_core.senses.params import Params
from hermit_core.senses.senses import softmax
from hermit_core.senses.study import Study
from hermit_core.senses.vectors.matrix import Vectors


class SenseInducer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):
    """Finds the senses of `word` in a sequence of texts, each of which is one use of it.

    Args:
        word: The word or phrase whose senses are wanted. Its inflected forms count too.
        language: The texts' language, as a code such as `en`.
        preset: The method with its settings. None is the default preset.
        **settings: Any of those listed below. One left at None has the preset's value.

    Attributes:
        labels_: After `fit`, each text's sense, from 0 and by falling size.
        sense_names_: Each sense's name.
        model_: The senses as a `Model`, to save for `hermit label`.
    """

    def __init__(self, word: str, *, language: str = "en", preset: str | None = None, **settings: Any) -> None:
        if unknown := settings.keys() - SETTINGS.keys():
            raise TypeError(f"SenseInducer has no parameter {min(unknown)!r}.")
        self.word, self.language, self.preset = word, language, preset
        for name in SETTINGS:
            setattr(self, name, settings.get(name))

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        """Find the senses.

        Args:
            X: The texts, each one use of the word.
            y: Ignored.
        """
        settings = {name: value for name in SETTINGS if (value := getattr(self, name)) is not None}
        params, target = Params.of(self.preset, **settings), as_target(self.word)
        language = ReadOptions(language=self.language).language or "en"
        params, notes = runnable(params, language, bool(self.preset))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        evidence = Study(_instances(X, target.word, language)).evidence(target, params)
        if not evidence.contexts.found.any():
            raise HermitError(f"“{target.word}” does not occur in the texts.")
        senses = fit_word(evidence, params).senses(params)
        tagger = Tagger.of(senses, target)
        self.labels_, self.sense_names_, self.model_ = senses.labels, tagger.names, Model((tagger,))
        self._n_features_out = len(tagger.names)
        return self

    def predict(self, X: Iterable[str]) -> Array:
        """The sense of each text in `X`. The word's first use counts, or the whole text where it has none."""
        return self._tagger.nearest(self._encode(X))

    def predict_proba(self, X: Iterable[str]) -> Array:
        """For each text in `X`, its share in each sense."""
        return softmax(self.transform(X), self._tagger.params.method.temperature)

    def transform(self, X: Iterable[str]) -> Array:
        """For each text in `X`, its cosine with each sense."""
        return self._tagger.similarity(self._encode(X))

    def score(self, X: Iterable[str], y: Any = None) -> float:
        """The geometric mean of V-Measure and paired F-Score on the texts `X`, against their gold senses `y`."""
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


def _declare_settings() -> None:
    """scikit-learn reads an estimator's parameters off its signature, and people read them in its docstring."""
    *named, _ = signature(SenseInducer.__init__).parameters.values()
    keywords = [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in SETTINGS]
    vars(SenseInducer.__init__)["__signature__"] = Signature([*named, *keywords])
    document_settings(SenseInducer)


_declare_settings()


def _instances(given: Iterable[str], word: str, language: str) -> Corpus:
    texts = [] if isinstance(given, str) or getattr(given, "ndim", 1) != 1 else list(given)
    if not texts or not all(isinstance(text, str) for text in texts):
        raise HermitError("X must be a list or one column of texts, with none missing.")
    ids, words = strings(map(str, range(len(texts)))), np.full(len(texts), word, object)
    return Corpus("the texts", language, (Batch(tokenise(texts), ids, instances=True, words=words),))
