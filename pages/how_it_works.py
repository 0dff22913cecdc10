"""How it works: what does the algorithm do, step by step?"""

from hermit_core.ui.frame import page
from hermit_core.ui.lesson.page import how_it_works

with page("How it works"):
    how_it_works()
