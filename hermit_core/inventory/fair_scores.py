"""Scoring corrected senses. A context never counts towards the score of labels that hold it fixed."""

import numpy as np

from hermit_core.base.columns import strings
from hermit_core.inventory.overlay import Overlay
from hermit_core.scoring.metrics.gold import Scoring, WordGold
from hermit_core.senses.senses import NOISE, Senses


def against_gold(corrected: Overlay) -> Scoring | None:
    """The corrected labels against the corpus's gold, on the contexts that the user has not settled."""
    counts = corrected.scorable()
    gold = WordGold(np.where(counts, corrected.contexts.gold, "").tolist())
    if not gold.instances:
        return None
    about = (
        f"Against the gold senses of {gold.instances:,} contexts. The {(~counts).sum():,} that you fixed do not count."
    )
    return Scoring(np.maximum(corrected.labels, 0), gold, "" if counts.all() else about)


def against_corrections(run: Senses, corrected: Overlay) -> Scoring | None:
    """An uncorrected run against the contexts that the user has settled, if those lie in two senses or more."""
    settled = corrected.fixed & (corrected.labels != NOISE)
    if len(np.unique(corrected.labels[settled])) < 2:
        return None
    gold = WordGold(np.where(settled, strings(corrected.inventory.names)[corrected.labels], "").tolist())
    about = f"The uncorrected run at these settings, against the {gold.instances:,} contexts that you have labelled."
    return Scoring(run.labels, gold, about)
