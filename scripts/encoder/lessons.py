"""What the encoder learns from, and the words that are kept from it."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from scripts.encoder import tagged
from scripts.encoder.lexicon import Lexicon, lemmas_of, read_lexicon
from scripts.encoder.tagged import Passage, Tag

_SAMPLES = Path(__file__).parents[2] / "sample_data" / "words"
_SENSEVAL_WORDS = {"hard", "interest", "line", "serve"}
_TUNING_WORDS = 100
_TUNING_USES = range(40, 200)
_RARITY = 0.4
"""A tag weighs its sense's count to the power of minus this, so that rare senses are heard."""
_PLAIN_WEIGHT = 0.2
"""What is left of that weight if the word has only one sense."""

_forms = cache(lemmas_of)


@dataclass(frozen=True)
class Lesson:
    """A passage with its tagged words first among the spans, and then the other words that a teacher may judge."""

    text: str
    spans: np.ndarray
    tags: list[Tag]
    weights: list[float]


def evaluation_words(data: Path) -> set[str]:
    """The words on which Hermit is scored or shown."""
    paths = [
        *data.glob("semeval-2010/test_data/*/*.xml"),
        *data.glob("semeval-2013/contexts/*.xml"),
        *data.glob("change/dwug-en/data/*"),
        *_SAMPLES.glob("*.csv"),
    ]
    return {re.split(r"[._]", path.name)[0] for path in paths} | _SENSEVAL_WORDS


def tuning_words(passages: Iterable[Passage], taken: set[str]) -> set[str]:
    """Nouns and verbs with Oxford senses, drawn at random, on which the clustering is tuned."""
    uses = Counter((tag.word, tag.word_class) for passage in passages for tag in passage.tags)
    words = {word for (word, word_class), count in uses.items() if word_class in "nv" and count in _TUNING_USES}
    return set(random.Random(0).sample(sorted(words - taken), _TUNING_WORDS))


def tuning_contexts(data: Path) -> list[tuple[str, str, str, str, str]]:
    """Uses of the tuning words, each as its word with its class, left, target, right and Oxford sense."""
    lexicon = read_lexicon()
    passages = [one for part in ("masc", "semcor") for one in tagged.oxford(data / "sense-tagged", lexicon, part)]
    words, uses = tuning_words(passages, evaluation_words(data)), defaultdict(list)
    for before, passage, after in zip(passages, passages[1:], passages[2:], strict=False):
        for tag in passage.tags:
            if tag.word in words and tag.word_class in "nv":
                left, right = f"{before.text} {passage.text[: tag.start]}", f"{passage.text[tag.end :]} {after.text}"
                uses[f"{tag.word}.{tag.word_class}"].append(
                    (left, passage.text[tag.start : tag.end], right, tag.oxford)
                )
    return [(word, *use) for word, some in uses.items() if len(some) >= _TUNING_USES.start for use in some]


def lessons_of(passages: list[Passage], lexicon: Lexicon, held_out: set[str]) -> list[Lesson]:
    """No form of a held-out word has a span, alone or within a phrase, so nothing is learnt about its senses."""

    def is_kept(text: str) -> bool:
        return not any(_forms(word) & held_out for word in re.findall(r"[^\W\d_]+", text))

    def is_usable(tag: Tag, text: str) -> bool:
        senses = lexicon.by_word.get((tag.word, tag.word_class), [])
        is_known = any(sense in senses for sense in tag.senses)
        return is_known and tag.word != "be" and is_kept(f"{tag.word} {text[tag.start : tag.end]}")

    usable = [[tag for tag in passage.tags if is_usable(tag, passage.text)] for passage in passages]
    counts = Counter((tag.word, tag.senses) for tags in usable for tag in tags)
    known_words = {word for word, _ in lexicon.by_word} - {"be"}

    lessons = []
    for passage, tags in zip(passages, usable, strict=True):
        spans = [(tag.start, tag.end) for tag in tags]
        for match in re.finditer(r"[^\W\d_]{3,}", passage.text):
            if match.span() not in spans and _forms(match[0]) & known_words and is_kept(match[0]):
                spans.append(match.span())
        weights = [counts[tag.word, tag.senses] ** -_RARITY for tag in tags]
        for place, tag in enumerate(tags):
            if len(lexicon.by_word[tag.word, tag.word_class]) == 1:
                weights[place] *= _PLAIN_WEIGHT
        if tags:
            lessons.append(Lesson(passage.text, np.array(spans), tags, weights))
    return lessons


def coarse_groups(folder: Path, lexicon: Lexicon) -> dict[int, set[int]]:
    """For a sense of WordNet, those that share an Oxford sense with it."""
    groups = defaultdict(set)
    for senses in tagged.oxford_senses(folder, lexicon).values():
        for sense in senses:
            groups[sense].update(senses)
    return groups
