"""Passages as a table of tokens with lemmas and, where they can be had, parts of speech and a parse.

The columns are `passage` and those of `parser.COLUMNS`. A head of 0 is none.
"""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hermit_core.base.columns import Array, number_words, strings
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.passages import Passages
from hermit_core.corpus.text import parser
from hermit_core.senses.params import Params

TAGS = ("lemma", "pos", "relation")


@dataclass(frozen=True)
class Analysis:
    """How a corpus gets its features."""

    grammatical: bool
    parser_name: str | None
    description: str

    @staticmethod
    def of(texts: Iterable[Passages], language: str, params: Params) -> "Analysis":
        if params.features == "neighbours":
            return Analysis(False, None, "neighbouring words")
        if all(map(is_parsed, texts)):
            return Analysis(True, None, "grammatical contexts from the corpus's own parse")
        if name := parser.installed_model(language):
            return Analysis(True, name, f"grammatical contexts from spaCy's {name}")
        wanted = parser.download_command(language)
        advice = f"for grammatical contexts, install the parse extra and a spaCy model, as in: {wanted}"
        return Analysis(False, None, f"neighbouring words, as there is no parser ({advice})")

    def tokens(
        self, text: Passages, language: str, progress: Progress = silent, jobs: int | None = None
    ) -> pd.DataFrame:
        if self.parser_name is None or is_parsed(text):
            return _as_given(text, language)
        parses = parser.parse([text.read(passage) for passage in range(len(text))], self.parser_name, progress, jobs)
        table = pd.read_csv(
            io.BytesIO(b"".join(parses)),
            sep="\t",
            names=parser.COLUMNS,
            dtype={name: "category" if name in TAGS else np.int64 for name in parser.COLUMNS},
            quoting=csv.QUOTE_NONE,
            na_filter=False,
        )
        return table.assign(passage=np.repeat(np.arange(len(text)), [lines.count(b"\n") for lines in parses]))


def is_parsed(text: Passages) -> bool:
    return "head" in text.tags and any(text.tags["head"])


def places(passage: Array, offset: Array) -> Array:
    """A passage and an offset in it as one number, which rises through the text."""
    return np.asarray((passage.astype(np.int64) << 32) + offset)


def _as_given(text: Passages, language: str) -> pd.DataFrame:
    passage = np.repeat(np.arange(len(text)), np.diff(text.token_bounds))
    blank = np.full(len(passage), "", object)
    tags = {name: text.tags.get(name, blank) for name in TAGS}
    if (missing := tags["lemma"] == "").any():
        tags["lemma"] = np.where(missing, _lemmas(text, language), tags["lemma"])
    head = np.zeros(len(passage), np.int64)
    if is_parsed(text):
        attached = np.flatnonzero(text.tags["head"] != "")
        wanted = places(passage[attached], text.tags["head"][attached].astype(np.int64))
        found = places(passage, text.starts)
        heads = np.searchsorted(found, wanted).clip(max=len(found) - 1)
        head[attached] = np.where(found[heads] == wanted, heads - attached, 0)
    columns = {"passage": passage, "start": text.starts, "end": text.ends, "head": head}
    return pd.DataFrame(columns | {name: pd.Categorical(column) for name, column in tags.items()})


def _lemmas(text: Passages, language: str) -> Array:
    from simplemma import lemmatize
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    numbers, firsts = number_words(text.words)
    words = text.spell(firsts)
    known = language in SUPPORTED_LANGUAGES
    return strings(lemmatize(word, language) if known and word else word for word in words)[numbers]
