"""All that is needed to give new contexts of one word their senses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress, zip_longest

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts, Target
from hermit_core.senses.clustering import Clustering
from hermit_core.senses.describe import KEY_WORDS, Description
from hermit_core.senses.fingerprints import fingerprints
from hermit_core.senses.fit import Evidence, Fit, Space
from hermit_core.senses.params import Params
from hermit_core.senses.senses import NOISE, Senses
from hermit_core.senses.vectors.matrix import Vectors


@dataclass(frozen=True, eq=False)
class Tagger:
    """A context takes the sense of its nearest prototype. A sense that was merged or added to has several."""

    target: Target
    language: str
    params: Params
    space: Space
    prototypes: Clustering
    owners: Array
    """The sense of each prototype."""
    names: tuple[str, ...]
    exceptions: Mapping[int, int] = field(default_factory=dict)
    """The senses of known contexts that the prototypes would get wrong, by their `fingerprints`."""

    @staticmethod
    def of(senses: Senses, target: Target | None = None, names: Sequence[str] | None = None) -> "Tagger":
        """The tagger of an uncorrected run, which labels its contexts just as the run did."""
        contexts, count = senses.contexts, len(senses.clustering.centroids)
        given = list(names or senses.names)
        given += [f"sense {sense + 1}" for sense in range(len(given), count)]
        word = target or Target(contexts.word)
        return Tagger(
            word, contexts.language, senses.params, senses.fit.space, senses.clustering, np.arange(count), tuple(given)
        )

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors:
        vectors = self.space.encode(contexts, progress)
        if vectors.width != self.prototypes.centroids.shape[1]:
            raise HermitError(f"The saved senses of “{self.target.word}” are damaged: they do not fit their method.")
        return vectors

    def label(self, contexts: Contexts, progress: Progress = silent) -> Senses:
        """The contexts with their senses, which keep the numbers and the names that they have here."""
        vectors = self.encode(contexts, progress)
        labels = self.nearest(vectors)
        if self.exceptions:
            pairs = zip(fingerprints(contexts).tolist(), labels.tolist(), strict=True)
            labels = np.array([self.exceptions.get(mark, label) for mark, label in pairs], np.int64)
        sizes = np.bincount(labels[labels != NOISE], minlength=len(self.names)).tolist()
        descriptions = [
            Description(sense, sizes[sense], name, self.key_words(sense), ()) for sense, name in enumerate(self.names)
        ]
        return self.senses(contexts, vectors, labels, descriptions)

    def senses(
        self, contexts: Contexts, vectors: Vectors, labels: Array, descriptions: Sequence[Description]
    ) -> Senses:
        """Contexts that have been labelled with these senses, in the form that pages and exports read."""
        fit = Fit(Evidence(contexts), self.space, vectors, self.prototypes, own_centroids=False)
        return Senses(self.params, fit, self.prototypes, self.similarity(vectors), labels, tuple(descriptions))

    def key_words(self, sense: int) -> tuple[str, ...]:
        """Those that the method gave the sense's prototypes, if it gives any, taken from each in turn."""
        own = compress(self.prototypes.key_words, self.owners == sense)
        return tuple(dict.fromkeys(filter(None, chain(*zip_longest(*own)))))[:KEY_WORDS]

    def nearest(self, vectors: Vectors) -> Array:
        return np.asarray(self.owners[self.prototypes.label(vectors)])

    def similarity(self, vectors: Vectors) -> Array:
        """How near each context is to each sense: the cosine with the closest of its prototypes."""
        cosines = self.prototypes.similarity(vectors)
        return np.column_stack(
            [cosines[:, self.owners == sense].max(axis=1, initial=-1) for sense in range(len(self.names))]
        )
