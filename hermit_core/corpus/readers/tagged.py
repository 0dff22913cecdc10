"""Sentences that come with their own tokens and tags."""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hermit_core.corpus.readers.limits import INSTANCE, oversized
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.rows import BATCH, Rows, Tokens, columns_of


class Word(NamedTuple):
    """A token's offsets in bytes, and its tags in the order of the file's tag names."""

    start: int
    end: int
    tags: tuple[str, ...]


class Sentence(NamedTuple):
    id: str
    text: str
    words: list[Word]
    metadata: dict[str, str]


def is_word(form: str) -> bool:
    return form.isalnum() or any(map(str.isalnum, form))


def check_length(source: OpenFile, line: int, length: int) -> None:
    if length > INSTANCE:
        raise oversized(f"{source.name}, line {line}")


def read_sentences(sentences: Iterable[Sentence], tag_names: tuple[str, ...]) -> Iterator[Rows]:
    waiting: list[Sentence] = []
    size = 0
    for sentence in sentences:
        waiting.append(sentence)
        # A token here costs far more memory than its letters.
        if (size := size + 10 * len(sentence.text)) > BATCH:
            yield _rows(waiting, tag_names)
            waiting, size = [], 0
    if waiting:
        yield _rows(waiting, tag_names)


def _rows(sentences: list[Sentence], tag_names: tuple[str, ...]) -> Rows:
    words = [word for sentence in sentences for word in sentence.words]
    tokens = Tokens(
        [len(sentence.words) for sentence in sentences],
        [word.start for word in words],
        [word.end for word in words],
        {name: [sys.intern(word.tags[place]) for word in words] for place, name in enumerate(tag_names)},
    )
    texts, ids = [sentence.text for sentence in sentences], [sentence.id for sentence in sentences]
    return Rows(texts, ids, metadata=columns_of([sentence.metadata for sentence in sentences]), tokens=tokens)
