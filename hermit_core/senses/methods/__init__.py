"""The methods. A new one is a module here that defines `METHOD`, and one `register` line below.

Every command imports all of them, so each leaves its heavy imports until it is used.
"""

from hermit_core.senses.method import Method
from hermit_core.senses.methods import cbc, contextual, hermit, semantic, weighted
from hermit_core.senses.params import SHARED_SETTINGS, Params, Setting

SETTINGS: dict[str, Setting] = {setting.name: setting for setting in SHARED_SETTINGS}
PRESETS: dict[str, Params] = {}
PRESET_HELP: dict[str, str] = {}
METHOD_OF_PRESET: dict[str, Method] = {}


def register(method: Method) -> None:
    """Offer a method's presets and settings in every command, page and function."""
    for setting in method.settings:
        if SETTINGS.setdefault(setting.name, setting) is not setting:
            raise ValueError(f"The setting {setting.name} is declared twice. Import the first, or use another name.")
    defaults = {setting.name: setting.default for setting in (*SHARED_SETTINGS, *method.settings)}
    for preset in method.presets:
        PRESETS[preset.name] = Params(preset.name, {**defaults, **preset.values})
        PRESET_HELP[preset.name] = preset.help
        METHOD_OF_PRESET[preset.name] = method


register(semantic.METHOD)
register(weighted.METHOD)
register(contextual.METHOD)
register(hermit.METHOD)
register(cbc.METHOD)

DEFAULT_PRESET = semantic.PRESET.name
FALLBACK_PRESET = weighted.PRESET.name
"""The one that stands in where another cannot run. It needs nothing, and reads any language."""
REFERENCE_PRESET = hermit.PRESET.name
"""The one that a run is first compared with."""
