"""Controls for a preset, and for the settings that its method declares."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import median
from typing import Any

import numpy as np
import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.senses.fit import Evidence
from hermit_core.senses.methods import DEFAULT_PRESET, PRESET_HELP, PRESETS, REFERENCE_PRESET, SETTINGS
from hermit_core.senses.params import Params
from hermit_core.ui.controls import control, guarded
from hermit_core.ui.fallback import choose_preset
from hermit_core.ui.run import Run
from hermit_core.ui.state import choose, current
from hermit_core.ui.text import caption

# The stops lie closest where a step matters most.
_WINDOW_STOPS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 75, 100)
_COUNT_STOPS = (*range(1, 21), 25, 30, 40, 50, 75, 100)
_EVEN_STOPS = tuple(step / 100 for step in range(101))
_LOW_STOPS = tuple(step / 1000 for step in (*range(0, 100, 2), *range(100, 200, 5), *range(200, 1001, 20)))
_LOW_THRESHOLDS = 0.4
_MAIN = ("threshold", "window", "max_senses")


def settings_controls(run: Run) -> None:
    params = run.params
    control(
        st.selectbox,
        "preset",
        params.preset,
        choose_preset,
        label="Preset",
        options=list(PRESETS),
        help="A method, with its settings.\n\n" + "\n".join(f"- **{name}**: {PRESET_HELP[name]}" for name in PRESETS),
    )
    caption(PRESET_HELP[params.preset])
    _other_preset_button(params)
    declared = [
        name for name, setting in SETTINGS.items() if setting in params.method.settings and not setting.owner_only
    ]
    threshold_place = st.container(key="threshold")
    if "window" in declared:
        _window(run)
    if "max_senses" in declared:
        _slider("max_senses", params.max_senses, _COUNT_STOPS)
    with st.expander("More settings"):
        for name in declared:
            if name not in _MAIN:
                _rare_control(name, params)
        st.button(
            "Back to the preset",
            on_click=guarded(lambda: choose(params=Params.of(params.preset))),
            disabled=not params.changes,
            help="Undo every change to the settings.",
        )
    # Last, because the automatic threshold may take a while to find.
    if "threshold" in declared:
        with threshold_place:
            _threshold(run)


def _other_preset_button(params: Params) -> None:
    """HERMIT, which the app is named for, is always one click away, and so is the way back."""
    if params.method is PRESETS[REFERENCE_PRESET].method:
        title, preset = f"Back to {DEFAULT_PRESET}", DEFAULT_PRESET
    else:
        title, preset = "See what HERMIT finds", REFERENCE_PRESET
    icon = ":material/swap_horiz:"
    st.button(title, "other-preset", on_click=guarded(choose_preset, preset), type="tertiary", icon=icon)


def _setter(name: str) -> Callable[[Any], None]:
    return lambda value: choose(params=current().params.changed(**{name: value}))


def _slider(name: str, value: float, stops: Sequence[float], form: Callable[[float], str] = "{:g}".format) -> None:
    options = _with_stop(stops, value)
    about = {"label": SETTINGS[name].label, "help": SETTINGS[name].help}
    control(st.select_slider, name, value, _setter(name), options=options, format_func=form, **about)


def _with_stop(stops: Sequence[float], value: float) -> list[float]:
    """The stops, with `value` in the place of the nearest."""
    moved = list(stops)
    moved[_nearest(stops, value)] = value
    return moved


def _nearest(stops: Sequence[float], value: float) -> int:
    return min(range(len(stops)), key=lambda stop: abs(stops[stop] - value))


def _window(run: Run) -> None:
    """Windows that take in the whole of every context all give the same senses, so they share the last stop."""
    reach = max(_WINDOW_STOPS) + 1
    with suppress(HermitError):
        reach = run.whole.cached("reach", lambda: _reach(run.whole.evidence), "word")
    wide = [
        window for window in (run.params.window, PRESETS[run.params.preset].window, *_WINDOW_STOPS) if window >= reach
    ]
    stops = [window for window in _WINDOW_STOPS if window < reach] + wide[:1]
    if len(stops) == 1:
        stops = list(_WINDOW_STOPS)
    _slider("window", run.params.window, stops, lambda window: f"±{window} (all)" if window >= reach else f"±{window}")


def _reach(evidence: Evidence) -> int:
    """The most words that stand on one side of a target."""
    sides = [
        np.abs(contexts.target_tokens - contexts.passages.token_bounds[contexts.passage[:, None] + np.arange(2)])
        for contexts in filter(None, (evidence.contexts, evidence.training))
    ]
    return int(max(side.max() for side in sides))


def _threshold(run: Run) -> None:
    chosen = run.params.threshold
    if not run.params.method.automatic:
        _slider("threshold", chosen or 0.0, _EVEN_STOPS)
        return
    try:
        found = replace(run, params=run.params.changed(threshold=None)).senses.clustering.automatic_threshold
    except HermitError:
        found = None  # The page itself says what is wrong.
    automatic = round(found or 0.0, 3)
    # The method's grid shows where its senses change.
    is_low = median(value for value in run.params.method.grid.thresholds if value is not None) < _LOW_THRESHOLDS
    stops = _LOW_STOPS if is_low else _EVEN_STOPS
    _slider("threshold", automatic if chosen is None else chosen, _with_stop(stops, automatic))
    if found is not None:
        place = _nearest(stops, automatic) / (len(stops) - 1)
        st.html(f"<style>.st-key-threshold {{ --automatic: {place:.3f}; --automatic-mark: '▲' }}</style>")
    control(
        st.checkbox,
        "automatic",
        chosen is None,
        lambda ticked: _setter("threshold")(None if ticked else automatic),
        label="Automatic" if found is None else f"Automatic (▲ {automatic:g})",
        help="Let the contexts decide the number of senses. The mark shows where that choice lies.",
    )


def _rare_control(name: str, params: Params) -> None:
    setting, value, change = SETTINGS[name], getattr(params, name), _setter(name)
    about = {"label": setting.label, "help": setting.help}
    if setting.follows_threshold:
        _slider(name, (params.threshold or 0.0) if value is None else value, _EVEN_STOPS)
        control(
            st.checkbox,
            f"{name} follows",
            value is None,
            lambda ticked: change(None if ticked else params.threshold),
            label="Follows the threshold",
            help="Merge clusters at the same similarity at which contexts join them.",
        )
    elif setting.choices:
        control(st.radio, name, value, change, options=setting.choices, horizontal=True, **about)
    else:
        low, high = map(setting.kind, (setting.low, setting.high))
        control(st.number_input, name, value, change, min_value=low, max_value=high, **about)
