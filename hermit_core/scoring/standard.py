"""The gold standard for some words' contexts, prepared once so that any number of runs can be scored against it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.key import Key, Splits
from hermit_core.scoring.metrics.baselines import BASELINES
from hermit_core.scoring.metrics.gold import WordGold
from hermit_core.scoring.metrics.labelling import UNANSWERED
from hermit_core.scoring.metrics.scores import Scores, average
from hermit_core.scoring.metrics.supervised import split_rows
from hermit_core.senses.gold import gold_key


class GoldStandard:
    """It scores labels as `evaluation.score` would score their key."""

    def __init__(self, words: Sequence[Contexts], key: Key, graded: bool, splits: Splits | None) -> None:
        self.key, self.graded, self.splits = key, graded, splits
        self._ids = {contexts.word: contexts.ids for contexts in words}

    @staticmethod
    def of(words: Sequence[Contexts], given: Key | None = None, splits: Splits | None = None) -> "GoldStandard | None":
        """The standard for these words, or None if no context has a gold label.

        Args:
            words: Each word's contexts.
            given: The study's key, which may cover more words. Without one, the contexts' own labels are the gold.
            splits: Those for supervised recall.
        """
        if not (own := gold_key(words)):
            return None
        key = given.only(contexts.word for contexts in words) if given else None
        return GoldStandard(words, key or own, (given or own).graded, splits)

    @cached_property
    def baselines(self) -> dict[str, Scores]:
        words = [gold.baselines for gold in self._words.values()]
        return {name: average([word[name] for word in words]) for name in BASELINES}

    def score(self, word: str, labellings: Array) -> list[Scores] | None:
        """The scores of each row of labels for a word's contexts, if that word has gold labels."""
        if word not in self._words:
            return None
        gold = self._words[word]
        rows = np.full((len(labellings), len(gold)), UNANSWERED)
        rows[:, : labellings.shape[1]] = labellings
        return gold.score_many(rows)

    @cached_property
    def _words(self) -> dict[str, WordGold]:
        """Gold instances that the corpus lacks come after its contexts, and stay unanswered."""
        golds = {}
        for word, answers in self.key.answers.items():
            ids = self._ids[word].tolist()
            ids += sorted(answers.keys() - ids)
            labelled = {name: row for row, name in enumerate(ids) if name in answers}
            splits = split_rows(word, labelled, self.splits or {})
            golds[word] = WordGold([answers.get(name) for name in ids], self.graded, splits)
        return golds
