"""Each sense's name, size, key words and examples."""

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.senses.describe import Description
from hermit_core.ui.explore.scene import Scene
from hermit_core.ui.following import set_view_sense, viewed_sense
from hermit_core.ui.picker import picker
from hermit_core.ui.selection import select
from hermit_core.ui.state import set_view
from hermit_core.ui.text import html_text, marked

_EXAMPLE_WORDS = 9
_FEW_SENSES = 3


def sense_cards(scene: Scene, shown: Array) -> None:
    sizes = np.bincount(scene.senses.labels[shown] + 1, minlength=scene.senses.count + 1).tolist()
    cards = [_card(scene, sense, sizes[sense.sense + 1], max(sum(sizes), 1)) for sense in scene.senses.descriptions]
    if sizes[0]:
        cards.append(f'<div class="card" data-pick="-1"><header><b>Noise</b><small>{sizes[0]:,}</small></header></div>')

    def pick(values: list[str]) -> None:
        select(scene.run, None)
        if values:
            set_view_sense("sense", int(values[0]))
            set_view("panel", None)

    chosen = viewed_sense("sense", scene.senses.count)
    html, picked = f'<div class="cards">{"".join(cards)}</div>', [] if chosen is None else [chosen]
    picker(html, "senses", picked, pick, subject=scene.editor.version)


def _card(scene: Scene, sense: Description, size: int, total: int) -> str:
    number = sense.sense
    rows = sense.examples[: 3 if scene.senses.count <= _FEW_SENSES else 2]
    excerpts = scene.senses.contexts.excerpts(np.array(rows, np.int64), _EXAMPLE_WORDS)
    examples = "".join(
        f"<li>{marked('★ ' + left if row in sense.starred else left, target, right)}</li>"
        for row, (left, target, right) in zip(rows, excerpts, strict=True)
    )
    note = f'<p class="note" dir="auto">{html_text(sense.note)}</p>' if sense.note else ""
    key_words = " · ".join(f"<bdi>{html_text(word)}</bdi>" for word in sense.key_words)
    return (
        f'<div class="card" data-pick="{number}" style="--colour:{scene.colours[number]};--share:{size / total:.1%}">'
        f"<header><i>{number + 1}</i><b><bdi>{html_text(sense.name)}</bdi></b>"
        f"<small>{size:,} · {size / total:.0%}</small></header>{note}<p>{key_words}</p><ul>{examples}</ul></div>"
    )
