"""Documents written from lists of paragraphs, as their programs write them."""

import io
import zipfile
from xml.sax.saxutils import escape

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_DUBLIN_CORE = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'


def packed(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def html(paragraphs):
    body = "".join(f"<p>{escape(paragraph)}</p>\n" for paragraph in paragraphs)
    return f"<!DOCTYPE html>\n<html><head><title>On the bank</title></head><body>{body}</body></html>"


def tei(body, header=""):
    return (
        '<?xml version="1.0"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>'
        f"<title>On the bank</title></titleStmt>{header}</fileDesc></teiHeader><text><body>{body}</body></text></TEI>"
    )


def docx(paragraphs, markup=""):
    body = "".join(f'<w:p><w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r></w:p>' for text in paragraphs)
    return packed(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
            "docProps/core.xml": "<core><creator>Ann</creator><created>2019-03-04</created></core>",
            "word/document.xml": f'<w:document xmlns:w="{_WORD}"><w:body>{body}{markup}</w:body></w:document>',
        }
    )


def epub(paragraphs, extra=None):
    """A chapter for each paragraph, packed in the wrong order."""
    numbers = range(len(paragraphs))
    items = "".join(f'<item id="c{n}" href="c%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers)
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    about = f"<metadata {_DUBLIN_CORE}><dc:title>Banks</dc:title><dc:date>1899-05</dc:date></metadata>"
    return packed(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/package.opf"/></container>',
            "book/package.opf": f"<package>{about}<manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"book/c {n}.xhtml": html([paragraphs[n]]) for n in reversed(numbers)},
            **(extra or {}),
        }
    )


def pdf(pages):
    """Each page is a list of lines in Windows-1252."""
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b""]
    font = b"<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    for lines in pages:
        shown = b"".join(b"<%s> Tj T* " % line.encode("cp1252").hex().encode() for line in lines)
        text = b"BT /F1 10 Tf 14 TL 40 800 Td %s ET" % shown
        objects.append(b"<</Length %d>>\nstream\n%s\nendstream" % (len(text), text))
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources%s/Contents %d 0 R>>" % (font, len(objects))
        )
    kids = b" ".join(b"%d 0 R" % number for number in range(4, len(objects) + 1, 2))
    objects[1] = b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages))
    data, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    return data + b"xref\n0 %d\n%strailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % (
        size,
        table,
        size,
        len(data),
    )
