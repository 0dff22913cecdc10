"""Clustering by Committee (Pantel and Lin, 2003): each context goes to the closest of its word's committees."""

from collections.abc import Mapping

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress
from hermit_core.senses.fit import Evidence, Fit, Space
from hermit_core.senses.method import Grid, Method, Preset
from hermit_core.senses.params import MAX_SENSES, WINDOW, Params, Setting

FEATURES = Setting(
    "features",
    "Features",
    "Grammatical contexts, where there is a parse or a parser, or always the neighbouring words, "
    "which is much quicker.",
    str,
    default="grammar",
    choices=("grammar", "neighbours"),
)
MIN_COUNT = Setting(
    "min_count",
    "Least count",
    "How many features a word must have been seen with, about four a use, to sit on a committee. "
    "Rarer words still get senses.",
    int,
    low=1,
    high=100_000,
    unset="automatic",
)
SIMILAR_WORDS = Setting(
    "similar_words",
    "Similar words (k)",
    "Among how many of a word's most similar words a committee is looked for.",
    int,
    default=5,
    low=2,
    high=30,
)
MIN_MEMBERS = Setting(
    "min_members", "Fewest members", "No committee is smaller than this.", int, default=3, low=2, high=10
)
COMMITTEE_THRESHOLD = Setting(
    "committee_threshold",
    "Committee threshold (θ1)",
    "How alike two committees may be. Higher gives more committees.",
    float,
    default=0.8,
    low=0.01,
)
RESIDUE_THRESHOLD = Setting(
    "residue_threshold",
    "Residue threshold (θ2)",
    "Words less like every committee than this are searched again for committees of their own.",
    float,
    default=0.25,
)
SENSE_THRESHOLD = Setting(
    "sense_threshold",
    "Sense threshold (σ)",
    "How like a committee a word must be to get it as a sense. Lower gives more senses.",
    float,
    default=0.03,
    low=0.001,
)
RELATIVE_THRESHOLD = Setting(
    "relative_threshold",
    "Relative threshold",
    "How strong a further sense must be, as a share of the first. Lower gives more senses.",
    float,
    default=0.25,
)
OVERLAP_THRESHOLD = Setting(
    "overlap_threshold",
    "Overlap threshold",
    "A committee this like one of the word's senses is skipped, as the same sense again.",
    float,
    default=0.2,
    low=0.01,
)
GROUPING_SETTINGS = (MIN_COUNT, SIMILAR_WORDS, MIN_MEMBERS, COMMITTEE_THRESHOLD, RESIDUE_THRESHOLD)
"""Those that decide which committees some counts have."""

PRESET = Preset("cbc", "Clustering by Committee: a sense is a group of similar words.", {"max_senses": 6})


def fit(evidence: Evidence, params: Params, progress: Progress) -> Fit:
    from hermit_core.senses.committees.fitting import fit_committees

    return fit_committees(evidence, params, progress)


def restore(state: Mapping[str, Array], params: Params) -> Space:
    from hermit_core.senses.committees.space import FeatureSpace

    return FeatureSpace.restore(state, params)


METHOD = Method(
    name="cbc",
    presets=(PRESET,),
    fit=fit,
    restore=restore,
    fit_settings=(FEATURES, *GROUPING_SETTINGS),
    cut_settings=(SENSE_THRESHOLD, RELATIVE_THRESHOLD, OVERLAP_THRESHOLD, MAX_SENSES),
    threshold=SENSE_THRESHOLD,
    temperature=0.01,
    needs_corpus=True,
    slow=True,
    # It has no window.
    grid=Grid((WINDOW.default,), (0.005, 0.01, 0.02, 0.03, 0.04, 0.06, 0.08, 0.1, 0.15, 0.25)),
    features_note="Each sense is a committee of similar words, compared by the features that they occur with.",
)
