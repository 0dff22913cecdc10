"""What a method declares about itself. `methods/` has one module for each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress
from hermit_core.senses.describe import Namer
from hermit_core.senses.fit import Evidence, Fit, Space
from hermit_core.senses.params import THRESHOLD, Params, Setting


@dataclass(frozen=True)
class Preset:
    """A named way to use a method."""

    name: str
    help: str
    values: Mapping[str, Any] = field(default_factory=dict)
    """Where it differs from the settings' own defaults."""


@dataclass(frozen=True)
class Grid:
    """The settings that a sweep tries."""

    windows: tuple[int, ...]
    thresholds: tuple[float | None, ...]
    """None lets the method choose."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Method:
    """All that the rest of Hermit knows about a method. Nothing elsewhere asks for one by its name."""

    name: str
    presets: tuple[Preset, ...]
    fit: Callable[[Evidence, Params, Progress], Fit]
    restore: Callable[[Mapping[str, Array], Params], Space]
    """The space of a saved model, from its `state`. It runs when the file is opened, so it must be quick."""

    # Its settings.
    fit_settings: tuple[Setting, ...]
    cut_settings: tuple[Setting, ...]
    """Those that change only the cut, so that moving one needs no new fit."""
    threshold: Setting = THRESHOLD
    """The one that decides the number of senses."""
    automatic: bool = True
    """Whether it can choose its own threshold."""
    check: Callable[[Params], None] | None = None
    """Raises a `HermitError` for values that do not go together."""
    require: Callable[[], None] | None = None
    """Raises a `HermitError` that says what to install, if it cannot run here. It must be quick."""
    temperature: float = 0.05
    """The lead in cosine that makes one sense e times as likely as another."""

    # What it reads, and what that costs.
    knows: Callable[[str], bool] | None = None
    """Whether it can read a language. None stands for all of them."""
    fetch: Callable[[str, Progress], None] | None = None
    """Gets what it needs for a language, or raises an `UnavailableError`."""
    uses_training: bool = True
    needs_corpus: bool = False
    window_only: bool = False
    """Whether it looks at nothing outside the window, so that the rest of the training text can be let go."""
    slow: bool = False
    """Whether a whole corpus takes it minutes, so that a page runs it on every word only when asked."""
    sample_size: int | None = None
    """Set where each context takes a model's time. A run that is `limited` to so many finds the same senses sooner."""
    grid: Grid
    """The range in which its senses change, with as many windows as it can afford."""
    published_grid: Grid | None = None
    """Its paper's, which `hermit sweep` tries by default."""

    # How its senses are named, and its features explained.
    namer: Namer | None = None
    features_in_text: bool = False
    """Whether each feature's name starts with a word of the context, which can then be shaded."""
    features_note: str = ""
    """What a reader must know about the features that explain a context."""

    @property
    def settings(self) -> tuple[Setting, ...]:
        return self.fit_settings + self.cut_settings
