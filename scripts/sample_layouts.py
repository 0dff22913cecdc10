"""Write sample_data/layouts.npz. Run it after changing the samples, or the vectors of these presets."""

from hermit_core import induce
from hermit_core.folders import app_folder
from hermit_core.params import DEFAULT_PRESET
from hermit_core.projection.stored import store_layouts

if __name__ == "__main__":
    runs = [induce(app_folder() / "sample_data" / "words", preset=preset) for preset in (DEFAULT_PRESET, "hermit")]
    store_layouts(senses.fit.vectors for run in runs for senses in run.values())
