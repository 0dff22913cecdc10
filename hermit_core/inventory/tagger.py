"""All that is needed to give new contexts of one word their senses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, compress, zip_longest

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts, Target
from hermit_core.inventory.archive import DAMAGE
from hermit_core.output.export import Labelled
from hermit_core.senses.describe import KEY_WORDS, Description, describe
from hermit_core.senses.method import Clustering, Space, Vectors
from hermit_core.senses.methods import method_of
from hermit_core.senses.params import Params
from hermit_core.senses.senses import Senses, shares

NOISE = -1
"""The label of a context that was set aside."""
_FINGERPRINT_WINDOW = 20


@dataclass(frozen=True, eq=False)
class Tagger:
    """A context takes the sense of its nearest prototype. A sense that was merged or added to has several."""

    target: Target
    language: str
    params: Params
    state: Mapping[str, Array]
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
        given = list(names or (description.name for description in describe(senses)))
        given += [f"sense {sense + 1}" for sense in range(len(given), count)]
        state = senses.fit.space.state()
        word = target or Target(contexts.word)
        return Tagger(word, contexts.language, senses.params, state, senses.clustering, np.arange(count), tuple(given))

    @cached_property
    def space(self) -> Space:
        try:
            return method_of(self.params).restore(self.state, self.params)
        except HermitError:
            raise
        except DAMAGE as error:
            raise self._damaged() from error

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors:
        vectors = self.space.encode(contexts, progress)
        if vectors.shape[1] != self.prototypes.centroids.shape[1]:
            raise self._damaged()
        return vectors

    def label(self, contexts: Contexts, progress: Progress = silent) -> Labelled:
        """The contexts with their senses, which keep the numbers and the names that they have here."""
        vectors = self.encode(contexts, progress)
        labels = self.nearest(vectors)
        if self.exceptions:
            pairs = zip(fingerprints(contexts).tolist(), labels.tolist(), strict=True)
            labels = np.array([self.exceptions.get(mark, label) for mark, label in pairs], np.int64)
        sizes = np.bincount(labels[labels != NOISE], minlength=len(self.names)).tolist()
        senses = [
            Description(sense, sizes[sense], name, self.key_words(sense), ()) for sense, name in enumerate(self.names)
        ]
        return Labelled(contexts, self.params, labels, senses, self.membership(vectors))

    def key_words(self, sense: int) -> tuple[str, ...]:
        """Those that the method gave the sense's prototypes, if it gives any, taken from each in turn."""
        own = compress(self.prototypes.key_words or (), self.owners == sense)
        return tuple(dict.fromkeys(filter(None, chain(*zip_longest(*own)))))[:KEY_WORDS]

    def nearest(self, vectors: Vectors) -> Array:
        return np.asarray(self.owners[self.prototypes.label(self.prototypes.similarity(vectors))])

    def scores(self, vectors: Vectors) -> Array:
        """How near each context is to each sense: the cosine with its nearest prototype, plus any bias."""
        scores = self.prototypes.scores(self.prototypes.similarity(vectors))
        return np.column_stack(
            [scores[:, self.owners == sense].max(axis=1, initial=-1) for sense in range(len(self.names))]
        )

    def membership(self, vectors: Vectors) -> Array:
        return shares(self.scores(vectors), method_of(self.params).temperature)

    def _damaged(self) -> HermitError:
        return HermitError(f"The saved senses of “{self.target.word}” are damaged: they do not fit their method.")


def fingerprints(contexts: Contexts) -> Array:
    """For each context a code of the words around its target, the same in whichever file it stands."""
    windows = contexts.windows(_FINGERPRINT_WINDOW)
    # An odd factor for each place tells "a b" from "b a". The sums wrap around, which does no harm.
    marks = contexts.passages.words[windows.tokens] * (2 * windows.distances.astype(np.int64) + 1).view(np.uint64)
    return np.diff(np.append(np.uint64(0), np.cumsum(marks))[windows.bounds]).view(np.int64)
