"""The methods. Each is a module here that defines `METHOD`, and a preset in `params` that names it."""

from importlib import import_module

from hermit_core.senses.method import Method
from hermit_core.senses.params import Params


def method_of(params: Params) -> Method:
    method: Method = import_module(f"{__name__}.{params.method}").METHOD
    return method
