"""What a user can tell the readers. Whatever is left as None is worked out from the content."""

import codecs
from dataclasses import asdict, dataclass
from typing import Any

from hermit_core.base.errors import HermitError

FORMATS = {
    "text": "Plain text",
    "html": "HTML",
    "tei": "TEI",
    "docx": "Word document",
    "epub": "EPUB",
    "pdf": "PDF",
    "csv": "Table (CSV or TSV)",
    "xlsx": "Table (xlsx)",
    "jsonl": "Table (JSON Lines)",
    "parquet": "Table (Parquet)",
    "concordance": "Concordance",
    "semeval-2010": "SemEval-2010 XML",
    "semeval-2013": "SemEval-2013 XML",
    "senseval": "Senseval XML",
    "conllu": "CoNLL-U",
    "vertical": "Vertical",
    "tagged": "Tagged text (word_TAG)",
}
LAYOUTS = {"paragraphs": "Lines are wrapped: a blank line ends a paragraph", "lines": "Each line stands alone"}
DELIMITERS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|"}
ROLES = {
    "text": "the context",
    "word": "the target word",
    "gold": "the gold sense",
    "id": "each row's id",
    "offsets": "the target's start and end, such as 17:25",
    "start": "the target's start",
    "end": "the target's end",
    "left": "a concordance's left side",
    "kwic": "a concordance's key word",
    "right": "a concordance's right side",
}
TOKEN_ROLES = {
    "token": "a tagged text's words as written",
    "lemma": "a tagged text's lemmas",
    "pos": "a tagged text's parts of speech",
}


@dataclass(frozen=True)
class ReadOptions:
    """Plain values, so that they can be stored as JSON. A column of "" says that no column has that role."""

    format: str | None = None
    language: str | None = None
    encoding: str | None = None
    layout: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    text_column: str | None = None
    word_column: str | None = None
    gold_column: str | None = None
    id_column: str | None = None
    offsets_column: str | None = None
    start_column: str | None = None
    end_column: str | None = None
    left_column: str | None = None
    kwic_column: str | None = None
    right_column: str | None = None
    token_column: str | None = None
    lemma_column: str | None = None
    pos_column: str | None = None
    header_row: int | None = None
    """The number of a table's header line or row, counted from 1, or 0 if it has none."""

    def __post_init__(self) -> None:
        for name, choices in (("format", FORMATS), ("layout", LAYOUTS), ("delimiter", DELIMITERS)):
            if (value := getattr(self, name)) is not None and value not in choices:
                raise HermitError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
        if self.header_row is not None and (not isinstance(self.header_row, int) or self.header_row < 0):
            raise HermitError(f"header_row must be a row's number, or 0 for no header, not {self.header_row!r}.")
        if self.encoding is not None:
            try:
                "".encode(codecs.lookup(self.encoding).name)
            except (LookupError, ValueError):
                raise HermitError(f"encoding must be a name such as utf-8 or cp1252, not {self.encoding!r}.") from None

    @property
    def columns(self) -> dict[str, str]:
        """The column chosen for each role that the user has settled."""
        return {role: column for role in ROLES | TOKEN_ROLES if (column := getattr(self, f"{role}_column")) is not None}

    @property
    def chosen(self) -> dict[str, Any]:
        """The options that the user has set."""
        return {name: value for name, value in asdict(self).items() if value is not None}
