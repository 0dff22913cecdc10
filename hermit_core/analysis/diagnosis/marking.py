"""One word's placement, marked against its gold."""

from functools import cached_property

import numpy as np

from hermit_core.analysis.diagnosis.confusion import Confusion
from hermit_core.analysis.diagnosis.placement import Placement, key_words_of, numbered
from hermit_core.base.columns import Array, strings
from hermit_core.corpus.key import Answer, Key
from hermit_core.output import export
from hermit_core.scoring.evaluation import evaluate
from hermit_core.senses.vectors.members import Members, blocks


class Marking:
    """The table counts what the official scores count.

    So it takes each answer's heaviest label, has one more sense for all that was not answered, and after the contexts
    come any gold instances that the corpus lacks.
    """

    def __init__(self, placement: Placement, gold: Key, graded: bool) -> None:
        word, ids = placement.contexts.word, placement.contexts.ids.tolist()
        answers = gold.answers[word]
        absent, source = sorted(answers.keys() - ids), placement.source
        key = source if isinstance(source, Key) else export.key([source])
        self.placement, self.absent = placement, len(absent)
        self.evaluation = evaluate(key, gold.only([word]), None, graded)
        self._answers = [answers.get(instance, {}) for instance in ids]
        self.gold_names, truth = numbered(answers, ids + absent)
        labels = np.append(placement.labels, numbered(key.answers.get(word, {}), absent)[1])
        self.confusion = Confusion(truth, np.where(labels < 0, len(placement.names), labels))

    @cached_property
    def gold_texts(self) -> Array:
        """Each context's gold labels, the heaviest first."""
        return strings(map(_answer_text, self._answers))

    @cached_property
    def gold_key_words(self) -> list[str]:
        return key_words_of(self.placement.fit, self.confusion.gold[: len(self._answers)])

    @cached_property
    def misplaced(self) -> Array:
        """Whether each context lies in a sense that is mostly of a gold sense which it does not have, even in part."""
        main = self.confusion.main_gold[self.confusion.senses].tolist()
        rows = zip(self._answers, main, self.placement.labels.tolist(), strict=False)
        return np.array([bool(gold) and label >= 0 and self.gold_names[most] not in gold for gold, most, label in rows])

    @cached_property
    def disagreements(self) -> Array:
        """The misplaced contexts, the surest first.

        The sureness is how much nearer a context lies to the other contexts of its sense's main gold sense than to
        those of its own gold sense.
        """
        confusion, count = self.confusion, len(self.gold_names)
        members = Members(self.placement.fit.vectors, confusion.gold[: len(self._answers)], count)
        misplaced, sureness = np.flatnonzero(self.misplaced), np.zeros(len(self._answers))
        for rows in blocks(misplaced, count):
            similarity, each = members.similarity(rows), np.arange(len(rows))
            main = confusion.main_gold[confusion.senses[rows]]
            sureness[rows] = similarity[each, main] - similarity[each, confusion.gold[rows]]
        return misplaced[np.argsort(-sureness[misplaced].round(9), kind="stable")]

    def home_of(self, row: int) -> int | None:
        """Where a misplaced context belongs: the sense most like it among those that hold its gold sense best."""
        if not self.misplaced[row]:
            return None
        placement, cells, gold = self.placement, self.confusion.cells, self.confusion.gold[row]
        others = (cells.sense != placement.labels[row]) & (cells.sense < len(placement.names))
        holders = cells.sense[(cells.gold == gold) & others]
        if len(homes := holders[self.confusion.main_gold[holders] == gold]):
            return int(homes[placement.similarity(np.array([row]))[0, homes].argmax()])
        return int(holders[0]) if len(holders) else None


def _answer_text(answer: Answer) -> str:
    if len(answer) == 1:
        return next(iter(answer))
    return ", ".join(f"{label} ({answer[label]:g})" for label in sorted(answer, key=lambda label: -answer[label]))
