"""Which forms belong to which lemma, from simplemma's dictionaries.

They take from a third of a second to several seconds to load and lead only from form to lemma. So each is
written once to the cache as sorted lines in both directions, in which a look-up is a binary search. A line is
`form <lemma`, `lemma >form` or `spelling_key =form`.
"""

import re
import threading
from bisect import bisect_left
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from itertools import islice

from hermit_core.base.errors import HermitError
from hermit_core.base.files import whole_file
from hermit_core.base.folders import cache_folder
from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.text.spelling import spelling_key

_loading = threading.Lock()
# Where simplemma's code for a language is not the ISO 639-1 code.
_DICTIONARIES = {"hr": "hbs", "sr": "hbs", "bs": "hbs"}


def forms_of(lemma: str, language: str) -> list[str]:
    """The lemma's other forms."""
    return _look_up(f"{lemma}\t>", language)


def lemmas_of(form: str, language: str) -> list[str]:
    """None where the dictionary does not know the form, or there is no dictionary."""
    return _look_up(f"{form}\t<", language)


def spellings_of(word: str, language: str) -> list[str]:
    """The word's `spelling_key`, and the dictionary's other ways of writing it."""
    key = spelling_key(word)
    return [key, *_look_up(f"{key}\t=", language)]


def lemmas_ending_in(ending: str, language: str, count: int) -> list[str]:
    """The first `count` lemmas with this ending that have other forms."""
    lines, lemmas = _dictionary(language), dict[str, None]()
    for hit in islice(re.finditer(re.escape(f"{ending}\t>".encode(errors="replace")), lines), 50 * count):
        lemmas[lines[lines.rfind(b"\n", 0, hit.start()) + 1 : hit.end() - 2].decode()] = None
    return list(lemmas)[:count]


def _dictionary(language: str) -> bytes:
    with _loading:
        return _lines(_DICTIONARIES.get(language, language))


def _look_up(heading: str, language: str) -> list[str]:
    lines = _dictionary(language)
    key = heading.encode(errors="replace")

    def line_at(offset: int) -> bytes:
        return lines[lines.rfind(b"\n", 0, offset) + 1 : lines.find(b"\n", offset)]

    offset, entries = bisect_left(range(len(lines)), key, key=line_at), []
    while offset < len(lines) and (line := line_at(offset)).startswith(key):
        entries.append(line[len(key) :].decode())
        offset += len(line) + 1
    return entries


@cache
def _lines(language: str) -> bytes:
    if not language.isalpha():
        return b""
    path = cache_folder() / "lexicon" / f"{language}-{version('simplemma')}-2.txt"
    with suppress(OSError):
        return path.read_bytes()
    lines = _invert(language)
    with suppress(OSError, HermitError):  # Without a cache it is only slower.
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as stream:
            stream.write(lines)
    return lines


def _invert(language: str) -> bytes:
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        dictionary = DefaultDictionaryFactory().get_dictionary(language)
    except ValueError:
        return b""
    lines = set()
    for written_form, written_lemma in dictionary.items():
        form, lemma = normal_form(written_form), normal_form(written_lemma)
        lines.add(f"{form}\t<{lemma}\n".encode())
        if (key := spelling_key(form)) != form:
            lines.add(f"{key}\t={form}\n".encode())
        if form != lemma:
            lines.add(f"{lemma}\t>{form}\n".encode())
    return b"".join(sorted(lines))
