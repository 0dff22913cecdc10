"""Scoring a system's key, a table or an induction run against gold senses."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from hermit_core.base.errors import HermitError
from hermit_core.base.markup import html_table
from hermit_core.base.sizes import Sized
from hermit_core.corpus.key import TEST_SHARES, Answer, Coverage, Key, Splits
from hermit_core.corpus.readers.key import read_key, read_splits
from hermit_core.scoring.metrics.baselines import BASELINES
from hermit_core.scoring.metrics.gold import WordGold
from hermit_core.scoring.metrics.scores import (
    SUPERVISED_SCORES,
    Scores,
    average,
    group_title,
    headline,
    score_table,
    word_groups,
)
from hermit_core.scoring.metrics.supervised import DRAWN_SPLITS, SplitRows, draw_rows, split_rows
from hermit_core.senses.params import SEED

if TYPE_CHECKING:
    import pandas as pd

# SemEval-2013's scorer gives the plain names to fuzzy B-cubed's two halves.
_GRADED_JSON_NAMES = {
    "precision": "paired_precision",
    "recall": "paired_recall",
    "fuzzy_precision": "precision",
    "fuzzy_recall": "recall",
}


@runtime_checkable
class KeyedResult(Protocol):
    """What `induce` returns."""

    def to_key(self) -> Key: ...

    def gold_key(self) -> Key | None: ...


@dataclass(frozen=True, repr=False)
class Evaluation(Sized):
    """A system's scores on each gold word, with their averages, the baselines and the key's coverage."""

    words: Mapping[str, Scores]
    coverage: Coverage
    graded: bool
    splits_drawn: bool
    _gold: Key = field(compare=False)
    _splits: Mapping[str, Mapping[str, list[SplitRows]]] = field(compare=False)

    @property
    def all(self) -> Scores:
        return self.groups["all"]

    @cached_property
    def groups(self) -> dict[str, Scores]:
        """The averages over `all` the words, and over each part of speech (`n`, `v`, …) that they have."""
        return _group_averages(self.words)

    @cached_property
    def baselines(self) -> dict[str, dict[str, Scores]]:
        """Each baseline's `groups`, on the same words and splits."""
        of_word = {
            word: WordGold(list(answers.values()), self.graded, self._splits[word]).baselines
            for word, answers in self._gold.answers.items()
        }
        return {name: _group_averages({word: of_word[word][name] for word in of_word}) for name in BASELINES}

    @property
    def headline(self) -> tuple[str, ...]:
        """The scores to show first."""
        if self.graded and self.splits_drawn:
            return headline(self.graded)
        return headline(self.graded) + SUPERVISED_SCORES

    def baseline_rows(self, group: str) -> dict[str, Scores]:
        """The baselines on one of `groups`, under titles that set them apart from systems."""
        return {f"{name} (baseline)": groups[group] for name, groups in self.baselines.items()}

    def summary(self) -> list[tuple[str, Scores]]:
        """The titled rows of a report: each group of words, then the baselines on all of them."""
        rows = [(group_title(group), scores) for group, scores in self.groups.items()]
        return [*rows, *self.baseline_rows("all").items()]

    def notes(self) -> list[str]:
        """What a reader must know to trust the figures."""
        notes = [f"{self.coverage.answered:,} of {self.coverage.instances:,} gold instances are answered."]
        notes += self.coverage.notes()
        if self.graded:
            notes.append("The gold is graded. Scores other than the fuzzy ones take each instance's heaviest label.")
        elif self.splits_drawn:
            notes.append(f"SR, supervised recall, is on {DRAWN_SPLITS} drawn splits, so it is unofficial.")
        return notes

    def to_frame(self) -> pd.DataFrame:
        """A row for each word, with scores as fractions."""
        import pandas as pd

        rows = [{"word": word, **scores.to_dict()} for word, scores in self.words.items()]
        return pd.DataFrame(rows).drop(columns="words")

    def to_dict(self) -> dict[str, Any]:
        """The groups and `words`, under the official scorers' names."""
        names = _GRADED_JSON_NAMES if self.graded else {}

        def entries(scored: Mapping[str, Scores]) -> dict[str, dict[str, float]]:
            return {
                title: {names.get(name, name): value for name, value in scores.to_dict().items()}
                for title, scores in scored.items()
            }

        return {**entries(self.groups), "words": entries(self.words)}

    def __repr__(self) -> str:
        scores = ", ".join(f"{name}={getattr(self.all, name):.3f}" for name in self.headline[:5])
        return f"Evaluation(words={len(self.words)}, {scores})"

    def _repr_html_(self) -> str:
        header, *rows = score_table("", self.summary(), ("words", *self.headline))
        return f"{html_table(rows, header)}<p>{escape(' '.join(self.notes()))}</p>"


def score(
    system: str | Path | Key | pd.DataFrame | KeyedResult,
    gold: str | Path | Key | pd.DataFrame | None = None,
    splits: str | Path | Splits | None = None,
    seed: int = 0,
) -> Evaluation:
    """Score `system` against `gold` by the official SemEval rules.

    Args:
        system: A result of `induce`, a key or its path, or a DataFrame with `word`, `id` and `sense`. A result of
            `induce` is scored on the words that it covers, and anything else on every gold word.
        gold: The same kinds of thing; a DataFrame's `gold` column is read if it has one. None takes the gold labels
            that `system` carries.
        splits: The folder of official splits for supervised recall. Without one they are drawn.
        seed: Fixes the drawn splits.
    """
    answers = _as_key(system, "sense")
    truth = _own_gold(system) if gold is None else _as_key(gold, "gold")
    require_overlap(answers, truth)
    given = read_splits(splits) if isinstance(splits, str | Path) else splits
    seed = SEED.check(seed)
    return evaluate(
        answers, truth.only(answers.words) if isinstance(system, KeyedResult) else truth, given, truth.graded, seed
    )


def evaluate(system: Key, gold: Key, splits: Splits | None, graded: bool, seed: int = 0) -> Evaluation:
    """Score every word of `gold`, which may be part of a larger key that says whether it is `graded`."""
    rows = {word: _word_splits(word, list(ids), splits, seed) for word, ids in gold.answers.items()}
    if splits and not any(len(test) for word in rows.values() for ratio in word.values() for _, test in ratio):
        raise HermitError("The splits test none of the gold's instances. Are they from another data set?")
    words = {
        word: _score_word(system.answers.get(word, {}), gold.answers[word], graded, rows[word])
        for word in sorted(gold.answers)
    }
    return Evaluation(words, Coverage.of(system, gold), graded, splits is None, gold, rows)


def _score_word(
    system: Mapping[str, Answer], gold: Mapping[str, Answer], graded: bool, splits: Mapping[str, list[SplitRows]]
) -> Scores:
    # The fuzzy scores count the instances of both sides, and the others pass over those without gold.
    ids = list({**gold, **system})
    truth = WordGold([gold.get(instance) for instance in ids], graded, splits)
    return truth.score_answers([system.get(instance, {}) for instance in ids])


def _word_splits(word: str, ids: list[str], splits: Splits | None, seed: int) -> dict[str, list[SplitRows]]:
    if splits is None:
        return {ratio: draw_rows(word, ids, share, seed) for ratio, share in TEST_SHARES.items()}
    return split_rows(word, {instance: row for row, instance in enumerate(ids)}, splits)


def _group_averages(words: Mapping[str, Scores]) -> dict[str, Scores]:
    return {group: average([words[word] for word in members]) for group, members in word_groups(words).items()}


def _as_key(source: str | Path | Key | pd.DataFrame | KeyedResult, column: str) -> Key:
    if isinstance(source, Key):
        return source
    if isinstance(source, str | Path):
        return read_key(source)
    if isinstance(source, KeyedResult):
        return source.to_key()
    if not hasattr(source, "columns"):
        raise HermitError(f"Cannot score a {type(source).__name__}: give a path, a Key, a DataFrame or a run.")
    columns = ["word", "id", column if column in source.columns else "sense"]
    if lacking := [name for name in columns if name not in source.columns]:
        raise HermitError(f"A table to score needs the columns word, id and sense. It lacks {', '.join(lacking)}.")
    # convert_dtypes, because a column of whole numbers with a gap holds floats: id 7.0 is id 7.
    cells = source[columns].dropna().convert_dtypes().astype(str)
    return Key.from_rows(cells.itertuples(index=False, name=None))


def _own_gold(system: str | Path | Key | pd.DataFrame | KeyedResult) -> Key:
    if isinstance(system, KeyedResult):
        gold = system.gold_key()
    else:
        gold = _as_key(system, "gold") if "gold" in getattr(system, "columns", ()) else None
    if not gold:
        raise HermitError("There are no gold labels to score against. Give a gold key, or a table with a gold column.")
    return gold


def require_overlap(system: Key, gold: Key) -> None:
    """Refuse keys that are not about the same instances."""
    if any(not ids.keys().isdisjoint(system.answers.get(word, ())) for word, ids in gold.answers.items()):
        return

    def first(key: Key) -> str:
        return next((repr(f"{word} {id_}"[:60]) for word, ids in key.answers.items() for id_ in ids), "nothing")

    raise HermitError(
        "The system and the gold share no instance: words and ids must be spelt alike in both. "
        f"The system starts with {first(system)}, and the gold with {first(gold)}."
    )
