"""Word's docx files."""

from collections.abc import Iterator

import mammoth

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers import limits
from hermit_core.corpus.readers.archives import check_zip, open_entry, open_zip
from hermit_core.corpus.readers.dates import date_in, date_in_name
from hermit_core.corpus.readers.open_file import OpenFile
from hermit_core.corpus.readers.plain import read_paragraphs
from hermit_core.corpus.readers.rows import Piece
from hermit_core.corpus.readers.safe_xml import first_text, parse, title_and_author
from hermit_core.corpus.readers.web_page import html_paragraphs

_PROPERTIES = "docProps/core.xml"


def read(source: OpenFile) -> Iterator[Piece]:
    archive = open_zip(source.name, source.seekable())
    if source.uploaded:
        check_zip(source.name, source.seekable())
        limits.check_document(source.name, sum(e.file_size for e in archive.infolist() if "/media/" not in e.filename))
    if _PROPERTIES in archive.namelist():
        with open_entry(source.name, archive, archive.getinfo(_PROPERTIES)) as content:
            properties = parse(source, content.read())
        # The day on which the file was made says less of the text than a date in its name.
        date = date_in_name(source.name) or date_in(first_text(properties, "{*}created"))
        source.metadata = title_and_author(properties) | date
    try:
        page = mammoth.convert_to_html(source.seekable(), convert_image=lambda image: [])
    except Exception as error:  # It passes on whatever its zip and XML readers raise.
        raise HermitError(f"{source.name} is not a Word document, or is damaged.") from error
    return read_paragraphs(source, html_paragraphs([page.value], {}))
