"""The running English text of NLTK's data, as paragraphs."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from nltk.data import find

from hermit_core.base.columns import strings
from hermit_core.corpus.corpus import Batch, Corpus
from hermit_core.corpus.text.tokeniser import tokenise

BATCH = 10_000
TAG = re.compile(r"[/_][^/_\s]+(?=\s|$)")
SPACE_BEFORE_CLITIC = re.compile(r" (?=[,.;:?!)]|''|'s\b|n't\b)|(?<=\() |(?<=``) ")


def files(corpus: str, pattern: str, encoding: str = "latin-1") -> Iterator[str]:
    for path in sorted(Path(find(f"corpora/{corpus}").path).glob(pattern)):
        yield path.read_text(encoding, "ignore")


def split(corpus: str, pattern: str, separator: str, encoding: str = "latin-1") -> Iterator[str]:
    for text in files(corpus, pattern, encoding):
        yield from re.split(separator, text)


def joined(tokens: str) -> str:
    return SPACE_BEFORE_CLITIC.sub("", tokens).replace("``", '"').replace("''", '"')


def untagged(line: str) -> str:
    return joined(TAG.sub("", line))


def reuters() -> Iterator[str]:
    for text in files("reuters", "t*/*"):
        _headline, _, body = text.replace("&lt;", "<").partition("\n")
        # The earnings tables have no grammar, and "vs" gives them away.
        yield from (paragraph for paragraph in re.split(r"\n {4,}", body) if " vs " not in paragraph)


def gutenberg() -> Iterator[str]:
    for author in ("austen", "bryant", "burgess", "carroll", "chesterton", "edgeworth", "melville"):
        yield from split("gutenberg", f"{author}-*", r"\n\s*\n")


def framenet() -> Iterator[str]:
    """The example sentences of the nouns, which are about half of all."""
    for text in files("framenet_v17", "lu/*.xml", "utf-8"):
        if 'POS="N"' in text[:1000]:
            yield from (joined(html.unescape(sentence)) for sentence in re.findall("<text>(.*?)</text>", text))


SOURCES: dict[str, Callable[[], Iterator[str]]] = {
    "brown": lambda: map(untagged, split("brown", "c[a-r][0-9][0-9]", "\n")),
    "abc": lambda: split("abc", "*.txt", "\n"),
    "reuters": reuters,
    "state_union": lambda: split("state_union", "*.txt", "\n"),
    "inaugural": lambda: split("inaugural", "*.txt", "\n", "utf-8"),
    "masc_tagged": lambda: map(untagged, split("masc_tagged", "*/*.txt", "\n", "utf-8")),
    "gutenberg": gutenberg,
    "framenet_v17": framenet,
}


def paragraphs(source: str) -> list[str]:
    """A source's paragraphs, each once: newswire repeats itself."""
    return list(dict.fromkeys(" ".join(words) for text in SOURCES[source]() if (words := text.split())))


def read_sources(sources: Sequence[str]) -> Corpus:
    texts = [text for source in sources for text in paragraphs(source)]
    parts = [texts[first : first + BATCH] for first in range(0, len(texts), BATCH)]
    batches = tuple(Batch(tokenise(part), strings(map(str, range(len(part))))) for part in parts)
    return Corpus(", ".join(sources), "en", batches)
