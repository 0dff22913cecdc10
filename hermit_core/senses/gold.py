"""The gold labels that contexts carry."""

from collections.abc import Iterable

from hermit_core.base.columns import Array, strings
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.key import Key, heaviest


def gold_key(words: Iterable[Contexts]) -> Key | None:
    """The gold labels that these contexts carry, if any does."""
    gold = Key.from_rows(
        (contexts.word, *pair)
        for contexts in words
        for pair in zip(contexts.ids.tolist(), contexts.gold.tolist(), strict=True)
    )
    return gold if len(gold) else None


def gold_names(contexts: Contexts) -> Array:
    """Each context's gold sense, the heaviest if it has several, and an empty string if it has none."""
    return strings(label if isinstance(label, str) else heaviest(label) for label in contexts.gold)
