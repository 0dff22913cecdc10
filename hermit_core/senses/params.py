"""Every setting, with its range and help text, and the presets that give them values."""

from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

from hermit_core.base.errors import HermitError


@dataclass(frozen=True)
class Parameter:
    name: str
    label: str
    help: str
    kind: type
    low: float = 0
    high: float = 1
    choices: tuple[str, ...] = ()
    unset: str | None = None
    """What None means, where it is allowed."""

    def parse(self, text: str) -> Any:
        """A value as typed in a command or a link. What is no value stays text, for `check` to refuse."""
        try:
            return None if self.unset and text in ("auto", self.unset) else self.kind(text)
        except ValueError:
            return text

    def check(self, value: Any) -> Any:
        """The value as a plain int, float or str, or an error that names the range."""
        if value is None and self.unset:
            return None
        if self.kind is str:
            allowed = " or ".join(self.choices) or "a name"
            valid = isinstance(value, str) and (not self.choices or value in self.choices)
        else:
            allowed = f"a {'whole ' if self.kind is int else ''}number from {self.low:,} to {self.high:,}"
            valid = isinstance(value, Integral if self.kind is int else Real) and self.low <= float(value) <= self.high
        if not valid:
            raise HermitError(f"{self.label} must be {allowed}, not {value!r}.")
        return self.kind(value)


PARAMETERS = {
    parameter.name: parameter
    for parameter in (
        Parameter("window", "Window", "How many words on each side of the target count as its context.", int, 1, 100),
        Parameter(
            "threshold",
            "Threshold",
            "How alike contexts must be to share a sense. Higher gives more senses.",
            float,
            unset="automatic",
        ),
        Parameter(
            "merge_threshold",
            "Merge threshold",
            "How alike two clusters must be to be merged into one sense.",
            float,
            unset="follows",
        ),
        Parameter("max_senses", "Most senses", "No word gets more senses than this.", int, 1, 100),
        Parameter(
            "linkage",
            "Average link",
            "Whether clusters are compared by their centroids, as the authors' program does, "
            "or by all their contexts, as the paper's text says.",
            str,
            choices=("centroids", "points"),
        ),
        Parameter("dimensions", "Dimensions", "The length of an index vector.", int, 2, 100_000),
        Parameter("non_zeros", "Non-zeros", "How many places of an index vector are +1 or -1.", int, 1, 64),
        Parameter("seed", "Seed", "Fixes every random choice.", int, 0, 2**32 - 1),
        Parameter(
            "model",
            "Model",
            "A masked language model, by its name on Hugging Face or its folder. By default the language decides.",
            str,
            unset="automatic",
        ),
        Parameter(
            "features",
            "Features",
            "Grammatical contexts, where there is a parse or a parser, or always the neighbouring words, "
            "which is much quicker.",
            str,
            choices=("grammar", "neighbours"),
        ),
        Parameter(
            "min_count",
            "Least count",
            "How many features a word must have been seen with, about four a use, to sit on a committee. "
            "Rarer words still get senses.",
            int,
            1,
            100_000,
            unset="automatic",
        ),
        Parameter(
            "similar_words",
            "Similar words (k)",
            "Among how many of a word's most similar words a committee is looked for.",
            int,
            2,
            30,
        ),
        Parameter("min_members", "Fewest members", "No committee is smaller than this.", int, 2, 10),
        Parameter(
            "committee_threshold",
            "Committee threshold (θ1)",
            "How alike two committees may be. Higher gives more committees.",
            float,
            0.01,
        ),
        Parameter(
            "residue_threshold",
            "Residue threshold (θ2)",
            "Words less like every committee than this are searched again for committees of their own.",
            float,
        ),
        Parameter(
            "sense_threshold",
            "Sense threshold (σ)",
            "How like a committee a word must be to get it as a sense. Lower gives more senses.",
            float,
            0.001,
        ),
        Parameter(
            "relative_threshold",
            "Relative threshold",
            "How strong a further sense must be, as a share of the first. Lower gives more senses.",
            float,
        ),
        Parameter(
            "overlap_threshold",
            "Overlap threshold",
            "A committee this like one of the word's senses is skipped, as the same sense again.",
            float,
            0.01,
        ),
    )
}


@dataclass(frozen=True)
class Params:
    """A method and its settings. HERMIT's defaults here are its paper's."""

    preset: str = "hermit"
    method: str = "hermit"
    window: int = 1
    threshold: float | None = 0.15
    merge_threshold: float | None = None
    max_senses: int = 15
    linkage: str = "centroids"
    dimensions: int = 5000
    non_zeros: int = 8
    seed: int = 0
    model: str | None = None
    features: str = "grammar"
    min_count: int | None = None
    similar_words: int = 5
    min_members: int = 3
    committee_threshold: float = 0.8
    residue_threshold: float = 0.25
    sense_threshold: float = 0.03
    relative_threshold: float = 0.25
    overlap_threshold: float = 0.2

    def __post_init__(self) -> None:
        for name, parameter in PARAMETERS.items():
            object.__setattr__(self, name, parameter.check(getattr(self, name)))
        if self.non_zeros > self.dimensions:
            raise HermitError(f"Non-zeros ({self.non_zeros}) cannot be more than dimensions ({self.dimensions}).")

    @staticmethod
    def of(preset: str | None = None, **changes: Any) -> "Params":
        """A preset with some settings changed."""
        if (preset := preset or DEFAULT_PRESET) not in PRESETS:
            raise HermitError(f"There is no preset {preset!r}. Choose one of {', '.join(PRESETS)}.")
        if unknown := changes.keys() - PARAMETERS.keys():
            raise HermitError(f"There is no setting {min(unknown)!r}. The settings are {', '.join(PARAMETERS)}.")
        return replace(PRESETS[preset], **changes)

    @property
    def changes(self) -> dict[str, Any]:
        """The settings that differ from the preset's."""
        preset = PRESETS[self.preset]
        return {name: getattr(self, name) for name in PARAMETERS if getattr(self, name) != getattr(preset, name)}


PRESETS = {
    params.preset: params
    for params in (
        Params("weighted", "weighted", window=50, threshold=None),
        Params("contextual", "contextual", window=20, threshold=None),
        Params("hermit"),
        Params("hermit-s", threshold=0.85, merge_threshold=0.15),
        Params("hermit-f", window=10, threshold=0.85, merge_threshold=0.15),
        Params("cbc", "cbc", window=10, threshold=None, max_senses=6),
    )
}
DEFAULT_PRESET = "weighted"
PRESET_HELP = {
    "weighted": "A few senses from weighted neighbouring words. Instant, in any language.",
    "contextual": "The best senses, from a language model. Slower, and needs the neural extra.",
    "hermit": "The HERMIT paper's submitted system: many small senses.",
    "hermit-s": "The HERMIT paper's setting for supervised recall.",
    "hermit-f": "The HERMIT paper's setting for F-Score: very few senses.",
    "cbc": "Clustering by Committee: a sense is a group of similar words.",
}
