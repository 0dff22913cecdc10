"""Which preset really runs: the one asked for, unless it cannot read the language or fetch its model."""

from hermit_core.base.errors import UnavailableError
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.text.language import languages
from hermit_core.senses.methods import FALLBACK_PRESET
from hermit_core.senses.params import Params


def runnable(params: Params, language: str, is_named: bool, progress: Progress = silent) -> tuple[Params, list[str]]:
    """The settings to run with, and a note for the user if they are not the given ones.

    Args:
        params: The settings that were asked for.
        language: The corpus's, as a code.
        is_named: Whether the user named the preset. Then a model that cannot be fetched is an error.
        progress: Told of a download.
    """
    method = params.method
    if method.knows and not method.knows(language):
        cause = f"The {params.preset} preset does not know this language ({languages().get(language, language)})."
        return _stand_in(params, cause)
    try:
        if method.fetch:
            method.fetch(language, progress)
    except UnavailableError as error:
        if is_named:
            raise
        return _stand_in(params, str(error))
    return params, []


def _stand_in(params: Params, cause: str) -> tuple[Params, list[str]]:
    note = f"{cause} These senses are those of the {FALLBACK_PRESET} preset."
    return Params.of_those_that_apply(FALLBACK_PRESET, params.changes), [note]
