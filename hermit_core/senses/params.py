"""Settings: how one is declared, the four that methods share, and the values of a run."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from hermit_core.base.errors import HermitError

if TYPE_CHECKING:
    from hermit_core.senses.method import Method


@dataclass(frozen=True)
class Setting:
    """One declaration gives a setting its option, its keyword, its control in the app and its check."""

    name: str
    label: str
    help: str
    kind: type
    _: KW_ONLY
    default: Any = None
    low: float = 0
    high: float = 1
    choices: tuple[str, ...] = ()
    unset: str | None = None
    """What None means, where it is allowed."""
    follows_threshold: bool = False
    """Whether None stands for the threshold's value."""
    owner_only: bool = False
    """Whether visitors to a server are kept from it, as from anything that names a folder or a download."""

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if self.kind is str:
            return " or ".join(self.choices) or "a name"
        return f"a {'whole ' if self.kind is int else ''}number from {self.low:,} to {self.high:,}"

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
            valid = isinstance(value, str) and (not self.choices or value in self.choices)
        else:
            valid = isinstance(value, Integral if self.kind is int else Real) and self.low <= float(value) <= self.high
        if not valid:
            raise HermitError(f"{self.label} must be {self.allowed}, not {value!r}.")
        return self.kind(value)

    def show(self, value: Any) -> str:
        """A value as people read it."""
        return str(self.unset if value is None else value)


WINDOW = Setting(
    "window",
    "Window",
    "How many words on each side of the target count as its context.",
    int,
    default=10,
    low=1,
    high=100,
)
THRESHOLD = Setting(
    "threshold",
    "Threshold",
    "How alike contexts must be to share a sense. Higher gives more senses.",
    float,
    unset="automatic",
)
MAX_SENSES = Setting(
    "max_senses", "Most senses", "No word gets more senses than this.", int, default=15, low=1, high=100
)
SEED = Setting("seed", "Seed", "Fixes every random choice.", int, default=0, high=2**32 - 1)
SHARED_SETTINGS = (WINDOW, THRESHOLD, MAX_SENSES, SEED)
"""Every run has a value for these. Pages quote by the window and scores draw by the seed, whatever the method."""


@dataclass(frozen=True)
class Params:
    """A preset with a value for each of its settings, which are read as attributes: `params.window`."""

    preset: str
    values: Mapping[str, Any]

    @staticmethod
    def of(preset: str | None = None, **changes: Any) -> Params:
        """A preset, or the default one, with some settings changed."""
        from hermit_core.senses.methods import DEFAULT_PRESET, PRESETS  # Late, as the methods import this module.

        if (preset := preset or DEFAULT_PRESET) not in PRESETS:
            raise HermitError(f"There is no preset {preset!r}. Choose one of {', '.join(PRESETS)}.")
        return PRESETS[preset].changed(**changes) if changes else PRESETS[preset]

    @staticmethod
    def of_those_that_apply(preset: str | None, values: Mapping[str, Any]) -> Params:
        """Like `of`, for a link or a file, where the settings of other methods are passed over."""
        from hermit_core.senses.methods import SETTINGS

        params = Params.of(preset)
        foreign = {name for name, setting in SETTINGS.items() if not params._takes(setting)}
        return params.changed(**{name: value for name, value in values.items() if name not in foreign})

    @property
    def method(self) -> Method:
        from hermit_core.senses.methods import METHOD_OF_PRESET

        return METHOD_OF_PRESET[self.preset]

    def changed(self, **changes: Any) -> Params:
        """With other values. One that is out of range, or that the method would ignore, is refused."""
        from hermit_core.senses.methods import SETTINGS

        if unknown := changes.keys() - SETTINGS.keys():
            raise HermitError(f"There is no setting {min(unknown)!r}. The settings are {', '.join(SETTINGS)}.")
        values = dict(self.values)
        for name, given in changes.items():
            setting = SETTINGS[name]
            value = setting.check(given)
            if self._takes(setting):
                values[name] = value
            elif value != values.get(name, setting.default):
                raise HermitError(f"{setting.label} is not a setting of the {self.preset} preset.")
        params = Params(self.preset, values)
        if self.method.check:
            self.method.check(params)
        return params

    def with_threshold(self, threshold: float | None) -> Params:
        """With another value for whichever setting decides the method's number of senses."""
        return self.changed(**{self.method.threshold.name: threshold})

    @property
    def changes(self) -> dict[str, Any]:
        """The values that differ from the preset's."""
        usual = Params.of(self.preset).values
        return {name: value for name, value in self.values.items() if value != usual[name]}

    def values_of(self, settings: Iterable[Setting]) -> dict[str, Any]:
        return {setting.name: self.values[setting.name] for setting in settings}

    @property
    def fit_key(self) -> tuple[Any, ...]:
        """Settings with the same key can share one fit."""
        return self.method.name, *self.values_of(self.method.fit_settings).values()

    def _takes(self, setting: Setting) -> bool:
        return setting is SEED or setting in self.method.settings

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["values"][name]  # Not `self.values`, which is missing while it is being unpickled.
        except KeyError:
            raise AttributeError(name) from None

    def __hash__(self) -> int:
        return hash((self.preset, *self.values.values()))
