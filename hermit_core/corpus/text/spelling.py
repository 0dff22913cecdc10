"""Spellings that readers take as the same word.

A token's code comes from its `normal_form`, and saved models hold such codes. The key here is looser, and decides
only which tokens are uses of a target.
"""

import re
import unicodedata
from functools import cache

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.corpus.passages import INVISIBLE, normal_form

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼʻʹ`´′", "'"))
_OPTIONAL_MARKS = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"  # Hebrew points
    "\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u0640"  # Arabic vowel marks, and the stroke that stretches a word
    "\u0711\u0730-\u074a"  # Syriac vowel marks
    "\u200c\u200d\u034f]"  # Joiners, which change only the shapes of letters
    "|(?<=[\u0400-\u04ff])[\u0300\u0301]"  # Stress on Cyrillic vowels
)
_LETTER_VARIANTS = str.maketrans(
    "ёѐѝ" + "أإآٱ" + "ىیېے" + "کڪ" + "ةۀہە" + "‧∙•", "ееи" + "اااا" + "يييي" + "كك" + "هههه" + "···"
)
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_LATIN_FOR_STRESSED = str.maketrans("áéóýë", "аеоуе")
"""Keyboards have no stressed Cyrillic vowels, so people type the Latin ones that look the same."""
_FOLDED_RANGES = (range(0x800), range(0x1E00, 0x2230), range(0xFB00, 0xFFF0))


def spelling_key(word: str) -> str:
    """What all spellings of a word share. Accents that make another word are kept: *café* is not *cafe*."""
    if word.isascii():
        return normal_form(word).replace("`", "'")
    key = _OPTIONAL_MARKS.sub("", normal_form(word.translate(_APOSTROPHES))).translate(_LETTER_VARIANTS)
    return key.translate(_LATIN_FOR_STRESSED) if _CYRILLIC.search(key) else key


def without_accents(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


@cache
def base_letters() -> Array:
    """For each code point below 65,536 its letter without case or accents, and 0 for one that spellings differ in."""
    letters = np.arange(0x10000, dtype=np.uint32)
    for points in _FOLDED_RANGES:
        letters[points] = [ord(without_accents(spelling_key(chr(point)))[:1] or "\0") for point in points]
    for character in f"{INVISIBLE}-‐¬⸗ \t\r\n":
        letters[ord(character)] = 0
    for variant, letter in zip("ıςаеоу", "iσaeoy", strict=True):
        letters[letters == ord(variant)] = ord(letter)
    return letters
