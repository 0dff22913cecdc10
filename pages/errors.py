"""Errors: where does it go wrong, and why?"""

from hermit_core.ui.errors.page import errors
from hermit_core.ui.frame import page

with page("Errors"):
    errors()
