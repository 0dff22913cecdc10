"""Which column of a table is which."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import chain

# In order of preference, where a table has several.
_NAMES = {
    "left": "left left_context context_left left_side pre context_before before",
    "kwic": "kwic hit node keyword key_word match query_item search_term target",
    "right": "right right_context context_right right_side post context_after after",
    "text": "text context sentence example usage sentences contexts concordance concordance_line",
    "word": "lemma word target target_word headword lexelt",
    "gold": "gold gold_sense gold_sense_id gold_label lexsn sense sense_id label",
    "id": "id identifier context_id instance_id usage_id instance",
    "offsets": "indexes_target_token indices_target_token offsets offset positions position span",
    "start": "start token_start target_start char_start start_char start_offset offset_start begin",
    "end": "end token_end target_end char_end end_char end_offset offset_end",
}
CONCORDANCE = ("left", "kwic", "right")
_SPAN = re.compile(r"\D*\d+\D+\d+.*", re.DOTALL)


def plain_name(name: str) -> str:
    """A column's name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold()) or name


_PLAIN_NAMES = {role: [plain_name(name) for name in names.split()] for role, names in _NAMES.items()}


def find_column(header: Sequence[str], name: str) -> str | None:
    """The column that a user means by a `name`, which may also be its place, as in `2` or `column 2`."""
    named = (column for column in header if name and plain_name(column) == plain_name(name))
    placed = (column for place, column in enumerate(header, 1) if plain_name(name) in (f"{place}", f"column{place}"))
    return next(chain(named, placed), None)


def named_roles(header: Sequence[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Role → column, by the user's choice and then by the columns' names."""
    free = {plain_name(name): name for name in reversed(header)}
    roles = {role: column for role, name in chosen.items() if (column := find_column(header, name)) is not None}
    free = {plain: name for plain, name in free.items() if name not in roles.values()}

    def find(role: str) -> str | None:
        by_name = (free[name] for name in _PLAIN_NAMES[role] if name in free and chosen.get(role) != "")
        return roles.get(role) or next(by_name, None)

    is_concordance = "text" not in roles and all(map(find, CONCORDANCE))
    for role in _NAMES:
        if role in (("text", "offsets", "start", "end") if is_concordance else CONCORDANCE):
            continue
        if column := find(role):
            roles[role] = column
            free.pop(plain_name(column), None)
    return roles


def may_name_text(cells: Sequence[str]) -> bool:
    return any(plain_name(cell) in _PLAIN_NAMES["text"] + _PLAIN_NAMES["kwic"] for cell in cells)


def has_text(roles: Mapping[str, str]) -> bool:
    return "text" in roles or all(role in roles for role in CONCORDANCE)


def roles_of(columns: Mapping[str, list[str]], chosen: Mapping[str, str]) -> dict[str, str]:
    """As `named_roles`, checked against the cells. Where no name says which is the text, the cells may."""
    roles = named_roles(list(columns), chosen)
    if "offsets" in roles and "offsets" not in chosen and not _mostly(_SPAN, columns[roles["offsets"]]):
        del roles["offsets"]
    if "offsets" in roles or not {"start", "end"} <= roles.keys():
        roles = {role: column for role, column in roles.items() if role not in ("start", "end")}
    elif "start" not in chosen and not _mostly(re.compile(r"\s*-?\d+(\.0)?\s*"), columns[roles["start"]]):
        del roles["start"], roles["end"]
    if "kwic" in roles and "word" in roles and "word" not in chosen and not _names_hits(columns, roles):
        del roles["word"]
    if not has_text(roles) and "text" not in chosen and (hit := _sentence_hits(columns)):
        roles["text"] = hit
    if not has_text(roles) and "text" not in chosen:
        wordy = [name for name, cells in columns.items() if name not in roles.values() and is_wordy(cells)]
        if len(wordy) == 1:
            roles["text"] = wordy[0]
        elif len(wordy) == 2:
            left, right = map(list(columns).index, wordy)
            if right - left == 2 and is_one_word(columns[kwic := list(columns)[left + 1]]):
                roles = {role: name for role, name in roles.items() if name != kwic and role in ("word", "gold", "id")}
                roles |= {"left": wordy[0], "kwic": kwic, "right": wordy[1]}
    return roles


def _names_hits(columns: Mapping[str, list[str]], roles: Mapping[str, str]) -> bool:
    """People add a column such as `lemma` to a concordance of phrases, for one word of each."""
    pairs = list(zip(columns[roles["word"]][:200], columns[roles["kwic"]], strict=False))
    return 2 * sum(len(hit.split()) <= len(re.split(r"[\s_]", word)) for word, hit in pairs) > len(pairs)


def _sentence_hits(columns: Mapping[str, list[str]]) -> str | None:
    """DWDS can export each hit as a whole sentence, with no column for either side."""
    hits = (name for name in columns if plain_name(name) in _PLAIN_NAMES["kwic"])
    return next((name for name in hits if is_wordy(columns[name])), None)


def is_wordy(cells: Sequence[str]) -> bool:
    """Whether most cells have four words or more, or ten characters of a script without spaces."""
    return _mostly(re.compile(r"\s*(\S+\s+){3}\S.*|.*?[\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef]{10}.*", re.S), cells)


def is_one_word(cells: Sequence[str]) -> bool:
    """Whether cells could be a concordance's key words: words, of which few begin differently."""
    beginnings = {cell.strip("<> ")[:2].lower() for cell in cells[:200]}
    return 2 * len(beginnings) <= len(cells[:200]) and any(map(str.isalpha, beginnings))


def _mostly(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    filled = [cell[:300] for cell in cells[:200] if cell.strip()]
    return 2 * sum(bool(pattern.fullmatch(cell)) for cell in filled) > len(filled)
