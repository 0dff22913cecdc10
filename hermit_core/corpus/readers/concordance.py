"""The lines of a concordance, from Sketch Engine or AntConc, as the instances of one word."""

import re
from collections import Counter
from contextlib import suppress

from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.rows import Rows
from hermit_core.corpus.text.language import detect_language, language_code

_GLUE = re.compile(r"\s*<g\s*/>\s*")
_STRUCTURE = re.compile(r"</?(?:s|p|doc|text|coll)(?:\s[^<>]*)?>", re.IGNORECASE)
# `bank/NN`, `bank /NN/bank-n` and AntConc's `bank_NN1`.
_TAG = re.compile(r"(?<=\S)(?: ?(?:/[^\s/]+)*?/|_)([A-Z][A-Z0-9$:.+-]*)(?:/\S*)?(?=\s|$)")
_ATTRIBUTES = re.compile(r"(?<=\S) ?/(\S+)")


class Concordance:
    """Joins each line's three cells, and flags a line that the file has had before."""

    def __init__(self, source: OpenFile) -> None:
        self._report = source.report
        self._seen: set[int] = set()

    def fill(self, rows: Rows, lefts: list[str], keys: list[str], rights: list[str]) -> None:
        key_tag = _ATTRIBUTES if 2 * sum("/" in key for key in keys) > len(keys) else _TAG
        sample = _STRUCTURE.sub(" ", " ".join(lefts[:50] + rights[:50]))
        side_tags = 2 * len(key_tag.findall(sample)) > len(key_tag.sub("", sample).split())
        rows.marked, tags, repeated = [], [], []
        for cells in zip(lefts, keys, rights, strict=True):
            left, key, right = (_STRUCTURE.sub(" ", _GLUE.sub("", cell)) for cell in cells)
            key = key.strip().removeprefix("<").removesuffix(">")
            tags.append(" ".join(key_tag.findall(key)))
            key = key_tag.sub("", key)
            if side_tags:
                left, right = key_tag.sub("", left), key_tag.sub("", right)
            left, key, right = (" ".join(cell.split()) for cell in (left, key, right))
            rows.texts.append(" ".join(filter(None, (left, key, right))))
            start = len(left) + bool(left)
            rows.marked.append((start, start + len(key)) if key else (-1, -1))
            line = hash((left, key, right))
            repeated.append("yes" if line in self._seen else "no")
            self._seen.add(line)
        self._report.repeated += repeated.count("yes")
        rows.metadata["repeated"] = repeated
        if any(tags):
            rows.metadata.setdefault("pos", tags)


def shared_word(rows: Rows, language: str | None) -> str:
    """A name for marked targets that come with none: the lemma that most of them have."""
    import simplemma

    spans = zip(rows.texts, rows.marked or [], strict=True)
    forms = Counter(normal_form(text[start:end]) for text, (start, end) in spans if start >= 0)
    language = language_code(language) if language else detect_language(" ".join(rows.texts[:200]))
    lemmas: Counter[str] = Counter()
    for form, count in forms.most_common(20):
        words = form.split()
        # simplemma raises for a language that it lacks, and then the form stands for its lemma.
        with suppress(ValueError):
            words[:1] = [simplemma.lemmatize(word, language) for word in words[:1]]
        lemmas[" ".join(words)] += count
    return max(lemmas, key=lemmas.__getitem__, default="")
