"""Compare: which settings or system is better, and by how much?"""

from hermit_core.ui.compare.grid import figure_1, heatmaps, trade_off
from hermit_core.ui.compare.ranking import ranking
from hermit_core.ui.compare.spread import spread
from hermit_core.ui.compare.two_runs import two_runs
from hermit_core.ui.compare.views import open_view
from hermit_core.ui.frame import page
from hermit_core.ui.sidebar import sidebar

VIEWS = {
    "Settings": heatmaps,
    "Trade-off": trade_off,
    "Figure 1": figure_1,
    "Table": ranking,
    "Two runs": two_runs,
    "Stability": spread,
}

with page("Compare"):
    open_view(sidebar(), VIEWS)
