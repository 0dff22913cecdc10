"""Words too common to describe anything."""

from functools import cache

from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.text.english import FUNCTION_WORDS
from hermit_core.corpus.text.language import macrolanguage


@cache
def stop_words(language: str) -> frozenset[str]:
    """In their normal forms. Empty for a language without a list."""
    if language == "en":
        return FUNCTION_WORDS
    import stopwordsiso

    return frozenset(map(normal_form, stopwordsiso.stopwords(macrolanguage(language))))
