"""The loose markup of Senseval and vertical files, which is seldom well-formed XML. Nothing is ever loaded."""

import re
from html import unescape
from html.entities import html5

_ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{1,32};)")
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
# The British National Corpus's own.
_NAMED = html5 | {"bquo;": "“", "equo;": "”", "ins;": "″", "ft;": "′"}


def decode(text: str) -> str:
    """Entities as their characters. One that no list has stays as written."""
    if "&" not in text:
        return text
    return _ENTITY.sub(
        lambda entity: unescape(entity[0]) if entity[1][0] == "#" else _NAMED.get(entity[1], entity[0]), text
    )


def attributes(tag: str) -> dict[str, str]:
    return {name: decode(double or single or bare) for name, double, single, bare in _ATTRIBUTE.findall(tag)}
