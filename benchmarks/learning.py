"""What "Learn" is worth, with a simulated user who knows SemEval-2010's gold: python -m benchmarks.learning [FOLDER]"""

import sys
from pathlib import Path

import numpy as np

from hermit_core import induce
from hermit_core.base.columns import Array
from hermit_core.corpus.key import heaviest
from hermit_core.inventory import corrections
from hermit_core.inventory.inventory import Inventory, Sense
from hermit_core.inventory.learning import learn, least_certain
from hermit_core.inventory.overlay import Overlay
from hermit_core.senses.senses import Senses

ROUNDS, A_ROUND, FEWEST = 3, 10, 60


def right(overlay: Overlay, gold: Array) -> Array:
    return np.asarray(np.array(overlay.inventory.names)[overlay.labels] == gold)


def session(senses: Senses, learning: bool) -> list[tuple[float, float]]:
    """The accuracy after each round, on all the contexts and on those not checked."""
    gold = np.array([answer if isinstance(answer, str) else heaviest(answer) for answer in senses.contexts.gold])
    names, numbers = np.unique(gold, return_inverse=True)
    frozen = Inventory.freeze(senses, list(map(str, range(senses.count))))
    commonest = np.array([np.bincount(numbers[senses.labels == sense]).argmax() for sense in range(senses.count)])

    def over(inventory: Inventory) -> Overlay:
        return Overlay.of(inventory, senses.contexts, senses.vectors)

    overlay = over(frozen.relabelled(commonest[senses.labels], [Sense(str(name), True) for name in names]))
    order, found = np.random.default_rng(0).permutation(len(gold)), [(right(overlay, gold).mean(),) * 2]
    for done in range(ROUNDS):
        inventory = overlay.inventory
        for row in least_certain(overlay, A_ROUND) if learning and done else order[~overlay.fixed[order]][:A_ROUND]:
            sense = inventory.names.index(gold[row]) if gold[row] in inventory.names else str(gold[row])
            inventory = corrections.move(inventory, np.array([row]), sense)
        overlay = over(learn(over(inventory)) if learning else inventory)
        found.append((right(overlay, gold).mean(), right(overlay, gold)[~overlay.fixed].mean()))
    return found


def main(folder: Path) -> None:
    run = induce(folder / "test_data", preset="weighted", gold=folder / "gold.key")
    words = [senses for senses in run.values() if len(senses.contexts) >= FEWEST]
    print(f"{len(words)} words with {FEWEST} contexts or more. Accuracy on all contexts (on those not checked).\n")
    print("| Contexts checked |", " | ".join(str(done * A_ROUND) for done in range(ROUNDS + 1)), "|")
    print("| --- " * (ROUNDS + 2) + "|")
    for title, learning in (("At random, without Learn", False), ("With Learn, least certain next", True)):
        means = 100 * np.mean([session(senses, learning) for senses in words], axis=0)
        print(f"| {title} |", " | ".join(f"{whole:.1f} ({rest:.1f})" for whole, rest in means), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "../shared/data/semeval-2010"))
