"""The three systems that never read the text, which every score must be seen against."""

import numpy as np

from hermit_core.scoring.metrics.labelling import Integers

MOST_FREQUENT_SENSE = "Most frequent sense"
RANDOM = "Random"
ONE_PER_INSTANCE = "One per instance"
BASELINES = (MOST_FREQUENT_SENSE, RANDOM, ONE_PER_INSTANCE)

RANDOM_CLUSTERS = 4
RANDOM_DRAWS = 5


def baseline_labels(gold: Integers) -> dict[str, Integers]:
    """Each baseline's clusterings of a word, one a row. Their scores are averaged."""
    instances = len(gold)
    sizes = np.bincount(gold)
    # Dealt out by gold sense, so that the scores do not depend on the order of the instances.
    by_sense = np.lexsort((gold, sizes[gold]))
    generator = np.random.default_rng(np.sort(sizes[sizes > 0]).tolist())
    drawn = np.empty((RANDOM_DRAWS, instances), np.int64)
    drawn[:, by_sense] = generator.integers(RANDOM_CLUSTERS, size=drawn.shape)
    return {
        MOST_FREQUENT_SENSE: np.zeros((1, instances), np.int64),
        RANDOM: drawn,
        ONE_PER_INSTANCE: np.arange(instances)[None, :],
    }
