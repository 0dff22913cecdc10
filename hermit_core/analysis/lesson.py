"""HERMIT on a few sentences, with what the engine does at each step laid open."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hermit_core.analysis.diagnosis.marking import Marking
from hermit_core.analysis.diagnosis.placement import Placement
from hermit_core.base.columns import Array, strings
from hermit_core.base.counting import entropy_terms, pairs
from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.text.forms import split_name
from hermit_core.corpus.text.language import detect_language
from hermit_core.corpus.text.targets import contexts_of
from hermit_core.senses.cluster.merge import merge_clusters
from hermit_core.senses.cluster.online import Clusters, online_k_means
from hermit_core.senses.clustering import closest
from hermit_core.senses.fit import Evidence
from hermit_core.senses.gold import gold_key, gold_names
from hermit_core.senses.induction import fit_word
from hermit_core.senses.methods import hermit
from hermit_core.senses.params import Params
from hermit_core.senses.senses import Senses
from hermit_core.senses.vectors.matrix import unit_length
from hermit_core.senses.vectors.semantic.encoders import required_encoder
from hermit_core.senses.vectors.semantic.space import SemanticSpace

WORD = "bank"
SENTENCES = """\
money | She paid her savings into the bank to earn interest.
river | We fished from the muddy bank of the river.
money | The bank refused him a loan for a house.
money | They put their savings into a bank to earn more.
river | Reeds grow on the steep bank of the river.
money | Our bank offered us higher fees last year.
money | He got a loan from the bank to earn a living.
money | She became the new manager of the bank in March.
river | A heron stood on the muddy bank in the rain.
money | Our bank gave us a mortgage last year.
money | I walked to the nearest bank in the village.
river | After the storm the river burst its banks and flooded the town."""
TO_LABEL = "We sat on the bank and watched the river."
PARAMS = Params.of(hermit.PRESET.name, window=4, threshold=0.45, merge_threshold=0.25)
"""Chosen so that the sentences show a join, a new cluster, a merge and a mistake."""

MOST_CONTEXTS, MOST_CHARACTERS = 24, 3000
_DOZEN, _CANDIDATES, _BORROWED_WORDS = 12, 48, 8


class Turn(NamedTuple):
    """One context's turn in online k-means."""

    cosines: Array
    """With each cluster that there was before it."""
    cluster: int
    """The one that it joined or started; -1 if its window is empty."""


class Merge(NamedTuple):
    stays: int
    joins: int
    similarity: float
    made: bool
    """Whether the merge threshold let it happen."""


class Verdict(NamedTuple):
    context: Contexts
    sense: int
    cosines: Array
    contributions: list[dict[str, float]]
    """For each sense, each window word's part of the cosine."""


class Working(NamedTuple):
    """The terms of V-Measure, in bits, and of the paired F-Score."""

    gold_entropy: float
    gold_given_senses: float
    sense_entropy: float
    senses_given_gold: float
    gold_pairs: int
    sense_pairs: int
    shared_pairs: int


@dataclass(frozen=True, eq=False)
class Lesson:
    contexts: Contexts
    params: Params

    @cached_property
    def senses(self) -> Senses:
        return fit_word(Evidence(self.contexts), self.params).senses(self.params)

    @cached_property
    def marking(self) -> Marking | None:
        gold = gold_key([self.contexts])
        return Marking(Placement.of_run(self.senses), gold, graded=False) if gold else None

    @property
    def cosines(self) -> Array:
        """Between every two contexts."""
        vectors = self.senses.vectors
        return vectors.products(vectors)

    def encoder_cosines(self, progress: Progress = silent) -> Array:
        """Between every two contexts, as the sense encoder reads the same windows."""
        space = SemanticSpace(required_encoder(self.contexts.language).name, self.params.window)
        vectors = space.encode(self.contexts, progress)
        return vectors.products(vectors)

    def index_vectors(self, row: int) -> tuple[list[str], Array]:
        """A context's window words in order, and a row of +1 and -1 for each."""
        tokens, text = self.contexts.take(np.array([row])).windows(self.params.window).tokens, self.contexts.passages
        return text.spell(tokens), hermit.space_of(self.params).index_vectors(text.words[tokens]).toarray()

    def contributions(self, row: int, other: int) -> dict[str, float]:
        """Each window word's part of one context's cosine with another."""
        fit = self.senses.fit
        return fit.space.explain(self.contexts, row, fit.vectors.row(other))

    def clusters(self, seen: int | None = None) -> Clusters:
        """After the first contexts, or all."""
        return online_k_means(self.senses.vectors[:seen], self.params.threshold, self.params.max_senses)

    def turn(self, row: int) -> Turn:
        cosines = self.senses.vectors[[row]].dot(unit_length(self.clusters(row).sums.T))[0]
        return Turn(cosines, int(self.clusters(row + 1).labels[row]))

    def merges(self) -> tuple[list[Merge], Array]:
        """Every step up to a single group, and the sense that each cluster ends in."""
        clusters, linkage = self.clusters(), self.params.linkage
        cut, whole = (merge_clusters(clusters, limit, linkage) for limit in (self.params.merge_threshold, -np.inf))
        merges = [
            Merge(int(stays), int(joins), similarity, step < len(cut.steps))
            for step, (stays, joins, similarity) in enumerate(whole.steps.tolist())
        ]
        # Labelling numbers the senses anew, by the contexts that they end up with.
        return merges, (cut.centroids @ self.senses.clustering.centroids.T).argmax(axis=1)[cut.senses]

    def label(self, sentence: str) -> Verdict:
        found = contexts_of([sentence], self.contexts.word, self.contexts.language)
        if not len(found):
            raise HermitError(f"Type a sentence that has “{self.contexts.word}” in it.")
        context, space, clustering = found.take(np.array([0])), self.senses.fit.space, self.senses.clustering
        cosines = clustering.similarity(space.encode(context))
        contributions = [space.explain(context, 0, centroid) for centroid in clustering.centroids]
        return Verdict(context, int(closest(cosines)[0]), cosines[0], contributions)


def read_sentences(text: str, word: str) -> Contexts:
    """One sentence a line, each after its gold sense and a bar if it has one."""
    if len(text) > MOST_CHARACTERS:
        raise HermitError(f"The lesson takes up to {MOST_CHARACTERS:,} characters. For more, use the Corpus page.")
    lines = [line.split("|", 1) if "|" in line else ["", line] for line in text.splitlines() if line.strip()]
    sentences = [sentence.strip() for _, sentence in lines]
    contexts = _uses(sentences, word) if lines else None
    if contexts is None or not 2 <= len(contexts) <= MOST_CONTEXTS:
        raise HermitError(f"The lesson needs 2 to {MOST_CONTEXTS} uses of “{word}”, not {len(contexts or ())}.")
    if lacking := sorted(set(range(len(lines))) - set(contexts.order.tolist())):
        raise HermitError(f"“{word}” is not in this sentence: {sentences[lacking[0]]}")
    if not len(contexts.windows(1).tokens):
        raise HermitError(f"The sentences need some words beside “{word}”.")
    return replace(contexts, gold=strings(lines[line][0].strip() for line in contexts.order.tolist()))


def borrowed_sentences(contexts: Contexts) -> tuple[str, str]:
    """A corpus's word, and a dozen of its contexts that use it once, as `read_sentences` takes them."""
    word, rows = split_name(contexts.word)[0], _spread(np.arange(len(contexts)), _CANDIDATES)
    texts = [" ".join("".join(parts).split()) for parts in contexts.excerpts(rows, _BORROWED_WORDS)]
    uses = np.bincount(_uses(texts, word).order, minlength=len(texts))
    lines, gold = [], gold_names(contexts.take(rows))
    for at in _spread(np.flatnonzero(uses == 1), _DOZEN).tolist():
        lines.append(f"{' '.join(gold[at].replace('|', '/').split())} | {texts[at]}")
    return word, "\n".join(lines)


def _uses(sentences: list[str], word: str) -> Contexts:
    return contexts_of(sentences, word, detect_language(" ".join(sentences)))


def _spread(rows: Array, most: int) -> Array:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(np.int64)]


def working(marking: Marking) -> Working:
    confusion, precision = marking.confusion, marking.evaluation.all.precision
    gold, senses = confusion.gold_sizes, confusion.sense_sizes[confusion.sense_sizes > 0]
    splits, merges, bits = confusion.v_losses
    return Working(
        _bits(gold),
        float(merges.sum() * bits),
        _bits(senses),
        float(splits.sum() * bits),
        _pairs(gold),
        _pairs(senses),
        round(precision * _pairs(senses)),
    )


def _bits(sizes: Array) -> float:
    return float(entropy_terms(sizes / sizes.sum()).sum() / np.log(2))


def _pairs(sizes: Array) -> int:
    """A context on its own counts as one pair, as in the official scorer."""
    return int(np.maximum(pairs(sizes), 1).sum())
