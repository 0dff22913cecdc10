"""Sentences of any number, drawn from a Zipfian vocabulary, in which a word has five senses of uneven size."""

from pathlib import Path

import numpy as np

WORD = "bank"
_VOCABULARY, _SENTENCE = 30_000, 30
_SENSE_SHARES = (0.45, 0.25, 0.15, 0.1, 0.05)
_FUNCTION_WORDS = ("the", "of", "and", "to", "a", "in", "is", "that", "it", "was", "for", "on", "with", "as", "he")


def sentences(count: int) -> tuple[list[str], list[int]]:
    """The sentences, and the sense of each."""
    random = np.random.default_rng(0)
    syllables = [first + second for first in "bdfglmnprstv" for second in "aeiou"]
    invented = ("".join(parts) for parts in random.choice(syllables, (_VOCABULARY, 3)))
    words = np.array([*_FUNCTION_WORDS, *invented], object)
    odds = 1 / np.arange(2, len(words) + 2)
    drawn = random.choice(len(words), (count, _SENTENCE), p=odds / odds.sum())
    senses = random.choice(len(_SENSE_SHARES), count, p=_SENSE_SHARES)
    # Half of the content words are the sense's own.
    topical = (drawn >= len(_FUNCTION_WORDS)) & (random.random(drawn.shape) < 0.5)
    text = words[np.where(topical, (drawn + 5000 * (senses[:, None] + 1)) % len(words), drawn)]
    text[np.arange(count), random.integers(_SENTENCE, size=count)] = WORD
    return [" ".join(row) + "." for row in text.tolist()], senses.tolist()


def write_table(path: Path, count: int) -> Path:
    rows = (
        f"{WORD},{text},{sense},{1960 + row % 60}\n"
        for row, (text, sense) in enumerate(zip(*sentences(count), strict=True))
    )
    path.write_text("word,text,gold,year\n" + "".join(rows), "utf-8")
    return path
