"""Docstrings that list the settings, from the one place where each is declared."""

from collections.abc import Iterable
from inspect import cleandoc
from textwrap import fill

from hermit_core.senses.methods import PRESETS, SETTINGS
from hermit_core.senses.params import Setting


def document_settings(function: object, settings: Iterable[Setting] = ()) -> None:
    """Add these settings, or all, to the docstring of a function or a class."""
    entries = []
    for setting in settings or SETTINGS.values():
        presets = ", ".join(name for name, params in PRESETS.items() if setting in params.method.settings)
        entry = f"{setting.name}: {setting.help} It takes {setting.allowed}. Presets: {presets}."
        entries.append(fill(entry, 100, initial_indent="    ", subsequent_indent="        "))
    function.__doc__ = "\n".join([cleandoc(function.__doc__ or ""), "", "Settings:", *entries])
