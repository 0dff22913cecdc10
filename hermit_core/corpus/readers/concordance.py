"""The lines of a concordance as instances: without tags, with the hit marked, and named after the hits."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.roles import is_one_word
from hermit_core.corpus.readers.rows import UNMARKED, Rows
from hermit_core.corpus.text.language import detect_language, language_code

_GLUE = re.compile(r"\s*<g\s*/>\s*")
_STRUCTURE = re.compile(r"</?(?:[A-Za-z][A-Za-z0-9_.:-]+|[spugqbilwc])(?:\s[^<>]*)?/?>")
_DOUBLED_APOSTROPHE = re.compile(r"(?<=\w)''(?=\w)|(?<= )''(?=(?:s|d|m|t|re|ve|ll)\b)")
_LONE_TAG = re.compile(r"(?<=\S)(?: ?(?:/[^\s/]+)*?/|_)([A-Z][A-Z0-9$:.+-]*)(?:/\S*)?(?=\s|$)")
"""`bank/NN`, `bank /NN/bank-n` or `bank_NN1`, where few other words have a tag."""
_SPACE_BEFORE_SLASH = re.compile(r"(?<=\S) +/(?=\S)")
_SAMPLE = 50
_SENTENCE_WORDS = 6
_ONE_WORD_SHARE = 0.9

Untag = Callable[[str], tuple[str, list[list[str]]]]
"""Gives a text without its words' attributes, and the attributes of each word."""


class Concordance:
    """Joins each line's three cells, and flags a line that the file has had before."""

    def __init__(self, source: OpenFile) -> None:
        self._report = source.report
        self._seen: set[int] = set()

    def fill(self, rows: Rows, lefts: list[str], hits: list[str], rights: list[str]) -> None:
        """Give the `rows` their texts and marks, from the three columns."""
        hits = [re.sub(r"^\s*<+(?!\w+>.)(.*?)>+\s*$", r"\1", hit) if "</" not in hit else hit for hit in hits]
        lefts, hits, rights = (list(map(_without_structure, cells)) for cells in (lefts, hits, rights))
        untag_hit = _untagger(hits[:_SAMPLE]) or _without_lone_tags
        untag_side = _untagger(lefts[:_SAMPLE] + rights[:_SAMPLE])
        if untag_side and _is_cut_to_width(lefts[:_SAMPLE]):
            lefts = [left.strip().partition(" ")[2] for left in lefts]
            rights = [right.strip().rpartition(" ")[0] for right in rights]
        rows.texts, spans, attributes, repeated = [], [], [], []
        for left, hit, right in zip(lefts, hits, rights, strict=True):
            hit, hit_attributes = untag_hit(hit)
            if untag_side:
                left, right = untag_side(left)[0], untag_side(right)[0]
            left, hit, right = (" ".join(cell.split()) for cell in (left, hit, right))
            rows.texts.append(" ".join(filter(None, (left, hit, right))))
            start = len(left) + 1 if left else 0
            spans.append((start, start + len(hit)) if hit else UNMARKED)
            attributes.append(hit_attributes)
            line = hash((left, hit, right))
            repeated.append("yes" if line in self._seen else "no")
            self._seen.add(line)
        self._report.repeated += repeated.count("yes")
        rows.metadata["repeated"] = repeated
        for name, column in _attribute_columns(attributes).items():
            rows.metadata.setdefault(name, column)
        rows.is_concordance = True
        # DWDS can give a whole sentence as the hit, between its neighbours.
        words = [len(text[start:end].split()) for text, (start, end) in zip(rows.texts, spans, strict=True)]
        if 2 * sum(count >= _SENTENCE_WORDS for count in words) > len(words) and not is_one_word(hits):
            rows.sentence = spans
        else:
            rows.marked = spans


def shared_word(rows: Rows, language: str | None) -> str:
    """A name for marked targets that come with none: their lemma, or else the words that they share."""
    import simplemma

    spans = zip(rows.texts, rows.marked or [], strict=True)
    forms = Counter(normal_form(text[start:end]) for text, (start, end) in spans if start >= 0)
    language = language_code(language) if language else detect_language(" ".join(rows.texts[:200]))
    lemmas: Counter[str] = Counter()
    for form, count in forms.most_common(50):
        words = form.split()
        # simplemma raises for a language that it lacks, and then the form stands for its lemma.
        with suppress(ValueError):
            words[:1] = [simplemma.lemmatize(word, language) for word in words[:1]]
        lemmas[" ".join(words)] += count
    name = max(lemmas, key=lemmas.__getitem__, default="")
    beginnings = [word[: max(3, len(word) - 2)] for word in normal_form(name).split()]
    pattern = re.compile(r"\S* ".join(map(re.escape, beginnings)))
    alike = sum(count for form, count in forms.items() if pattern.search(form))
    if max(alike, lemmas[name]) >= _ONE_WORD_SHARE * forms.total():
        return name
    return _shared_words(forms) or f"{name} etc."


def _shared_words(forms: Counter[str]) -> str:
    """Such as `mother of all …`: the commonest hit, with an ellipsis for the words that the others do not have."""
    counts = Counter(word for form in forms.elements() for word in set(form.split()))
    commonest = forms.most_common(1)[0][0].split()
    words = [word if counts[word] >= _ONE_WORD_SHARE * forms.total() else "…" for word in commonest]
    return re.sub("…( …)+", "…", " ".join(words)) if set(words) != {"…"} else ""


def _without_structure(cell: str) -> str:
    return _DOUBLED_APOSTROPHE.sub("'", _STRUCTURE.sub(" ", _GLUE.sub("", cell)))


def _is_cut_to_width(sides: Sequence[str]) -> bool:
    """CQP cuts its lines at a number of characters, which leaves a piece of a word or of a tag at each end."""
    widths = Counter(map(len, sides))
    return len(set(sides)) >= 10 and 5 * sum(count for _, count in widths.most_common(3)) > 4 * len(sides)


def _untagger(sample: Sequence[str]) -> Untag | None:
    """For text in which most words have attributes: `word_TAG`, `word/TAG/lemma` or `word /TAG/lemma`."""
    text = " ".join(sample)
    is_spaced = 3 * len(_SPACE_BEFORE_SLASH.findall(text)) > len(text.split())
    tokens = (_SPACE_BEFORE_SLASH.sub("/", text) if is_spaced else text).split()
    tags = Counter(token.rpartition("_")[2] for token in tokens if "_" in token[1:-1])
    if 2 * sum("/" in token for token in tokens) > len(tokens):
        mark = "/"
    elif 2 * tags.total() > len(tokens) and all(tag.isupper() or len(tag) < 4 for tag, _ in tags.most_common(1)):
        mark = "_"
    else:
        return None
    usual = Counter(token.count(mark) for token in tokens if mark in token).most_common(1)[0][0]

    def untag(cell: str) -> tuple[str, list[list[str]]]:
        tokens = (_SPACE_BEFORE_SLASH.sub("/", cell) if is_spaced else cell).split()
        # CLAWS gives a word several tags where it is unsure, and a slash can be part of a word.
        parts = [token.split(mark) if mark == "_" else token.rsplit(mark, usual) for token in tokens]
        return " ".join(part[0].strip(mark) or mark for part in parts), [part[1:] for part in parts]

    return untag


def _without_lone_tags(hit: str) -> tuple[str, list[list[str]]]:
    return _LONE_TAG.sub("", hit), [[tag] for tag in _LONE_TAG.findall(hit)]


def _attribute_columns(attributes: Sequence[list[list[str]]]) -> dict[str, list[str]]:
    """The hits' tags, which are the attribute that is in capitals, and their lemmas."""
    columns: dict[str, list[str]] = {}
    for place in range(2):
        cells = [" ".join(word[place] for word in hit if place < len(word)) for hit in attributes]
        if filled := list(filter(None, cells)):
            tags = [cell for cell in filled if cell.isupper() or re.fullmatch(r"\w{1,3}\d|\w\w?", cell)]
            columns.setdefault("pos" if 2 * len(tags) > len(filled) else "hit lemma", cells)
    return columns
