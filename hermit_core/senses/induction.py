"""From a word's evidence to its senses, in a slow step and a quick one."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, ordered_map, silent
from hermit_core.senses.method import Evidence, Fit
from hermit_core.senses.methods import method_of
from hermit_core.senses.params import PARAMETERS, Params
from hermit_core.senses.senses import Senses


@dataclass(frozen=True, eq=False)
class Prepared:
    """A word's vectors, ready to be cut into senses at any threshold."""

    evidence: Evidence
    fit: Fit

    def senses(self, params: Params) -> Senses:
        """The settings may differ from those of the fit in all that `fit_key` leaves out."""
        method = method_of(params)
        if params.threshold is None and not method.automatic:
            raise HermitError(f"The {params.preset} preset cannot choose its own threshold. Give a number from 0 to 1.")
        clustering = self.fit.cut(params)
        similarity = clustering.similarity(self.fit.vectors)
        order = np.arange(similarity.shape[1])
        # Ties go to the larger sense and so change the sizes: renumber until the two agree.
        while True:
            labels = clustering.label(similarity, order)
            sizes = np.bincount(labels, minlength=len(order))
            if (sizes[:-1] >= sizes[1:]).all():
                break
            order = order[np.argsort(-sizes, kind="stable")]
        trained_on = len(self.evidence.training or ())
        ordered = clustering.reordered(order), similarity[:, order]
        return Senses(self.evidence.contexts, params, self.fit, *ordered, labels, method.temperature, trained_on)


def fit_key(params: Params) -> Hashable:
    """Settings with the same key can share one `prepare`."""
    return params.method, *(getattr(params, name) for name in method_of(params).fit_parameters)


def prepare(evidence: Evidence, params: Params, progress: Progress = silent) -> Prepared:
    return Prepared(evidence, method_of(params).fit(evidence, params, progress))


def check_settings(params: Params) -> None:
    """Refuse a changed setting that the preset would ignore."""
    for name in params.changes.keys() - method_of(params).parameters - {"seed"}:
        raise HermitError(f"{PARAMETERS[name].label} is not a setting of the {params.preset} preset.")


def induce_words(
    evidence: Mapping[str, Evidence], params: Params, jobs: int | None = None, progress: Progress = silent
) -> Iterator[Senses]:
    """Each word's senses, in order, several words at a time."""
    within_word = progress if len(evidence) == 1 or method_of(params).needs_corpus else silent

    def induce(word: Evidence) -> Senses:
        senses = prepare(word, params, within_word).senses(params)
        # A cut holds the training text's vectors, which are too large to keep for every word.
        return replace(senses, fit=replace(senses.fit, cut=lambda other: prepare(word, other).fit.cut(other)))

    for done, senses in enumerate(ordered_map(induce, evidence.values(), jobs), 1):
        progress("Finding senses", done, len(evidence))
        yield senses
