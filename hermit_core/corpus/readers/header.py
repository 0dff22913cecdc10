"""Which row of a table is its header."""

import re
from collections.abc import Mapping, Sequence

from hermit_core.corpus.readers.roles import has_text, is_wordy, named_roles

HEADER_WITHIN = 30
"""How many rows of titles and notes may stand above the header."""

Grid = Sequence[list[str]]
_NUMBER_OR_DATE = re.compile(r"\s*[-+]?\d[\d\s.,:/T+-]*(?:[AP]M.*|Z)?")
_SENTENCE_END = re.compile(r"[.!…。！][\s\"'”’»)]*$")


def guess_header(grid: Grid, chosen: Mapping[str, str]) -> tuple[int, bool]:
    """The row at which the table in a `grid` begins, and whether that is a header. `chosen` are the user's roles."""
    if (at := named_header(grid, chosen)) is not None:
        return at, True
    widths = [sum(map(bool, cells)) for cells in grid]
    usual = sorted(widths)[len(widths) * 3 // 4]
    wide = [row for row, width in enumerate(widths) if width >= max(min(2, usual), usual - 1)]
    spaced = [row for row in wide if _has_prose_commas(grid[row])]
    at = next((row for row in wide if row not in spaced or 2 * len(spaced) > len(wide)), wide[0])
    # Above the columns' own names there may be a row that names groups of them.
    while at + 2 < len(grid) and _is_header(grid[at + 1], grid[at + 2 :]) and widths[at] < widths[at + 1]:
        at += 1
    return at, _is_header(grid[at], grid[at + 1 :])


def named_header(grid: Grid, chosen: Mapping[str, str]) -> int | None:
    """The row that names the most roles, the text among them. A title such as "Text" names fewer than the header."""
    # A column that was chosen by its place is in every row, and says nothing of the header.
    chosen = {role: name for role, name in chosen.items() if not re.fullmatch(r"(column ?)?\d+", name.lower())}
    found = [named_roles(cells, chosen) for cells in grid[:HEADER_WITHIN]]
    candidates = [row for row, roles in enumerate(found) if has_text(roles) and max(map(len, grid[row])) < 200]
    # Below a row of real text, a cell that says "sentence" or "context" is data.
    data = (row for row, cells in enumerate(grid) if sum(map(bool, cells)) > 2 and any(is_wordy([c]) for c in cells))
    first_data = next((row for row in data if not is_prose(grid[row])), len(grid))
    candidates = [row for row in candidates if row <= first_data or len(found[row]) > 1]
    candidates = [row for row in candidates if not is_prose(grid[row])]
    return max(candidates, key=lambda row: (len(found[row]), sum(map(bool, grid[row]))), default=None)


def is_prose(cells: list[str]) -> bool:
    """Whether a row is a line of prose that has been cut at its commas."""
    has_phrases = any(len(cell.split()) > 2 for cell in cells) or cells[-1].strip().startswith(("and ", "or "))
    return _has_prose_commas(cells) and (has_phrases or bool(_SENTENCE_END.search(cells[-1])))


def _has_prose_commas(cells: list[str]) -> bool:
    later = [cell for cell in cells[1:] if cell]
    return bool(later) and not cells[0].startswith(" ") and all(cell.startswith(" ") for cell in later)


def _is_header(cells: list[str], body: Grid) -> bool:
    """A header is unlike the cells below it: a word over numbers, or a phrase over sentences."""
    votes = 0.0
    for place, cell in enumerate(cells):
        below = [row[place] for row in body if place < len(row) and row[place].strip()]
        if not cell.strip() or not below:
            continue
        if _most_have(_NUMBER_OR_DATE, below):
            votes += -2 if _NUMBER_OR_DATE.fullmatch(cell) else 2
        elif cell in below:
            votes -= 2
        elif is_wordy(below) and not is_wordy([cell]):
            votes += 1
        elif 3 * sum(bool(_SENTENCE_END.search(text)) for text in below) > 2 * len(below):
            # A form's question can end in a question mark, but so can one sentence among many.
            is_sentence = _SENTENCE_END.search(cell) or (len(cells) == 1 and "?" in cell[-2:])
            votes += -1 if is_sentence else 1
    return votes > 0 if votes else not any(is_wordy([cell]) for cell in cells)


def _most_have(pattern: re.Pattern[str], cells: list[str]) -> bool:
    return 5 * sum(bool(pattern.fullmatch(cell)) for cell in cells) > 4 * len(cells)
