"""Write sample_data/layouts.npz. Run it after changing the samples, or how their vectors are made."""

from hermit_core import find_committees, induce
from hermit_core.base.folders import app_folder
from hermit_core.output.projection.stored import store_layouts
from hermit_core.senses.methods import DEFAULT_PRESET, FALLBACK_PRESET, REFERENCE_PRESET
from hermit_core.senses.vectors.matrix import Vectors

if __name__ == "__main__":
    presets = DEFAULT_PRESET, FALLBACK_PRESET, REFERENCE_PRESET
    runs = [induce(app_folder() / "sample_data" / "words", preset=preset) for preset in presets]
    thesaurus = find_committees()
    maps = [grouping.space.vectors[: grouping.eligible] for grouping in map(thesaurus.grouping, thesaurus.word_classes)]
    store_layouts([*(senses.vectors for run in runs for senses in run.values()), *map(Vectors.of_sparse, maps)])
