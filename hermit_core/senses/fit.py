"""The slow half of a run: what a method learns from a word's evidence, which stays while the threshold moves."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, silent
from hermit_core.base.sizes import Sized
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.corpus import Corpus
from hermit_core.senses.clustering import Clusterer, closest
from hermit_core.senses.params import Params
from hermit_core.senses.senses import Senses
from hermit_core.senses.vectors.matrix import Vectors


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that a method may learn a word's senses from."""

    contexts: Contexts
    training: Contexts | None = None
    corpora: tuple[Corpus, ...] = ()
    """The corpus and its training text, for a method that `needs_corpus`."""


class Space(Protocol):
    """A fitted representation. It gives new contexts vectors in the same columns."""

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors: ...

    def explain(self, contexts: Contexts, row: int, direction: Array) -> dict[str, float]:
        """The dot product of a context's vector with `direction`, shared out exactly among its named features."""

    def state(self) -> Mapping[str, Array]:
        """What `Method.restore` needs beside the settings: arrays of numbers or strings, no objects."""


@dataclass(frozen=True, eq=False)
class Fit(Sized):
    evidence: Evidence
    space: Space
    vectors: Vectors
    """Those of the evidence's contexts."""
    clusterer: Clusterer
    own_centroids: bool = True
    """Whether the centroids are made of these same contexts, so that each context has a part in its own sense's."""
    notes: tuple[str, ...] = ()
    """What a reader of the senses must know about how they came about."""

    @property
    def trained_on(self) -> int:
        """The number of training contexts, or 0 where the word has no training text."""
        return len(self.evidence.training or ())

    def senses(self, params: Params) -> Senses:
        """Cut into senses. The settings must have the `fit_key` of those that made the fit."""
        if params.threshold is None and not params.method.automatic:
            raise HermitError(f"The {params.preset} preset cannot choose its own threshold. Give a number from 0 to 1.")
        clustering = self.clusterer.cut(params)
        similarity = clustering.similarity(self.vectors)
        order = np.arange(similarity.shape[1])
        # Ties go to the larger sense and so change the sizes: renumber until the two agree.
        while True:
            labels = closest(similarity[:, order])
            sizes = np.bincount(labels, minlength=len(order))
            if (sizes[:-1] >= sizes[1:]).all():
                break
            order = order[np.argsort(-sizes, kind="stable")]
        in_use = order[sizes > 0]
        return Senses(params, self, clustering.reordered(order), similarity[:, in_use], labels)

    def applied_to(self, evidence: Evidence, progress: Progress = silent) -> "Fit":
        """What was learnt here, ready to label other contexts: all of a word, say, after a fit on a sample."""
        vectors = self.space.encode(evidence.contexts, progress)
        return replace(self, evidence=evidence, vectors=vectors, own_centroids=False)
