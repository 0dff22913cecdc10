"""Which language a corpus is in, as an ISO 639 code."""

import re
from functools import cache

import pycld2

from hermit_core.base.errors import HermitError

UNKNOWN = "und"
# CLD2 keeps some codes that ISO has withdrawn, and the lemmatiser knows Norwegian by its written standard.
_MODERN = {"iw": "he", "jw": "jv", "no": "nb", "zh-Hant": "zh", "un": UNKNOWN, "xxx": UNKNOWN}


def detect_language(text: str) -> str:
    """CLD2's verdict. Where it has none, as on a few words, text in plain ASCII is taken for English."""
    # CLD2 rejects control characters and noncharacters.
    printable = text if text.isprintable() else " ".join(filter(str.isprintable, text.split()))
    code = pycld2.detect(printable, isPlainText=True, bestEffort=not printable.isascii())[2][0][1]
    code = _MODERN.get(code, code)
    if code == UNKNOWN or "-" in code:
        return "en" if printable.isascii() else UNKNOWN
    return str(code)


def macrolanguage(language: str) -> str:
    """The code under which the stop lists and the stemmers know a language: they have one Norwegian."""
    return "no" if language in ("nb", "nn") else language


@cache
def languages() -> dict[str, str]:
    """Code → name in English, in order of name."""
    detected = set(pycld2.DETECTED_LANGUAGES)
    names = {
        _MODERN.get(code, code): name.replace("_", " ").title()
        for name, code in pycld2.LANGUAGES
        if name in detected and "-" not in code and not name.startswith("X_")
    }
    return dict(sorted(names.items(), key=lambda item: item[1])) | {UNKNOWN: "Other"}


def language_code(language: str) -> str:
    """The code for what a user typed: `de`, `DE`, `de-AT` or `German`."""
    typed = language.strip().lower()
    code = re.split("[-_]", typed)[0]
    code = next((code for code, name in languages().items() if name.lower() == typed), _MODERN.get(code, code))
    if code not in languages():
        raise HermitError(
            f"language must be a code such as en, de or zh, or {UNKNOWN} for any other, not {language!r}."
        )
    return code
