"""Scores that compare hard clusterings with the gold senses, for many clusterings of one word at once."""

import numpy as np
from numpy.typing import NDArray

from hermit_core.base.counting import adjusted_rand_of_pairs, entropy_terms, pairs
from hermit_core.scoring.metrics.labelling import Floats, Integers


class _Tables:
    """The non-empty cells of each clustering's contingency table, so that one cluster an instance stays linear."""

    def __init__(self, gold: Integers, clusterings: Integers) -> None:
        self.total = len(gold)
        _, classes, self.class_sizes = np.unique(gold, return_inverse=True, return_counts=True)
        labels = clusterings.astype(np.int64) - clusterings.min()
        width, class_count = int(labels.max()) + 1, len(self.class_sizes)
        clusters = labels + width * np.arange(len(labels))[:, None]  # No two clusterings share a number.
        cells, self.cell_sizes = np.unique(clusters * class_count + classes, return_counts=True)
        found, self.cell_clusters = np.unique(cells // class_count, return_inverse=True)
        self.cell_classes = cells % class_count
        self.cluster_sizes = np.bincount(self.cell_clusters, self.cell_sizes).astype(np.int64)
        self.cluster_runs = found // width

    def sum_clusters(self, values: NDArray[np.generic]) -> Floats:
        return np.bincount(self.cluster_runs, values.astype(np.float64)).astype(np.float64)

    def sum_cells(self, values: NDArray[np.generic]) -> Floats:
        return np.bincount(self.cluster_runs[self.cell_clusters], values.astype(np.float64)).astype(np.float64)


def partition_scores(gold: Integers, clusterings: Integers) -> dict[str, Floats]:
    """The scores, named as in `Scores`, of each row of `clusterings`. Any integer is a label, negative ones too."""
    tables = _Tables(gold, clusterings)
    senses = np.bincount(tables.cluster_runs).astype(np.float64)
    cells = tables.sum_cells(np.ones(len(tables.cell_sizes)))
    identical = (cells == senses) & (cells == len(tables.class_sizes))
    scores = {**_information_scores(tables), **_pair_scores(tables), "senses": senses}
    # Where both sides are one cluster, or all single instances, the correction for chance is 0/0.
    scores["ami"][identical] = 1.0
    return scores


def harmonic_mean(first: Floats, second: Floats) -> Floats:
    return _ratio(2 * first * second, first + second, otherwise=0.0)


def _information_scores(tables: _Tables) -> dict[str, Floats]:
    """V-Measure (Rosenberg and Hirschberg, 2007) and AMI with the arithmetic mean (Vinh, Epps and Bailey, 2010)."""
    total = tables.total
    margins = tables.class_sizes[tables.cell_classes] * tables.cluster_sizes[tables.cell_clusters]
    mutual = np.maximum(tables.sum_cells(tables.cell_sizes / total * np.log(tables.cell_sizes * total / margins)), 0)
    cluster_entropy = tables.sum_clusters(entropy_terms(tables.cluster_sizes / total))
    class_entropy = np.full_like(mutual, entropy_terms(tables.class_sizes / total).sum())
    homogeneity = np.minimum(_ratio(mutual, class_entropy, otherwise=1.0), 1)
    completeness = np.minimum(_ratio(mutual, cluster_entropy, otherwise=1.0), 1)
    sizes, size_of_cluster = np.unique(tables.cluster_sizes, return_inverse=True)
    expected = tables.sum_clusters(_expected_information(tables.class_sizes, sizes)[size_of_cluster])
    return {
        "v_measure": harmonic_mean(homogeneity, completeness),
        "homogeneity": homogeneity,
        "completeness": completeness,
        "ami": _ratio(mutual - expected, (class_entropy + cluster_entropy) / 2 - expected, otherwise=0.0),
    }


def _pair_scores(tables: _Tables) -> dict[str, Floats]:
    """Paired F-Score (Manandhar et al., 2010) and ARI (Hubert and Arabie, 1985)."""
    shared = tables.sum_cells(pairs(tables.cell_sizes))
    induced = tables.sum_clusters(pairs(tables.cluster_sizes))
    true = float(pairs(tables.class_sizes).sum())
    # The official scorer counts a lone instance as one pair, and as a hit when it is alone on both sides.
    lone_classes, lone_clusters = tables.class_sizes == 1, tables.cluster_sizes == 1
    hits = shared + tables.sum_cells(lone_classes[tables.cell_classes] & lone_clusters[tables.cell_clusters])
    precision = hits / (induced + tables.sum_clusters(lone_clusters))
    recall = hits / (true + lone_classes.sum())
    return {
        "f_score": harmonic_mean(precision, recall),
        "precision": precision,
        "recall": recall,
        "ari": adjusted_rand_of_pairs(shared, induced, true, tables.total),
    }


def _expected_information(class_sizes: Integers, cluster_sizes: Integers) -> Floats:
    """What a random cluster of each size adds to the mutual information: a mean over hypergeometric overlaps."""
    total = int(class_sizes.sum())
    log_factorial = np.concatenate([[0.0], np.cumsum(np.log(np.arange(1, total + 1)))])
    expected = np.zeros(len(cluster_sizes))
    for class_size, classes in zip(*np.unique(class_sizes, return_counts=True), strict=True):
        mean = class_size * cluster_sizes / total
        # By Bernstein's inequality, overlaps beyond this reach have a probability under 1e-16 together.
        reach = 9 * np.sqrt(mean) + 26
        low = np.maximum(np.maximum(class_size + cluster_sizes - total, 0), (mean - reach).astype(np.int64))
        high = np.minimum(np.minimum(class_size, cluster_sizes), (mean + reach).astype(np.int64))
        lengths = high - low + 1
        starts = np.cumsum(lengths) - lengths
        overlap = np.arange(lengths.sum()) + np.repeat(low - starts, lengths)
        size = np.repeat(cluster_sizes, lengths)
        log_odds = -(
            log_factorial[overlap]
            + log_factorial[class_size - overlap]
            + log_factorial[size - overlap]
            + log_factorial[total - class_size - size + overlap]
        )
        odds = np.exp(log_odds - np.repeat(np.maximum.reduceat(log_odds, starts), lengths))
        information = overlap / total * np.log(np.maximum(overlap, 1) * total / (class_size * size))
        expected += classes * np.add.reduceat(odds * information, starts) / np.add.reduceat(odds, starts)
    return expected


def _ratio(above: Floats, below: Floats, otherwise: float) -> Floats:
    return np.divide(above, below, out=np.full_like(above, otherwise), where=below != 0)
