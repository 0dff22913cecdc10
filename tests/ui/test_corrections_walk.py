"""Random corrections, previews and double clicks change only what was chosen, and lose nothing without a word."""

import random

import numpy as np
import pytest

MOVES = 30


def names_of(inventory):
    return np.array([*inventory.names, "noise"])[inventory.labels]


class Walk:
    """Each move gives the rows that it may relabel, and what it was asked to take away."""

    def __init__(self, visitor, seed):
        self.visitor, self.chance, self.typed = visitor, random.Random(seed), 0
        self.warning = ""
        visitor.open("senses").fill("Name", "first").press("Save")

    def new_text(self):
        self.typed += 1
        return f"text {self.typed}."

    def choose_sense(self):
        titles = self.visitor.open("senses").widget("Sense").options
        sense = self.chance.randrange(len(titles))
        self.visitor.set("Sense", titles[sense])
        return sense, titles

    def press(self, label):
        """One time in three, a second click arrives for the button as it was."""
        button = self.visitor.widget(label).id
        self.visitor.press(label)
        if self.chance.random() < 1 / 3:
            once, said = self.visitor.inventory, self.visitor.text
            self.visitor.run((button, "trigger_value", True))
            assert names_of(self.visitor.inventory).tolist() == names_of(once).tolist()
            self.warning += said

    def describe(self, before):
        sense, _ = self.choose_sense()
        name, note = self.new_text(), self.new_text()
        self.visitor.fill("Name", name).fill("Note", f"{before.senses[sense].note} {note}")
        self.press("Save")
        assert self.visitor.inventory.names[sense] == name and note in self.visitor.inventory.senses[sense].note
        return before.labels == sense, {before.names[sense]}

    def merge(self, before):
        sense, titles = self.choose_sense()
        if len(titles) == 1:
            return self.split(before)
        other, name = self.chance.choice([at for at in range(len(titles)) if at != sense]), self.new_text()
        self.visitor.fill("Name", name).fill("Merge it with", [titles[other]])
        self.press("Merge")
        merged = np.isin(before.labels, (sense, other))
        assert set(names_of(self.visitor.inventory)[merged]) == {name}
        assert self.visitor.shown("Sense").endswith(name)
        return merged, {before.names[sense]}

    def split(self, before):
        sense, _ = self.choose_sense()
        self.press("Split in two")
        assert len(self.visitor.inventory.senses) <= len(before.senses) + 1
        return before.labels == sense, set()

    def move(self, before):
        self.visitor.pick("senses", self.chance.randrange(len(before.senses)))
        rows = self.chance.sample(lines := self.visitor.lines(), min(len(lines), 3))
        self.visitor.pick("lines", *rows).set("Order", self.chance.choice(["text", "sure", "doubtful"]))
        self.visitor.open("contexts").fill("Note", self.new_text())
        if (button := self.chance.choice(["Create", "Confirm", "Noise"])) == "Create":
            self.visitor.fill("Or to a new sense", self.new_text())
        self.press(button)
        assert self.visitor.inventory.fixed[rows].all() and set(rows) <= self.visitor.inventory.notes.keys()
        return np.isin(np.arange(len(before.labels)), rows), set()

    def learn(self, before):
        self.visitor.open(None).press("Learn")
        return ~before.fixed, set()

    def preview(self, before):
        label, values = self.chance.choice([("Most senses", range(1, 10)), ("Window", range(1, 9))])
        self.visitor.open(None).set(label, self.chance.choice(values))
        assert self.visitor.inventory.labels.tolist() == before.labels.tolist()
        if "Preview" not in self.visitor.text:
            return np.zeros_like(before.fixed), set()
        if self.chance.random() < 0.3:
            self.visitor.press("Discard")
            return np.zeros_like(before.fixed), set()
        shown, self.warning = self.visitor.cards, self.visitor.text
        self.press("Adopt")
        assert self.visitor.cards == shown
        return ~before.fixed & ~before.in_shaped_sense, set()

    def undo_and_redo(self, before):
        self.visitor.open(None).press("Undo").open("senses").press("Save").press("Redo")
        return np.zeros_like(before.fixed), set()


@pytest.mark.parametrize("seed", [0, 1])
def test_a_walk_over_the_corrections(four, seed):
    walk = Walk(four, seed)
    moves = [walk.describe, walk.merge, walk.split, walk.move, walk.learn, walk.preview, walk.preview]
    for _ in range(MOVES):
        before, walk.warning = four.inventory, ""
        move = walk.chance.choice([*moves, walk.undo_and_redo])
        chosen, given_up = move(before)
        after, said = four.inventory, walk.warning + four.text

        # Whatever was not chosen stays together, apart from the rest, and under any name that the user gave it.
        pairs = set(zip(before.labels[~chosen].tolist(), after.labels[~chosen].tolist(), strict=True))
        assert len(pairs) == len(dict(pairs)) == len({new for _, new in pairs}), move
        assert all(after.names[new] == before.names[old] for old, new in pairs if old >= 0 and before.senses[old].named)
        assert after.fixed[before.fixed].all() and before.notes.keys() <= after.notes.keys()
        for sense in before.senses:
            is_named = not sense.named or sense.name in (*after.names, *given_up)
            has_note = any(sense.note in other.note for other in after.senses)
            assert (is_named and has_note) or f"“{sense.name}”" in said, move
        assert [size for _, size in four.cards] == after.sizes.tolist()
