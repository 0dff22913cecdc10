"""Parsing XML without loading anything from outside the file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lxml import etree

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers.limits import oversized
from hermit_core.corpus.readers.open_file import OpenFile

SAFELY: dict[str, Any] = {
    "resolve_entities": "internal",
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
}


@contextmanager
def parsing(source: OpenFile) -> Iterator[None]:
    """Turn the parser's errors into messages that name the file."""
    try:
        yield
    except etree.XMLSyntaxError as error:
        if re.search("text node|huge", error.msg, re.IGNORECASE):
            raise oversized(f"{source.name}, line {error.lineno}") from error
        raise HermitError(f"{source.name} is not well-formed XML: {' '.join(error.msg.split())}.") from error
    except LookupError as error:
        raise HermitError(
            f"XML cannot be read as {source.options.encoding}. Leave the encoding to the file."
        ) from error


def parse(source: OpenFile, data: bytes) -> etree._Element:
    """The root of one part of a packed document."""
    with parsing(source):
        return etree.fromstring(data.lstrip(), etree.XMLParser(**SAFELY))


def first_text(root: etree._Element, path: str) -> str:
    """The text of the first element on the `path` that has any."""
    texts = (" ".join("".join(map(str, element.itertext())).split()) for element in root.iterfind(path))
    return next(filter(None, texts), "")


def title_and_author(root: etree._Element, title: str = ".//{*}title", author: str = ".//{*}creator") -> dict[str, str]:
    """As far as they are on these paths, which by default are Dublin Core's."""
    fields = {"title": first_text(root, title), "author": first_text(root, author)}
    return {name: value for name, value in fields.items() if value}
