"""The two texts that a model reads for each context."""

from hermit_core.corpus.contexts import Contexts
from hermit_core.senses.vectors.contextual.reading import Cloze
from hermit_core.senses.vectors.plain_uses import plain_uses

_ASIDES = {"en": " (or even"}
"""What leads from the target to a word like it. A bare bracket does so in any language."""


def clozes_of(contexts: Contexts, window: int) -> tuple[list[Cloze], list[Cloze]]:
    """`the bank (or even ___) lent` asks for a word like the target, and `the ___ lent` for what the context wants."""
    aside = _ASIDES.get(contexts.language, " (")
    beside, instead = [], []
    for left, target, right in plain_uses(contexts, window):
        beside.append(Cloze(left + target + aside, ")" + right, (len(left), len(left) + len(target))))
        instead.append(Cloze(left.rstrip(), right))
    return beside, instead
