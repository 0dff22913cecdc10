"""HERMIT stated plainly, with dense vectors and nothing kept from step to step: the oracle for the fast engine."""

import itertools

import numpy as np

TIE = 1e-9


def unit(vector):
    return vector / (np.linalg.norm(vector) or 1)


def context_vector(words, at, window, index_vector):
    around = words[max(0, at - window) : at] + words[at + 1 : at + 1 + window]
    return unit(sum(map(index_vector, around), 0 * index_vector(words[at])))


def first_highest(values):
    return next(at for at, value in enumerate(values) if value >= max(values) - TIE)


def k_means(vectors, threshold, most):
    clusters = []
    for vector in filter(np.any, vectors):
        cosines = [unit(sum(cluster)) @ vector for cluster in clusters]
        if max(cosines, default=-2) < threshold - TIE and len(clusters) < most:
            clusters.append([vector])
        else:
            clusters[first_highest(cosines)].append(vector)
    return clusters


def average_link(clusters, threshold, linkage):
    """Each sense's centroid. Two groups are as similar as the mean cosine over all pairs of their members."""
    groups = [list(cluster) if linkage == "points" else [unit(sum(cluster))] for cluster in clusters]
    while len(groups) > 1:
        pairs = list(itertools.combinations(range(len(groups)), 2))
        means = [np.mean(np.array(groups[a]) @ np.array(groups[b]).T) for a, b in pairs]
        if max(means) < threshold - TIE:
            break
        a, b = pairs[first_highest(means)]
        groups[a] += groups.pop(b)
    return [unit(sum(group)) for group in groups]
