"""One spelling for each word, and ids that are unique within it, whatever the files say."""

from collections import Counter

from hermit_core.corpus.corpus import Report
from hermit_core.corpus.readers.rows import Rows
from hermit_core.corpus.text.spelling import spelling_key


class Ids:
    """The ids given out in one pass. The first use of an id keeps it, and later ones become `id~2`, `id~3`."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._taken: dict[str, dict[str, int]] = {}
        self._packed: dict[str, str] = {}
        self._spellings: dict[str, str] = {}

    def claim(self, rows: Rows) -> None:
        if rows.words and rows.any_case:
            names = {
                spelling: self._spellings.setdefault(spelling_key(spelling), spelling)
                for spelling, _ in Counter(rows.words).most_common()
            }
            rows.words = [names[spelling] for spelling in rows.words]
        if not rows.given_ids or not rows.ids:
            return
        words = rows.words or [""] * len(rows.ids)
        word = words[0]
        is_new = word not in self._taken and word not in self._packed
        if is_new and words.count(word) == len(words) == len(set(rows.ids)):
            # Most words never come again, and one string is far smaller than a set of them.
            self._packed[word] = "\0".join(rows.ids)
            return
        for row, (word, name) in enumerate(zip(words, rows.ids, strict=True)):
            if word in self._packed:
                self._taken[word] = dict.fromkeys(self._packed.pop(word).split("\0"), 1)
            rows.ids[row] = unique_name(name, self._taken.setdefault(word, {}))
            if rows.ids[row] != name:
                self._report.renamed.append(rows.ids[row])


def unique_name(name: str, taken: dict[str, int]) -> str:
    """`name`, numbered if it is already in `taken`, which counts the uses of each name."""
    unique = name
    while unique in taken:
        taken[name] += 1
        unique = f"{name}~{taken[name]}"
    taken[unique] = 1
    return unique
