"""Which column of a tagged text is the word, which the lemma and which the part of speech."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.ids import unique_name
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.options import TOKEN_ROLES
from hermit_core.corpus.readers.roles import find_column, plain_name
from hermit_core.corpus.text.spelling import spelling_key, without_accents

_NAMES = {
    "token": ("word", "token", "form", "wordform", "surface", "orth"),
    "lemma": ("lemma", "lempos", "baseform"),
    "pos": ("pos", "upos", "tag", "postag", "xpos"),
}
_NO_COLUMN = -1
_NUMBER = re.compile(r"[@#a-z]{0,2}\d[\d.:_-]*")
LEMPOS = re.compile(r"(?<=.)-[a-z]$")
"""The word class that Sketch Engine adds to a lemma, as in `bank-n`."""


class TokenColumns(NamedTuple):
    token: int
    tags: dict[str, int]
    """The places of `lemma` and `pos`, as far as the text has them."""
    document: int | None
    """The place of a number that is the same for all of a document's words."""
    has_lempos: bool


def cell(token: Sequence[str], place: int) -> str:
    return token[place].strip() if place < len(token) else ""


def is_header(cells: Sequence[str]) -> bool:
    """Whether a line names the word's column and another."""
    names = set(map(plain_name, cells))
    return not names.isdisjoint(_NAMES["token"]) and not names.isdisjoint(_NAMES["lemma"] + _NAMES["pos"])


def token_columns(source: OpenFile, tokens: Sequence[list[str]], header: Sequence[str] = ()) -> TokenColumns:
    """By the user's choice, by the names in a `header`, or by what the first `tokens` look like. It is reported."""
    width = max(len(header), *map(len, tokens), 1)
    columns = [[cell(token, place) for token in tokens] for place in range(width)]
    taken: dict[str, int] = {}
    names = [unique_name(cell(header, place) or f"column {place + 1}", taken) for place in range(width)]
    plain_names = list(map(plain_name, names))
    numbers = [place for place, cells in enumerate(columns) if 2 * sum(map(_is_number, cells)) > len(cells)]
    places = _guess(columns, [place for place in range(width) if place not in numbers] or [0])
    settled = {
        role: plain_names.index(name) for role in _NAMES for name in reversed(_NAMES[role]) if name in plain_names
    }
    for role, chosen in source.options.columns.items():
        column = find_column(names, chosen)
        if role in TOKEN_ROLES and (column or not chosen):
            wanted = names.index(column) if column else _NO_COLUMN
            settled = {other: place for other, place in settled.items() if place != wanted or not column}
            settled[role] = wanted
    places = {role: place for role, place in places.items() if place not in settled.values()} | settled
    places = {role: places[role] for role in TOKEN_ROLES if places.get(role, _NO_COLUMN) != _NO_COLUMN}
    if "token" not in places:
        raise HermitError(f"{source.name}: choose the column with the words (--token-column): {', '.join(names)}.")
    roles = {place: role for role, place in places.items()}
    source.report.columns = {name: roles.get(place, "unused") for place, name in enumerate(names)}
    source.report.examples = {name: " ".join(cells[:3]) for name, cells in zip(names, columns, strict=True)}
    token = places.pop("token")
    lemmas = columns[places["lemma"]] if "lemma" in places else []
    document = next((place for place in numbers if place < token and _changes_seldom(columns[place])), None)
    return TokenColumns(token, places, document, 2 * sum(bool(LEMPOS.search(lemma)) for lemma in lemmas) > len(lemmas))


def _guess(columns: list[list[str]], places: list[int]) -> dict[str, int]:
    """Words, normalised words and lemmas begin alike. Words vary the most, and lemmas differ the most from them."""
    spelled = {at: [without_accents(spelling_key(LEMPOS.sub("", text))) for text in columns[at]] for at in places}

    def begin_alike(one: int, other: int) -> bool:
        pairs = list(zip(spelled[one], spelled[other], strict=True))
        return 2 * sum(a[:1] == b.lstrip("|")[:1] != "" for a, b in pairs) > len(pairs)

    def variety(place: int) -> tuple[int, int]:
        capitals = [text[:1].isupper() and not text.isupper() for text in columns[place]]
        return len(set(zip(spelled[place], capitals, strict=True))), sum(capitals)

    def is_tag(place: int) -> bool:
        return 5 * sum(text.isupper() or not text[:1].isalpha() for text in columns[place]) > 4 * len(columns[place])

    wordlike = [place for place in places if not is_tag(place)] or places
    paired = [place for place in wordlike if any(begin_alike(place, other) for other in wordlike if other != place)]
    token = max(paired or wordlike, key=variety)
    # Only clear evidence outweighs the custom that the word comes first.
    if wordlike[0] not in paired and variety(wordlike[0])[0] > variety(token)[0]:
        token = wordlike[0]
    lemmas = [place for place in places if place != token and begin_alike(place, token)]
    tags = [place for place in places if place != token and place not in lemmas and set(columns[place]) - {"", "_"}]
    found = {"token": token}
    if lemmas:
        differences = {place: sum(map(str.__ne__, spelled[place], spelled[token])) for place in lemmas}
        found["lemma"] = max(reversed(lemmas), key=differences.__getitem__)
    if tags:
        found["pos"] = next(filter(is_tag, tags), tags[0])
    return found


def _is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) and (text[0].isdigit() or len(text) > 4)


def _changes_seldom(cells: list[str]) -> bool:
    return 5 * sum(map(str.__ne__, cells, cells[1:])) < len(cells)
