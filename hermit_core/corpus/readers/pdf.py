"""The text layer of a PDF file."""

import re
import threading
from collections import Counter
from collections.abc import Iterator

import pypdfium2

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.dates import date_in, date_in_name
from hermit_core.corpus.readers.flowing_text import paragraphs_of
from hermit_core.corpus.readers.limits import check_unpacked
from hermit_core.corpus.readers.open_file import NotCorpusError, OpenFile
from hermit_core.corpus.readers.plain import SENTENCE_END, read_paragraphs
from hermit_core.corpus.readers.rows import Piece

_PDFIUM = threading.Lock()
"""PDFium must not be used by two threads at once, even on different files."""
_BROKEN_WORD = re.compile("[\x02\ufffe]")
"""What PDFium puts in the place of a hyphen and the line end after it."""
_PAGE_NUMBER = re.compile(r"[\W\d]*\d[\W\d]*")
_SHORT_LINE = 0.8


def read(source: OpenFile) -> Iterator[Piece]:
    lines = _without_running_heads(_pages(source))
    if not lines:
        raise NotCorpusError(source.name, "has no text layer, only pictures. Run it through text recognition (OCR).")
    margin = sorted(map(len, lines))[len(lines) * 3 // 4]

    def ends_paragraph(line: str) -> bool:
        """PDF has no paragraphs. A heading is a short line, and a paragraph ends in one with a full stop."""
        return len(line) < margin * (_SHORT_LINE if SENTENCE_END.search(line) else _SHORT_LINE / 2) and line[-1] != "-"

    text = "".join(f"{line}\n\n" if ends_paragraph(line) else f"{line}\n" for line in lines)
    return read_paragraphs(source, paragraphs_of(text))


def _pages(source: OpenFile) -> list[list[str]]:
    """The lines of each page."""
    texts, size = [], 0
    try:
        with _PDFIUM, pypdfium2.PdfDocument(source.seekable().read()) as document:
            about = document.get_metadata_dict(skip_empty=True)
            for page in document:
                texts.append(page.get_textpage().get_text_range())
                page.close()
                if source.uploaded:
                    check_unpacked(source.name, size := size + len(texts[-1]))
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        raise HermitError(f"{source.name} is not a PDF file, is damaged or has a password.") from error
    # The day on which the file was made says less of the text than a date in its name.
    date = date_in_name(source.name) or date_in(about.get("CreationDate", "")[:10])
    source.metadata = {name.lower(): about[name] for name in ("Title", "Author") if name in about} | date
    return [list(filter(None, map(str.strip, _BROKEN_WORD.sub("-\n", text).splitlines()))) for text in texts]


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """All lines but page numbers, and those that stand at the top or the foot of many pages."""

    def wording(line: str) -> str:
        return re.sub(r"\d+", "", line).strip()

    edges = Counter(words for lines in pages for words in set(map(wording, lines[:2] + lines[-2:])))
    running = {words for words, count in edges.items() if count >= max(3, len(pages) / 5)}
    return [
        line
        for lines in pages
        for place, line in enumerate(lines)
        if 2 <= place < len(lines) - 2 or not (wording(line) in running or _PAGE_NUMBER.fullmatch(line))
    ]
