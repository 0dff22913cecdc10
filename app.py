"""Hermit's first page, Explore. The others are in `pages/`."""

from hermit_core.ui.explore.page import explore
from hermit_core.ui.frame import page
from hermit_core.ui.plot import preload_plotly

with page("Explore"):
    preload_plotly()
    explore()
