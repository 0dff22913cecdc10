"""CBC, k-means and average link against WordNet, on the same vectors and with the same Phase III.

Needs NLTK's brown, abc, reuters, state_union, wordnet and wordnet_ic, and spaCy's en_core_web_sm.
The first run parses the text, which takes minutes.
"""

import zlib
from dataclasses import replace

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.cluster import KMeans

from benchmarks.wordnet_judge import Verdict, marks, noun_senses
from hermit_core.base.columns import Array
from hermit_core.senses.committees.assign import Committees
from hermit_core.senses.committees.counts import Counts, count_features
from hermit_core.senses.committees.grouping import CommitteeSense, Grouping
from hermit_core.senses.committees.vectors import WordVectors
from hermit_core.senses.params import Params
from scripts.english_text import read_sources

SOURCES = ("brown", "abc", "reuters", "state_union")
NAMED = ("plant", "suit", "Washington", "February", "wheat")
JUDGED_COUNT = 100
CLUSTERS = (300, 500, 700, 900, 1200)
RULES = [(sigma, share) for sigma in (0.02, 0.025, 0.03, 0.035, 0.04, 0.05) for share in (0.15, 0.25, 0.35, 0.45)]
PARAMS = Params.of("cbc")
DEFAULT_RULE = PARAMS.sense_threshold, PARAMS.relative_threshold

Rule = tuple[float, float]
"""The sense threshold and the relative threshold."""


def halves(space: WordVectors) -> tuple[list[int], list[int]]:
    """The nouns that WordNet knows, split by a checksum into those for tuning and those for the report."""
    known = [row for row in np.flatnonzero(space.totals >= JUDGED_COUNT).tolist() if noun_senses(space.words[row])]
    tuning = [r for r in known if zlib.crc32(space.words[r].lower().encode()) % 2 == 0 and space.words[r] not in NAMED]
    return tuning, sorted(set(known) - set(tuning))


def marks_by_rule(grouping: Grouping, words: list[int], rules: list[Rule]) -> dict[Rule, Array]:
    """Similarities only fall from sense to sense, so one run at the lowest thresholds serves the others."""
    sigma, share = map(min, zip(*rules, strict=True))
    lowest = PARAMS.changed(sense_threshold=sigma, relative_threshold=share)
    senses = {grouping.space.words[word]: grouping.senses(word, lowest) for word in words}

    def cut(found: list[CommitteeSense], sigma: float, share: float) -> list[tuple[str, ...]]:
        return [sense.members for sense in found if sense.similarity >= max(sigma, share * found[0].similarity)]

    return {rule: marks({word: cut(found, *rule) for word, found in senses.items()}) for rule in rules}


def baselines(cbc: Grouping) -> dict[str, list[Array]]:
    """Each method's labels for each number of clusters."""
    vectors = cbc.space.vectors[: cbc.eligible]
    cosines = (vectors @ vectors.T).toarray()
    # The same points in as few dimensions as there are words: every distance is kept, and k-means is much quicker.
    spread, axes = np.linalg.eigh(cosines)
    points = axes * np.sqrt(spread.clip(min=0))
    tree = linkage((1 - cosines[np.triu_indices(len(cosines), 1)]).clip(min=0), "average")
    return {
        "Average link": [fcluster(tree, count, "maxclust") for count in CLUSTERS],
        "k-means": [KMeans(count, init="random", n_init=3, random_state=0).fit_predict(points) for count in CLUSTERS],
    }


def tuned(cbc: Grouping, labellings: list[Array], smallest: int, words: list[int]) -> tuple[str, Grouping, Rule]:
    """The number of clusters and the rule that score best, where clusters below a size are dropped."""
    best: tuple[float, str, Grouping, Rule] = (0, "", cbc, DEFAULT_RULE)
    for count, labels in zip(CLUSTERS, labellings, strict=True):
        clusters = (np.flatnonzero(labels == label) for label in np.unique(labels))
        groups = [members for members in clusters if len(members) >= smallest]
        grouping = replace(cbc, committees=Committees(cbc.space.vectors, groups))
        for rule, table in marks_by_rule(grouping, words, RULES).items():
            if (score := Verdict.of(table).f_measure) > best[0]:
                best = score, f"{count} clusters, {len(groups)} kept", grouping, rule
    return best[1:]


def lead(ours: Array, theirs: Array) -> str:
    """CBC's lead in F-measure with its 95% interval, from resampling the words."""
    samples = np.random.default_rng(0).integers(len(ours), size=(2000, len(ours)))
    leads = [Verdict.of(ours[rows]).f_measure - Verdict.of(theirs[rows]).f_measure for rows in samples]
    low, high = 100 * np.percentile(leads, (2.5, 97.5))
    return f"{100 * (Verdict.of(ours).f_measure - Verdict.of(theirs).f_measure):+.1f} ({low:+.1f} to {high:+.1f})"


def print_scores(cbc: Grouping, tuning: list[int], reported: list[int]) -> None:
    print(f"{len(tuning):,} nouns for tuning, {len(reported):,} reported, {cbc.eligible:,} clustered.\n")
    print("| Method | Setting | σ, relative | Senses | Precision | Recall | F | CBC's lead |\n" + "| --- " * 8 + "|")
    systems = {"CBC": (f"the defaults, {len(cbc.committees)} committees", cbc, DEFAULT_RULE)}
    for name, labellings in baselines(cbc).items():
        systems[f"{name}, clusters of 3 or more"] = tuned(cbc, labellings, PARAMS.min_members, tuning)
        systems[f"{name}, single words too"] = tuned(cbc, labellings, 1, tuning)
    tables = {name: marks_by_rule(grouping, reported, [rule])[rule] for name, (_, grouping, rule) in systems.items()}
    for name, (setting, _, (sigma, share)) in systems.items():
        verdict = Verdict.of(tables[name])
        scores = " | ".join(f"{100 * score:.1f}" for score in verdict[:3])
        ahead = "" if name == "CBC" else lead(tables["CBC"], tables[name])
        print(f"| {name} | {setting} | {sigma}, {share} | {verdict.senses:.2f} | {scores} | {ahead} |")


def print_senses(cbc: Grouping, words: list[int]) -> None:
    print("\n| Word | Senses |\n| --- | --- |")
    for word in words:
        senses = (f"{', '.join(sense.members[:4])} ({sense.similarity:.2f})" for sense in cbc.senses(word, PARAMS))
        print(f"| {cbc.space.words[word]} | {'; '.join(senses) or 'none'} |")


def report(counts: Counts) -> None:
    print(counts.description, end="\n\n")
    cbc = Grouping.of(WordVectors.of(counts, "n"), PARAMS)
    tuning, reported = halves(cbc.space)
    print_scores(cbc, tuning, reported)
    print_senses(cbc, [counts.look_up(f"{word}.n")[0].row for word in NAMED])
    print_senses(cbc, np.random.default_rng(0).choice(reported, 30, replace=False).tolist())


if __name__ == "__main__":
    report(count_features([read_sources(SOURCES)], PARAMS))
