"""Counts as a file: a table of word, feature and count."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow
import pyarrow.parquet

from hermit_core.base.errors import HermitError
from hermit_core.base.folders import app_folder
from hermit_core.senses.committees.counts import Counts

COLUMNS = ["word", "feature", "count"]
SAMPLE_COUNTS = app_folder() / "sample_data" / "counts" / "english.parquet"
SAMPLE_LANGUAGE = "en"

_PARQUET = b"PAR1"
_DELIMITER = re.compile(rb"[\t,;]")
_LONGEST_HEADER = 1000


@cache
def sample_counts() -> Counts:
    description = "the sample counts (English); the features are grammatical contexts from spaCy's en_core_web_sm"
    return Counts.of(pd.read_parquet(SAMPLE_COUNTS), description, grammatical=True)


def has_count_columns(names: Iterable[object]) -> bool:
    return set(COLUMNS) <= set(map(_plain, names))


def is_table_of_counts(path: Path) -> bool:
    with path.open("rb") as stream:
        header = stream.readline(_LONGEST_HEADER)
    if not header.startswith(_PARQUET):
        return has_count_columns(name.decode("utf-8-sig", "replace") for name in _DELIMITER.split(header))
    try:
        return has_count_columns(pyarrow.parquet.read_schema(path).names)
    except (pyarrow.ArrowException, OSError):
        return False


def read_counts(name: str, content: bytes, encoding: str | None = None) -> Counts:
    """From Parquet, or from text with commas, semicolons or tabs."""
    try:
        if content.startswith(_PARQUET):
            return counts_of_table(name, pd.read_parquet(io.BytesIO(content)))
        delimiter = match[0].decode() if (match := _DELIMITER.search(content[:_LONGEST_HEADER])) else ","
        # Tab-separated files are mostly written without quoting, and then a quote is part of the text.
        quoted = delimiter != "\t" or content.startswith(b'"')
        table = pd.read_csv(
            io.BytesIO(content),
            sep=delimiter,
            dtype=str,
            na_filter=False,
            skipinitialspace=True,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            encoding=encoding or "utf-8-sig",
        )
    except HermitError:
        raise
    except UnicodeError as error:
        raise HermitError(f"{name} is not in {encoding or 'UTF-8'}. Save it so, or name its encoding.") from error
    except (ValueError, LookupError, OSError, pyarrow.ArrowException) as error:
        raise HermitError(f"{name} cannot be read as a table of counts: {str(error).strip()}") from error
    return counts_of_table(name, table)


def counts_of_table(name: str, table: pd.DataFrame) -> Counts:
    table = table.rename(columns=_plain)
    if any(list(table.columns).count(column) != 1 for column in COLUMNS):
        raise HermitError(f"{name} needs one column each named word, feature and count.")
    word, feature = (table[column].astype("string").str.strip().fillna("") for column in COLUMNS[:2])
    count = pd.to_numeric(table["count"], errors="coerce").to_numpy(np.float64, na_value=np.nan)
    faults = {
        "no word": word == "",
        "no feature": feature == "",
        "no count of 0 or more": ~(count >= 0) | np.isinf(count),
    }
    for fault, rows in faults.items():
        if rows.any():
            raise HermitError(f"{name}: row {np.argmax(rows) + 1:,} below the header has {fault}.")
    clean = pd.DataFrame({"word": word.array, "feature": feature.array, "count": count})
    return Counts.of(clean, f"{name}, a table of counts", grammatical=True)


def _plain(name: object) -> str:
    return str(name).strip().strip('"').lower()
