"""From a corpus's committees to the senses of one word's contexts."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from hermit_core.base.parallel import Progress
from hermit_core.corpus.corpus import Corpus
from hermit_core.corpus.text.forms import lemma_of
from hermit_core.senses.clustering import Clusterer, Clustering
from hermit_core.senses.committees.counts import Counts, Entry, count_features
from hermit_core.senses.committees.grouping import Grouping, check_size, is_enough
from hermit_core.senses.committees.space import FeatureSpace
from hermit_core.senses.committees.table import SAMPLE_LANGUAGE, sample_counts
from hermit_core.senses.committees.vectors import WordVectors
from hermit_core.senses.fit import Evidence, Fit
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.matrix import Vectors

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


@dataclass(frozen=True, eq=False)
class CommitteeClusterer(Clusterer):
    """A cut is Phase III: the word's senses are the committees that it is most like."""

    grouping: Grouping
    space: FeatureSpace
    entry: Entry | None
    """The word, if it was counted."""
    vectors: Vectors
    """Those of its contexts. Their centroid is the one sense of a word that is like no committee."""

    def cut(self, params: Params) -> Clustering:
        senses = self.grouping.senses(self.entry.row, params) if self.entry else []
        if not self.entry or not senses:
            total = np.ones(self.vectors.width) if self.vectors.blank.all() else self.vectors.sparse.sum(axis=0)
            return Clustering(total[None] / np.linalg.norm(total))
        centroids = self.space.centroids(self.grouping, self.entry.row, [sense.committee for sense in senses])
        key_words = tuple(sense.members for sense in senses)
        return Clustering(centroids, capped=len(senses) == params.max_senses, key_words=key_words)


def fit_committees(evidence: Evidence, params: Params, progress: Progress) -> Fit:
    contexts, corpora = evidence.contexts, evidence.corpora
    shared = _shared.setdefault(corpora[0], _Shared())
    counts = shared.get("counts", (corpora[1:], params.features), lambda: count_features(corpora, params, progress))
    counts, note = _usable(counts, contexts.language, params)
    entries = counts.look_up(contexts.word) or counts.look_up(lemma_of(contexts.word, contexts.language))
    entry = entries[0] if entries else None
    word_class = entry.word_class if entry else counts.classes[0]

    def group() -> tuple[Grouping, FeatureSpace]:
        grouping = Grouping.of(WordVectors.of(counts, word_class), params, progress)
        return grouping, FeatureSpace(grouping.space.features, counts.grammatical, params)

    grouping, space = shared.get(f"class {word_class}", (counts, params.fit_key), group)
    vectors = space.encode(contexts, progress)
    absent = () if entry else (f"{contexts.word!r} is not among the words counted, so it has one sense.",)
    clusterer = CommitteeClusterer(grouping, space, entry, vectors)
    return Fit(evidence, space, vectors, clusterer, own_centroids=False, notes=(note, *absent))


def _usable(counts: Counts, language: str, params: Params) -> tuple[Counts, str]:
    if is_enough(counts, params) or language != SAMPLE_LANGUAGE:
        check_size(counts, params)
        return counts, f"The committees come from {counts.description}."
    sample = sample_counts()
    return sample, f"The corpus is too small for committees of its own, so they come from {sample.description}."
