"""Every committee in a list that can be searched, and the downloads."""

import streamlit as st

from hermit_core.api.thesaurus import counts_bytes, frame_csv
from hermit_core.senses.committees.counts import WORD_CLASSES
from hermit_core.ui.cache import cached
from hermit_core.ui.committees.lookup import Lookup
from hermit_core.ui.controls import download, typed
from hermit_core.ui.text import caption


def all_committees(lookup: Lookup) -> None:
    thesaurus, word_class = lookup.thesaurus, lookup.entry.word_class
    committees = cached((*lookup.grouping_key, "list"), lambda: thesaurus.committees(word_class))
    hint = "Search the members and features"
    wanted = typed("search", label=hint, placeholder=hint, label_visibility="collapsed").strip()
    in_members, in_features = (
        committees[name].astype(str).str.contains(wanted, case=False, regex=False) for name in ("members", "features")
    )
    found = committees.iloc[[*committees.index[in_members], *committees.index[in_features & ~in_members]]]
    widths = {"committee": st.column_config.NumberColumn(width=90), "members": st.column_config.TextColumn(width=400)}
    st.dataframe(found, hide_index=True, height=420, column_config=widths)
    caption(f"{len(found):,} of {len(committees):,} committees of {WORD_CLASSES[word_class]}, the tightest first.")


def downloads(lookup: Lookup) -> None:
    thesaurus, counts, word_class = lookup.thesaurus, lookup.thesaurus.counts, lookup.entry.word_class
    files = {
        "This word's senses (JSON)": ("senses.json", lambda: thesaurus.senses_bytes(".json", [lookup.entry.word])),
        "Every word's senses (CSV)": ("senses.csv", lambda: thesaurus.senses_bytes(".csv")),
        "Every word's senses (JSON)": ("senses.json", lambda: thesaurus.senses_bytes(".json")),
        f"The committees of {WORD_CLASSES[word_class]} (CSV)": (
            "committees.csv",
            lambda: frame_csv(thesaurus.committees(word_class)),
        ),
        "The counts (CSV)": ("counts.csv", lambda: counts_bytes(counts, ".csv")),
        "The counts (Parquet)": ("counts.parquet", lambda: counts_bytes(counts, ".parquet")),
    }
    for label, (name, content) in files.items():
        download(label, content, name, width=320)
    caption("The counts can be loaded again here, or given to hermit committees, with no need to parse again.")
