"""The table of gold against induced senses, and the score that each split and each merge in it costs."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from hermit_core.base.columns import Array


class Cells(NamedTuple):
    """The cells that are not empty, so that one sense for each context stays linear."""

    gold: Array
    sense: Array
    counts: Array


class Losses(NamedTuple):
    """Shares of what a score lacks to be perfect: all of them add up to 1 minus the score."""

    splits: Array
    """For each gold sense, the cost of its lying in several induced senses."""
    merges: Array
    """For each induced sense, the cost of its holding several gold senses."""
    whole: float
    """What they are shares of: the two labellings' entropies in bits, or their pairs."""


@dataclass(frozen=True)
class Fault:
    kind: Literal["split", "merge"]
    subject: int
    """The gold sense that was split, or the induced sense that merges."""
    parts: tuple[tuple[int, int], ...]
    """The senses of the other side with their counts, the largest first."""
    v_measure: float
    f_score: float
    """What it costs of each."""


@dataclass(frozen=True, eq=False)
class Confusion:
    """Both labellings count from 0. A context whose gold is negative is left out."""

    gold: Array
    senses: Array

    @cached_property
    def cells(self) -> Cells:
        known, width = self.gold >= 0, int(self.senses.max()) + 1
        places, counts = np.unique(self.gold[known] * width + self.senses[known], return_counts=True)
        order = np.argsort(-counts, kind="stable")
        return Cells(places[order] // width, places[order] % width, counts[order])

    @cached_property
    def gold_sizes(self) -> Array:
        return self._by_gold(self.cells.counts).astype(np.int64)

    @cached_property
    def sense_sizes(self) -> Array:
        return self._by_sense(self.cells.counts).astype(np.int64)

    @cached_property
    def main_gold(self) -> Array:
        """The gold sense that each induced sense holds most of; -1 where it holds none."""
        main = np.full(len(self.sense_sizes), -1)
        senses, first = np.unique(self.cells.sense, return_index=True)
        main[senses] = self.cells.gold[first]
        return main

    @cached_property
    def v_losses(self) -> Losses:
        """1 - V = (H(induced | gold) + H(gold | induced)) / (H(gold) + H(induced)), and both terms sum over senses.

        This is V-Measure (Rosenberg and Hirschberg, 2007) with its harmonic mean multiplied out.
        """
        gold, sense, count = self.cells
        shares, gold_sizes, sense_sizes = count / count.sum(), self.gold_sizes[gold], self.sense_sizes[sense]
        entropies = float(shares @ (np.log2(count.sum() / gold_sizes) + np.log2(count.sum() / sense_sizes)))
        splits = self._by_gold(shares * np.log2(gold_sizes / count))
        merges = self._by_sense(shares * np.log2(sense_sizes / count))
        return Losses(splits / (entropies or 1), merges / (entropies or 1), entropies)

    @cached_property
    def f_losses(self) -> Losses:
        """1 - F = (pairs parted + pairs wrongly joined) / (gold pairs + induced pairs) (Manandhar et al., 2010)."""
        gold, sense, count = self.cells
        gold_sizes, sense_sizes = self.gold_sizes[gold], self.sense_sizes[sense]
        # The official scorer counts a lone context as a pair. It is missed when split off, or when swallowed.
        lone_gold, lone_sense = gold_sizes == 1, sense_sizes == 1
        parted = count * (gold_sizes - count) / 2 + (lone_sense & ~lone_gold)
        joined = count * (sense_sizes - count) / 2 + (lone_gold & ~lone_sense)
        pairs = float(count @ (gold_sizes + sense_sizes - 2) / 2 + lone_gold.sum() + lone_sense.sum())
        return Losses(self._by_gold(parted) / pairs, self._by_sense(joined) / pairs, pairs)

    @cached_property
    def faults(self) -> list[Fault]:
        """Every split and merge, the costliest first."""
        v, f = self.v_losses, self.f_losses
        gold, sense, count = (column.tolist() for column in self.cells)
        faults = _faults("split", gold, sense, count, v.splits, f.splits)
        faults += _faults("merge", sense, gold, count, v.merges, f.merges)
        return sorted(faults, key=lambda fault: -round(fault.v_measure + fault.f_score, 12))

    def rows_of(self, fault: Fault) -> Array:
        """The contexts outside the fault's largest part."""
        own, other = (self.gold, self.senses) if fault.kind == "split" else (self.senses, self.gold)
        return np.flatnonzero((own == fault.subject) & (other != fault.parts[0][0]) & (self.gold >= 0))

    def _by_gold(self, values: Array) -> Array:
        return np.bincount(self.cells.gold, values, self.gold.max() + 1)

    def _by_sense(self, values: Array) -> Array:
        return np.bincount(self.cells.sense, values, self.senses.max() + 1)


def _faults(
    kind: Literal["split", "merge"], subjects: list[int], others: list[int], counts: list[int], v: Array, f: Array
) -> list[Fault]:
    parts: dict[int, list[tuple[int, int]]] = {}
    for subject, other, count in zip(subjects, others, counts, strict=True):
        parts.setdefault(subject, []).append((other, count))
    return [
        Fault(kind, subject, tuple(held), float(v[subject]), float(f[subject]))
        for subject, held in parts.items()
        if len(held) > 1
    ]
