"""Dependency parses from spaCy, made in parallel and kept on disk, so that no passage is parsed twice."""

import zlib
from collections.abc import Callable, Iterator
from functools import cache
from importlib.metadata import entry_points, version
from importlib.util import find_spec
from itertools import accumulate, groupby
from typing import Any, TypeVar

from hermit_core.base.disk_cache import DiskCache
from hermit_core.base.parallel import Progress, silent

Item = TypeVar("Item")

COLUMNS = ("start", "end", "lemma", "pos", "relation", "head")
"""A parse has a line of these for each token, between tabs. Offsets are in bytes, and a head is a distance."""

CHARACTERS_A_TASK = 100_000
LONGEST_PIECE = 2000
"""In tokens. The parser's memory grows with the text that it is given at once."""


def installed_model(language: str) -> str | None:
    """The name of a spaCy model for the language, if there is one."""
    names = sorted(entry.name for entry in entry_points(group="spacy_models") if entry.name.startswith(f"{language}_"))
    return names[0] if names and find_spec("spacy") else None


def download_command(language: str) -> str:
    """What installs spaCy's small model for the language."""
    genre = "web" if language in ("en", "zh") else "news"
    return f"python -m spacy download {language}_core_{genre}_sm"


def parse(texts: list[str], model: str, progress: Progress = silent, jobs: int | None = None) -> list[bytes]:
    """Each text's parse. What was done before an interruption is kept."""
    store, distinct = DiskCache("parses", f"{model} {version(model)}"), list(dict.fromkeys(texts))
    parses = {text: zlib.decompress(packed) for text, packed in store.recall(distinct).items()}
    for done in _parse_in_parallel([text for text in distinct if text not in parses], model, jobs):
        parses.update(done)
        store.remember({text: zlib.compress(lines) for text, lines in done.items()})
        progress("Parsing", len(parses), len(distinct))
    return [parses[text] for text in texts]


def in_runs(items: list[Item], size_of: Callable[[Item], int], size: int) -> list[list[Item]]:
    """Consecutive items in runs of about this size."""
    ends = zip(accumulate(map(size_of, items)), items, strict=True)
    return [[item for _, item in run] for _, run in groupby(ends, lambda pair: pair[0] // size)]


def _parse_in_parallel(texts: list[str], model: str, jobs: int | None) -> Iterator[dict[str, bytes]]:
    from joblib import Parallel, delayed

    tasks = in_runs(texts, len, CHARACTERS_A_TASK)
    # Each process takes seconds to load the model.
    parallel = Parallel((jobs or -1) if len(tasks) > 4 else 1, return_as="generator")
    yield from parallel(delayed(_parse_task)(task, model) for task in tasks)


@cache
def _pipeline(model: str) -> Any:
    import spacy

    return spacy.load(model, exclude=["ner"])


def _parse_task(texts: list[str], model: str) -> dict[str, bytes]:
    from spacy.tokens import Doc

    pipeline = _pipeline(model)
    pieces = []
    for text in texts:
        # spaCy makes tokens of line breaks and runs of spaces, and they mislead its parser.
        tokens = [token for token in pipeline.tokenizer(text.replace("\0", " ")) if not token.is_space]
        offsets = [0, *accumulate(len(character.encode()) for character in text)]
        for first in range(0, len(tokens), LONGEST_PIECE):
            piece = tokens[first : first + LONGEST_PIECE]
            spans = [(offsets[token.idx], offsets[token.idx + len(token)]) for token in piece]
            words, spaces = [token.text for token in piece], [bool(token.whitespace_) for token in piece]
            pieces.append((Doc(pipeline.vocab, words=words, spaces=spaces), (text, spans)))
    lines: dict[str, list[str]] = {text: [] for text in texts}
    for document, (text, spans) in pipeline.pipe(pieces, as_tuples=True, batch_size=128):
        lines[text] += (
            f"{start}\t{end}\t{token.lemma_ or token.text}\t{token.pos_}\t{token.dep_}\t{token.head.i - token.i}\n"
            for token, (start, end) in zip(document, spans, strict=True)
        )
    return {text: "".join(tokens).encode() for text, tokens in lines.items()}
