"""SemEval-2013's scores for graded senses (Jurgens and Klapaftis, 2013). Both sides list the same instances."""

import math
from collections import Counter

import numpy as np

from hermit_core.base.counting import entropy_terms
from hermit_core.scoring.metrics.labelling import UNANSWERED, Floats, Integers, Labelling

_BIN_TOPS = np.arange(1, 11) / 10
_PAIRS_AT_ONCE = 1_000_000

_Entries = tuple[tuple[int, float], ...]


def fuzzy_nmi(gold: Labelling, system: Labelling) -> float:
    """Mutual information between the senses' binned weights, over the larger side's summed entropy."""
    total = len(gold.best)
    gold_bins, system_bins = _bins(gold), _bins(system)
    gold_counts, system_counts = _histograms(gold, gold_bins), _histograms(system, system_bins)
    gold_entropy, system_entropy = (
        entropy_terms(counts / total).sum(axis=1) for counts in (gold_counts, system_counts)
    )
    system_sizes = np.bincount(system.senses, minlength=system.sense_count)
    shape = system.sense_count, gold_counts.shape[1], system_counts.shape[1]

    gold_given_system, system_given_gold = gold_entropy.copy(), system_entropy.copy()
    for sense in range(gold.sense_count):
        members = gold.senses == sense
        bin_of_row = np.full(total, -1)
        bin_of_row[gold.rows[members]] = gold_bins[members]
        met = bin_of_row[system.rows]
        cells = (system.senses * shape[1] + np.maximum(met, 0)) * shape[2] + system_bins
        joint = np.bincount(cells, minlength=math.prod(shape)).reshape(shape)
        joint[:, :, 0] += gold_counts[sense] - joint.sum(axis=2)
        joint_entropy = entropy_terms(joint / total).sum(axis=(1, 2))

        both = np.bincount(system.senses[met >= 0], minlength=system.sense_count)
        only_gold, only_system = members.sum() - both, system_sizes - both
        neither = total - both - only_gold - only_system
        # Without this test a sense would be explained as well by its complement as by itself.
        terms = entropy_terms(np.array([both, neither, only_gold, only_system]) / total)
        alike = terms[0] + terms[1] >= terms[2] + terms[3]
        gold_given_system[sense] = (joint_entropy - system_entropy)[alike].min(initial=gold_entropy[sense])
        system_given_gold[alike] = np.minimum(system_given_gold, joint_entropy - gold_entropy[sense])[alike]

    mutual = ((gold_entropy - gold_given_system).sum() + (system_entropy - system_given_gold).sum()) / 2
    larger = max(gold_entropy.sum(), system_entropy.sum())
    # No entropy on either side means one sense for every instance on both, unless the system gave no answer.
    return float(mutual / larger) if larger else float(system.sense_count > 0)


def fuzzy_bcubed(gold: Labelling, system: Labelling) -> tuple[float, float]:
    """The official scorer's precision and recall. It divides by the gold's agreement for precision."""
    # Instances that are labelled alike on both sides score alike, so each kind is compared once.
    kinds = Counter(zip(_entries(gold), _entries(system), strict=True))
    counts = np.array(list(kinds.values()), np.float64)
    sides = [_members([kind[side] for kind in kinds]) for side in (0, 1)]
    sums = np.zeros(2)
    step = max(_PAIRS_AT_ONCE // len(counts), 1)
    for start in range(0, len(counts), step):
        block = np.arange(start, min(start + step, len(counts)))
        others = np.tile(counts, (len(block), 1))
        others[block - start, block] -= 1
        agreements = [_agreement(members, block, len(counts)) for members in sides]
        shared = np.minimum(*agreements) * others
        for side, agreement in enumerate(agreements):
            related = agreement > 0
            ratios = np.divide(shared, agreement, out=np.zeros_like(shared), where=related).sum(axis=1)
            sums[side] += counts[block] @ (ratios / np.maximum((others * related).sum(axis=1), 1))
    precision, recall = sums / np.count_nonzero(gold.best != UNANSWERED)
    return float(precision), float(recall)


def _bins(labelling: Labelling) -> Integers:
    """Each weight's bin, numbered among those in use. The first is also that of the senses that an instance lacks."""
    bins = np.searchsorted(_BIN_TOPS, labelling.scaled_weights())
    return np.searchsorted(np.union1d(bins, [0]), bins)


def _histograms(labelling: Labelling, bins: Integers) -> Integers:
    width = int(bins.max(initial=0)) + 1
    counts = np.bincount(labelling.senses * width + bins, minlength=labelling.sense_count * width).reshape(-1, width)
    counts[:, 0] += len(labelling.best) - counts.sum(axis=1)
    return counts


def _entries(labelling: Labelling) -> list[_Entries]:
    """Each instance's (sense, weight) pairs, without the senses that no other instance has."""
    entries: list[_Entries] = [()] * len(labelling.best)
    shared = np.bincount(labelling.senses)[labelling.senses] > 1
    columns = (labelling.rows, labelling.senses, labelling.scaled_weights())
    for row, sense, weight in zip(*(column[shared].tolist() for column in columns), strict=True):
        entries[row] += ((sense, weight),)
    return entries


def _members(kinds: list[_Entries]) -> list[tuple[Integers, Floats]]:
    """For each sense, the kinds that have it and their weights."""
    weights: dict[int, dict[int, float]] = {}
    for kind, entries in enumerate(kinds):
        for sense, weight in entries:
            weights.setdefault(sense, {})[kind] = weight
    return [(np.array(list(of_kind)), np.array(list(of_kind.values()))) for of_kind in weights.values()]


def _agreement(members: list[tuple[Integers, Floats]], block: Integers, kinds: int) -> Floats:
    agreement = np.zeros((len(block), kinds))
    for rows, weights in members:
        inside = (rows >= block[0]) & (rows <= block[-1])
        agreement[rows[inside, None] - block[0], rows] += 1 - np.abs(weights[inside, None] - weights)
    return agreement
