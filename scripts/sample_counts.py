"""Write the sample counts. It needs spaCy's en_core_web_sm and these corpora of NLTK's, and parses for minutes."""

import pyarrow
import pyarrow.parquet

from hermit_core.cli.terminal import progress_bar, say
from hermit_core.senses.committees.counts import count_features
from hermit_core.senses.committees.table import SAMPLE_COUNTS
from hermit_core.senses.params import Params
from scripts.english_text import read_sources

SOURCES = ("framenet_v17", "gutenberg", "inaugural", "masc_tagged", "state_union")
LEAST_TOTAL = 20

if __name__ == "__main__":
    with progress_bar() as progress:
        counts = count_features([read_sources(SOURCES)], Params.of("cbc"), progress)
    table = counts.to_frame()
    table = table[table.groupby("word")["count"].transform("sum") >= LEAST_TOTAL]
    table = table[table.groupby("feature")["count"].transform("size") > 1]
    # Sorted by feature, the names repeat and compress well.
    table = table.sort_values(["feature", "word"]).astype({"word": str, "feature": str})
    pyarrow.parquet.write_table(
        pyarrow.Table.from_pandas(table, preserve_index=False),
        SAMPLE_COUNTS,
        row_group_size=len(table),
        use_dictionary=["word", "count"],
        column_encoding={"feature": "DELTA_BYTE_ARRAY"},
        compression="zstd",
        compression_level=19,
    )
    say(counts.description)
    say(f"{table.nunique().to_dict()}, {len(table):,} rows, {SAMPLE_COUNTS.stat().st_size:,} bytes")
