"""Clustering by Committee as a method: each context goes to the closest of its word's committees."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from hermit_core.base.parallel import Progress
from hermit_core.corpus.corpus import Corpus
from hermit_core.corpus.text.forms import lemma_of
from hermit_core.senses.committees.counts import Counts, count_features
from hermit_core.senses.committees.grouping import (
    COUNT_PARAMETERS,
    GROUP_PARAMETERS,
    SENSE_PARAMETERS,
    Grouping,
    check_size,
    is_enough,
)
from hermit_core.senses.committees.space import FeatureSpace
from hermit_core.senses.committees.table import SAMPLE_LANGUAGE, sample_counts
from hermit_core.senses.committees.vectors import WordVectors
from hermit_core.senses.method import Clustering, Evidence, Fit, Method
from hermit_core.senses.params import Params

Value = TypeVar("Value")


class _Shared:
    """What the words of one corpus have in common. Of each kind only the last is kept."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last: dict[str, tuple[Hashable, Any]] = {}

    def get(self, kind: str, key: Hashable, compute: Callable[[], Value]) -> Value:
        with self._lock:
            if kind not in self._last or self._last[kind][0] != key:
                self._last[kind] = key, compute()
            value: Value = self._last[kind][1]
            return value


_shared: WeakKeyDictionary[Corpus, _Shared] = WeakKeyDictionary()


def fit(evidence: Evidence, params: Params, progress: Progress) -> Fit:
    contexts, corpora = evidence.contexts, evidence.corpora
    shared = _shared.setdefault(corpora[0], _Shared())
    counts = shared.get("counts", (corpora[1:], params.features), lambda: count_features(corpora, params, progress))
    counts, note = _usable(counts, contexts.language, params)
    entries = counts.look_up(contexts.word) or counts.look_up(lemma_of(contexts.word, contexts.language))
    entry = entries[0] if entries else None
    word_class = entry.word_class if entry else counts.classes[0]

    def group() -> tuple[Grouping, FeatureSpace]:
        grouping = Grouping.of(WordVectors.of(counts, word_class), params, progress)
        return grouping, FeatureSpace.of(grouping.space.features, counts.grammatical, params)

    settings = (getattr(params, name) for name in METHOD.fit_parameters)
    grouping, space = shared.get(f"class {word_class}", (counts, *settings), group)
    vectors = space.encode(contexts, progress)

    def cut(params: Params) -> Clustering:
        senses = grouping.senses(entry.row, params) if entry else []
        if not entry or not senses:
            total = vectors.sum(axis=0) if vectors.nnz else np.ones(vectors.shape[1])
            return Clustering(total[None] / np.linalg.norm(total))
        centroids = space.centroids(grouping, entry.row, [sense.committee for sense in senses])
        return Clustering(
            centroids, capped=len(senses) == params.max_senses, key_words=tuple(s.members for s in senses)
        )

    absent = () if entry else (f"{contexts.word!r} is not among the words counted, so it has one sense.",)
    return Fit(space, vectors, cut, (note, *absent))


def _usable(counts: Counts, language: str, params: Params) -> tuple[Counts, str]:
    if is_enough(counts, params) or language != SAMPLE_LANGUAGE:
        check_size(counts, params)
        return counts, f"The committees come from {counts.description}."
    sample = sample_counts()
    return sample, f"The corpus is too small for committees of its own, so they come from {sample.description}."


METHOD = Method(
    fit,
    FeatureSpace.restore,
    COUNT_PARAMETERS + GROUP_PARAMETERS,
    SENSE_PARAMETERS,
    needs_corpus=True,
    temperature=0.01,
)
