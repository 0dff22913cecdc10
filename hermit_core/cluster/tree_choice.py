"""How many senses a tree of sparse word counts supports."""

import numpy as np

from hermit_core.cluster.tree import SenseTree
from hermit_core.columns import Array


def count_by_modularity(tree: SenseTree) -> int:
    """The cut with the most modularity for the square root of its number of senses, so that a sense must pay its way."""
    links = tree.affinity.astype(np.float64)
    np.fill_diagonal(links, 0)
    if not links.any():
        return 1
    counts = np.arange(1, tree.most_automatic + 1)
    gains = np.array([modularity(links, tree.labels(count)) for count in counts])
    return int(counts[np.argmax(gains / np.sqrt(counts))])


def modularity(links: Array, labels: Array) -> float:
    """The share of the links' weight that lies within senses, less the share that chance would put there (Newman)."""
    members = np.eye(labels.max() + 1)[labels]
    shares = members.T @ links @ members / links.sum()
    return float(np.trace(shares) - np.square(shares.sum(axis=1)).sum())
