"""CBC from a table of counts to every word's senses, and the time of a look-up on the Committees page."""

import resource
import time
from statistics import median

import numpy as np
import pandas as pd

from benchmarks.harness import SCREEN, chromium, serve, settle, visit
from hermit_core import find_committees
from hermit_core.senses.committees.table import sample_counts

WORDS = 4000
COMMON_FEATURE = 20
LOOKED_UP = ("plant", "charge", "court", "interest", "mouse", "heart", "paper", "arm", "table", "water", "suit", "crop")


def nouns(copies: int) -> pd.DataFrame:
    """The sample counts' most frequent nouns, or several noisy copies of them.

    The copies share the common features, so the cost of the products grows with the square of the vocabulary, as it
    does in real text. Each has rare features of its own.
    """
    counts, random = sample_counts(), np.random.default_rng(0)
    pairs = counts.matrix[np.flatnonzero(counts.classes == "n")[:WORDS]].tocoo()
    is_rare = np.bincount(pairs.col)[pairs.col] < COMMON_FEATURE
    parts = [
        pd.DataFrame(
            {
                "word": pairs.row + copy * WORDS,
                "feature": pairs.col + copy * len(counts.features) * is_rare,
                "count": random.poisson(2 * pairs.data) if copy else pairs.data,
            }
        )
        for copy in range(copies)
    ]
    return pd.concat(parts).astype({"word": str, "feature": str})


def time_senses(copies: int) -> str:
    table = nouns(copies)
    start, cpu = time.perf_counter(), time.process_time()
    senses = dict(find_committees(table, min_count=1))
    took, cpu = time.perf_counter() - start, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    found = sum(map(len, senses.values()))
    return f"| {len(senses):,} | {len(table):,} | {found:,} | {took:.1f} | {cpu:.1f} | {peak:.2f} |"


def time_look_ups() -> list[float]:
    """From the Enter key to the word's senses on the screen, each word for the first time."""
    times = []
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport=SCREEN)
        visit(page, f"{server.url}/committees?word=bank")
        for word in LOOKED_UP:
            page.get_by_role("textbox", name="Word").fill(f"{word}.n")
            before, start = page.locator(".committee").first.inner_text(), time.perf_counter()
            page.keyboard.press("Enter")
            page.wait_for_function("old => document.querySelector('.committee')?.innerText !== old", arg=before)
            times.append(time.perf_counter() - start)
            settle(page)
    return times


if __name__ == "__main__":
    find_committees()["plant"]  # Compiles the kernels, or loads them.
    print("| Words | Pairs | Senses | Seconds | CPU seconds | Peak GB |\n" + "| --- " * 6 + "|")
    for size in (1, 10):
        print(time_senses(size), flush=True)
    look_ups = time_look_ups()
    print(
        f"\nA look-up on the page: median {median(look_ups):.2f} s, slowest {max(look_ups):.2f} s of {len(look_ups)}."
    )
