"""Contexts in the same space as the committees, so that each can go to the closest."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import coo_array, csr_array

from hermit_core.base.columns import Array, bounds_of, join_slices, strings
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.committees.assign import entries
from hermit_core.senses.committees.features import features_of, partner_words
from hermit_core.senses.committees.grouping import Grouping
from hermit_core.senses.committees.tokens import Analysis, places
from hermit_core.senses.committees.vectors import unit_rows
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.matrix import Vectors


@dataclass(frozen=True, eq=False)
class FeatureSpace:
    """A column for each feature of the counts.

    A context has only a few features, and often no committee has any of them. So a second set of columns, "near wine"
    and the like, keeps of each feature only its other word. They also let an unparsed context meet grammatical counts.
    """

    features: Array
    grammatical: bool
    params: Params

    @cached_property
    def columns(self) -> pd.Index:
        return pd.Index([*self.features, *pd.unique(_near(self.features))], dtype=object)

    @cached_property
    def partners(self) -> Array:
        """For each feature the column of its other word."""
        return np.asarray(pd.factorize(_near(self.features))[0] + len(self.features))

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors:
        contexts = contexts.compact()
        analysis = Analysis.of([contexts.passages], contexts.language, self.params)
        tokens = analysis.tokens(contexts.passages, contexts.language, progress)
        found = features_of(tokens, analysis.grammatical and self.grammatical)
        at_target = _at_targets(contexts, tokens, found.tokens)
        names = found.names[found.features[at_target.col]]
        alike = analysis.grammatical or not self.grammatical
        exact = self.columns.get_indexer(names) if alike else np.full(len(names), -1)
        rows, columns = np.tile(at_target.row, 2), np.concatenate((exact, self.columns.get_indexer(_near(names))))
        known, shape = columns >= 0, (len(contexts), len(self.columns))
        return Vectors.of_sparse(unit_rows(csr_array((np.ones(known.sum()), (rows[known], columns[known])), shape)))

    def explain(self, contexts: Contexts, row: int, direction: Array) -> dict[str, float]:
        columns, values = entries(self.encode(contexts.take(np.array([row]))).sparse, 0)
        return dict(zip(self.columns[columns], (values * direction[columns]).tolist(), strict=True))

    def state(self) -> Mapping[str, Array]:
        # One long feature would widen every entry of an array of strings.
        lines = np.frombuffer("\0".join(self.features).encode(), np.uint8)
        return {"features": lines, "grammatical": np.array([self.grammatical])}

    @staticmethod
    def restore(state: Mapping[str, Array], params: Params) -> "FeatureSpace":
        features = strings(state["features"].tobytes().decode().split("\0"))
        return FeatureSpace(features, bool(state["grammatical"][0]), params)

    def centroids(self, grouping: Grouping, word: int, committees: list[int]) -> Array:
        """A unit row for each committee, without the word, whose features come from the contexts to be labelled."""
        centroids = np.zeros((len(committees), len(self.columns)))
        for centroid, committee in zip(centroids, committees, strict=True):
            total = grouping.space.vectors[grouping.committees.others(committee, word)].sum(axis=0)
            near = np.bincount(self.partners, total, len(centroid))
            centroid[: len(total)] = total / np.linalg.norm(total)
            centroid += near / np.linalg.norm(near)
        return np.asarray(centroids * 0.5**0.5)


def examples(vectors: Vectors, centroids: Array, count: int) -> list[Array]:
    """For each committee the contexts that are closest to it by the widest margin."""
    similarity = np.column_stack((vectors.dot(centroids), np.zeros(len(vectors))))
    second, best = np.sort(similarity, axis=1)[:, -2:].T
    clearest = np.argsort(second - best, kind="stable")[: np.count_nonzero(best - second)]
    return [clearest[similarity[clearest].argmax(axis=1) == sense][:count] for sense in range(len(centroids))]


def _near(features: Array) -> Array:
    # The space in front keeps these apart from every feature.
    return strings(f" near {word}" for word in partner_words(features))


def _at_targets(contexts: Contexts, tokens: pd.DataFrame, owners: Array) -> coo_array:
    """A row for each context and a column for each occurrence of a feature, marked where its target has it."""
    passage = tokens["passage"].to_numpy()
    first = np.searchsorted(
        places(passage, tokens["end"].to_numpy()), places(contexts.passage, contexts.spans[:, 0]), "right"
    )
    last = np.searchsorted(places(passage, tokens["start"].to_numpy()), places(contexts.passage, contexts.spans[:, 1]))
    last = np.where(contexts.found, np.maximum(first, last), first)
    touched = join_slices(np.arange(len(tokens)), first, last)
    targets = csr_array((np.ones(len(touched)), touched, bounds_of(last - first)), (len(contexts), len(tokens)))
    occurrences = csr_array((np.ones(len(owners)), (owners, np.arange(len(owners)))), (len(tokens), len(owners)))
    return (targets @ occurrences).tocoo()
