"""The time of each correction, from the change to its senses described and saved, and of models and reports."""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.drawn_text import write_table
from hermit_core import induce, load_model
from hermit_core.corpus.readers import open_corpus
from hermit_core.inventory import corrections
from hermit_core.inventory.adoption import adopt
from hermit_core.inventory.inventory import Inventory
from hermit_core.inventory.learning import learn, split
from hermit_core.inventory.model import Model
from hermit_core.inventory.overlay import Overlay
from hermit_core.inventory.streams import STREAMED
from hermit_core.inventory.workspace.corpora import CorpusFile
from hermit_core.inventory.workspace.exchange import export_workspace, import_workspace
from hermit_core.inventory.workspace.store import Store
from hermit_core.output.projection.layout import pca_layout, plotted_rows
from hermit_core.output.report import Chapter, report_html

SIZES = (1000, 10_000, 100_000)


def steps(folder: Path, size: int) -> Iterator[tuple[str, Callable[[], object]]]:
    table, space = write_table(folder / "bank.csv", size), Store(folder).workspace()
    (senses,) = induce(table, preset="weighted").values()
    names, rows, inventories = list(map(str, range(senses.count))), np.arange(5), space.inventories

    def show(inventory: Inventory) -> Overlay:
        overlay = Overlay.of(inventory, senses.contexts, senses.vectors)
        _ = overlay.senses
        return overlay

    def begin() -> Overlay:
        frozen = Inventory.freeze(senses, names)
        inventories.create("drawn", "bank", frozen, "moved", moved := corrections.move(frozen, rows, "new"))
        return show(moved)

    def saved(change: Callable[[], Inventory]) -> Callable[[], Overlay]:
        return lambda: show(inventories.save(inventories.all()[0], "step", change()).read(overlay.inventory.draft))

    yield "Store the upload", lambda: space.corpora.add("drawn", [CorpusFile(table.name, table.read_bytes())], {})
    yield "First correction", begin
    overlay = show(inventories.all()[0].read())
    yield "Move five contexts", saved(lambda: corrections.move(overlay.inventory, rows + 5, 0))
    yield "Merge", saved(lambda: corrections.merge(overlay.inventory, [0, 1]))
    yield "Split", saved(lambda: split(overlay, 0))
    yield "Learn", saved(lambda: learn(overlay))
    yield (
        "Preview, beyond the slider's own time",
        lambda: show(adopt(overlay.inventory, Inventory.freeze(senses, names))),
    )
    yield "Export and open the workspace", lambda: import_workspace(space, "copy", export_workspace(space))
    points = pca_layout(overlay.vectors[plotted := plotted_rows(size)])
    yield "Report", lambda: report_html([Chapter(overlay.senses, plotted, points, "PCA", None, ())])
    yield "Save the model", lambda: Model((overlay.tagger(),)).save(folder / "model")
    yield (
        "Label the file, to CSV",
        lambda: sum(map(len, STREAMED[".csv"](load_model(folder / "model").stream(open_corpus(table)), False))),
    )


def measure(size: int) -> dict[str, float]:
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        for title, step in steps(Path(folder), size):
            start = time.perf_counter()
            step()
            seconds[title] = time.perf_counter() - start
    return seconds


def main() -> None:
    _, *columns = map(measure, (SIZES[0], *SIZES))
    print("| Seconds, with contexts: |", " | ".join(f"{size:,}" for size in SIZES), "|")
    print("| --- " * (len(SIZES) + 1) + "|")
    for title in columns[0]:
        print(f"| {title} |", " | ".join(f"{column[title]:.2f}" for column in columns), "|")


if __name__ == "__main__":
    main()
