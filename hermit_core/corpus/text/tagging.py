"""Parts of speech for the targets of untagged text, from spaCy."""

import numpy as np

from hermit_core.base.errors import HermitError
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.text import parser
from hermit_core.corpus.text.forms import split_name
from hermit_core.corpus.text.lemmas import word_class

_WINDOW = 25
_UNIVERSAL_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN SCONJ SYM VERB X"


def with_pos(contexts: Contexts, pos: str | None, required: bool = True) -> Contexts:
    """The `contexts` whose target has the part of speech `pos`, if their corpus has not already told.

    spaCy reads only the words around each target. Where it cannot, that is an error if `required`.
    """
    is_tagged = "pos" in map(str.lower, (*contexts.passages.tags, *contexts.metadata))
    if not pos or is_tagged or not len(contexts):
        return contexts
    if named := split_name(contexts.word)[1]:
        return contexts.take(np.full(len(contexts), word_class(named) == word_class(pos)))
    wanted = pos.upper() if pos.upper() in _UNIVERSAL_TAGS.split() else word_class(pos)
    model = parser.installed_model(contexts.language)
    if not (required or (wanted and model)):
        return contexts
    if wanted is None:
        raise HermitError(f"This text has no tags of its own, so the part of speech is one of: {_UNIVERSAL_TAGS}.")
    if model is None:
        raise HermitError(
            "This text has no tags, so choosing a part of speech needs spaCy. "
            f'Run pip install ".[parse]" in Hermit\'s folder, and then: {parser.download_command(contexts.language)}'
        )
    excerpts = contexts.excerpts(np.arange(len(contexts)), _WINDOW)
    parses = parser.parse(list(map("".join, excerpts)), model)
    tags = [_tag_at(parse, len(left.encode())) for parse, (left, _, _) in zip(parses, excerpts, strict=True)]
    return contexts.take(np.array([tag == wanted for tag in tags], bool) & contexts.found)


def _tag_at(parse: bytes, offset: int) -> str:
    tokens = (dict(zip(parser.COLUMNS, line.decode().split("\t"), strict=True)) for line in parse.splitlines())
    return next((token["pos"] for token in tokens if int(token["end"]) > offset), "")
