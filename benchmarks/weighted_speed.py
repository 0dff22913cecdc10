"""What the weighted preset takes for one word, as the word grows."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial

from benchmarks.drawn_text import WORD, sentences
from hermit_core.corpus.text.targets import contexts_of
from hermit_core.senses.fit import Evidence
from hermit_core.senses.induction import fit_word
from hermit_core.senses.params import Params

PARAMS = Params.of("weighted")
THRESHOLDS = (0.05, 0.1, 0.15, 0.2, 0.3)


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def row(count: int) -> str:
    texts, _ = sentences(count)
    evidence = Evidence(contexts_of(texts, WORD, "en"))
    from_scratch = milliseconds(lambda: fit_word(evidence, PARAMS).senses(PARAMS))
    tracemalloc.start()
    fit = fit_word(evidence, PARAMS)
    fit.senses(PARAMS)
    memory = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    move = max(milliseconds(partial(fit.senses, Params.of("weighted", threshold=at))) for at in THRESHOLDS)

    stability = milliseconds(partial(fit.clusterer.stability, PARAMS))
    times = " | ".join(f"{value:,.0f} ms" for value in (from_scratch, move, stability))
    return f"| {count:,} | {times} | {memory:,.0f} MB |"


def main() -> None:
    row(100)  # Imports, and loads the kernels.
    print("| Contexts | Senses from scratch | Slowest threshold move | Stability | Peak memory |")
    print("| --- " * 5 + "|")
    for count in (200, 2_000, 10_000, 100_000):
        print(row(count), flush=True)


if __name__ == "__main__":
    main()
