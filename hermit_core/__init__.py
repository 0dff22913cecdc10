"""Hermit finds the senses of a word in a corpus.

from hermit_core import induce, read_corpus, score

senses = induce(read_corpus("bank.csv"), "bank")
print(senses.summary(), score(senses))
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hermit_core.api.estimator import SenseInducer
    from hermit_core.api.library import induce
    from hermit_core.api.thesaurus import find_committees
    from hermit_core.base.errors import HermitError
    from hermit_core.corpus.readers import read_corpus
    from hermit_core.inventory.model import Model, load_model
    from hermit_core.scoring.evaluation import score

__all__ = ["HermitError", "Model", "SenseInducer", "find_committees", "induce", "load_model", "read_corpus", "score"]

# Imported on first use, so that a command loads only what it needs.
_MODULES = {
    "HermitError": "base.errors",
    "Model": "inventory.model",
    "SenseInducer": "api.estimator",
    "induce": "api.library",
    "load_model": "inventory.model",
    "read_corpus": "corpus.readers",
    "score": "scoring.evaluation",
    "find_committees": "api.thesaurus",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
