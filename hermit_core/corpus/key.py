"""Keys: the senses given to each instance of each word, and their SemEval text form."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote, unquote

Answer = Mapping[str, float]
"""An instance's sense labels with their weights, in the order in which they were given."""

NOT_SENSES = ("P", "U")
"""Senseval's answers for a proper name and for a use that no sense fits."""

# Only these codes are undone on reading, so that WordNet's keys (add%2:32:01::) pass untouched.
_SPACES = "\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"
_RESERVED = _SPACES + "".join(map(chr, range(0x2000, 0x200B))) + "/%!#\0"
_CODES = "|".join(quote(character, safe="")[1:] for character in _RESERVED)
_ESCAPED = re.compile(f"%(?:{_CODES})")
_UNSAFE_NAME = re.compile(rf"[\s\0]|%(?={_CODES})|^!(?=!)|^#$")
_UNSAFE_LABEL = re.compile(f"{_UNSAFE_NAME.pattern}|/")


@dataclass(frozen=True)
class Key:
    """A gold standard or a system's output: word → instance id → answer."""

    answers: Mapping[str, Mapping[str, Answer]]
    repeated: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """The (word, id) of each answer that was dropped because the instance already had one."""

    @classmethod
    def from_rows(cls, rows: Iterable[tuple[str, str, str | Answer]]) -> Key:
        """Collect (word, id, label or answer) rows. An empty answer is none, and an instance's first answer stands."""
        answers: dict[str, dict[str, Answer]] = {}
        plain: dict[str, Answer] = {}
        repeated = []
        for word, instance, answer in rows:
            if not answer:
                continue
            instances = answers.setdefault(word, {})
            if instance in instances:
                repeated.append((word, instance))
            else:
                instances[instance] = plain.setdefault(answer, {answer: 1.0}) if isinstance(answer, str) else answer
        return cls(answers, tuple(repeated))

    def __len__(self) -> int:
        return sum(map(len, self.answers.values()))

    def __repr__(self) -> str:
        return f"Key({len(self.answers):,} words, {len(self):,} instances)"

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(self.answers)

    @cached_property
    def graded(self) -> bool:
        """Whether any label has a weight other than 1."""
        return any(is_graded(answer) for instances in self.answers.values() for answer in instances.values())

    def only(self, words: Iterable[str]) -> Key:
        """The key cut down to these words."""
        kept = set(words)
        return Key(
            {word: instances for word, instances in self.answers.items() if word in kept},
            tuple(pair for pair in self.repeated if pair[0] in kept),
        )

    def to_text(self) -> str:
        """One `word id label[/weight] ...` line an instance, with spaces and a label's slashes percent-encoded."""
        lines = []
        for word, instances in self.answers.items():
            head = _escape(word, _UNSAFE_NAME)
            for instance, answer in instances.items():
                lines.append(f"{head} {_escape(instance, _UNSAFE_NAME)} {_answer_text(answer)}\n")
        return "".join(lines)


@dataclass(frozen=True)
class Split:
    """Each word's instance ids, divided into those that map clusters to gold senses and those that test the map."""

    mapping: Mapping[str, Sequence[str]]
    test: Mapping[str, Sequence[str]]


Splits = Mapping[str, Sequence[Split]]
"""The splits of each ratio in `TEST_SHARES`."""

TEST_SHARES = {"80_20": 0.2, "60_40": 0.4}


@dataclass(frozen=True)
class Coverage:
    """How a system's key lines up with the gold. Instances are (word, id) pairs."""

    instances: int
    words: int
    missing: tuple[tuple[str, str], ...]
    missing_words: tuple[str, ...]
    unknown: tuple[tuple[str, str], ...]
    repeated: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, system: Key, gold: Key) -> Coverage:
        return cls(
            instances=len(gold),
            words=len(gold.answers),
            missing=_absent(gold, system),
            missing_words=tuple(
                word for word, ids in gold.answers.items() if ids.keys().isdisjoint(system.answers.get(word, ()))
            ),
            unknown=_absent(system, gold),
            repeated=system.repeated + gold.repeated,
        )

    @property
    def answered(self) -> int:
        return self.instances - len(self.missing)

    def notes(self) -> list[str]:
        """A sentence for each kind of mismatch, with what scoring does about it."""
        kinds = [
            ("Gold instances with no answer, scored as one more cluster a word", [pair[1] for pair in self.missing]),
            ("Gold words with no answer at all", list(self.missing_words)),
            ("Answers for instances that the gold lacks", [pair[1] for pair in self.unknown]),
            ("Repeated ids, of which the first line counts", [pair[1] for pair in self.repeated]),
        ]
        return [
            f"{kind}: {len(names):,} ({', '.join(names[:3])}{', …' if len(names) > 3 else ''})."
            for kind, names in kinds
            if names
        ]


def heaviest(answer: Answer) -> str:
    """The label that an answer counts as where it can have only one: the heaviest, and the first on a tie."""
    return max(answer, key=answer.__getitem__)


def is_graded(answer: Answer) -> bool:
    return any(weight != 1 for weight in answer.values())


def unescape(text: str) -> str:
    """Undo the percent-encoding of `Key.to_text`."""
    return _ESCAPED.sub(lambda code: unquote(code[0]), text) if "%" in text else text


def _escape(text: str, unsafe: re.Pattern[str]) -> str:
    return unsafe.sub(lambda character: quote(character[0], safe=""), text)


def _answer_text(answer: Answer) -> str:
    if not is_graded(answer):
        return " ".join(_escape(label, _UNSAFE_LABEL) for label in answer)
    return " ".join(
        f"{_escape(label, _UNSAFE_LABEL)}/{repr(float(weight)).removesuffix('.0')}" for label, weight in answer.items()
    )


def _absent(key: Key, other: Key) -> tuple[tuple[str, str], ...]:
    return tuple(
        (word, instance)
        for word, instances in key.answers.items()
        for instance in instances
        if instance not in other.answers.get(word, ())
    )
