"""How often a preset answers "one sense" for SemCor's words with ten uses or more, rightly and wrongly."""

import argparse
from collections import Counter

from benchmarks.quality import SETS
from hermit_core.senses.induction import induce_words
from hermit_core.senses.methods import PRESETS
from hermit_core.senses.params import Params

FEWEST_USES = 10
ONE, TWO = "One gold sense", "A second sense with a quarter of the uses"


def kind(gold: list[str]) -> str | None:
    sizes = sorted(Counter(gold).values(), reverse=True)
    if len(gold) < FEWEST_USES:
        return None
    return ONE if len(sizes) == 1 else TWO if 4 * sizes[1] >= len(gold) else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", choices=PRESETS, default="contextual")
    params = Params.of(parser.parse_args().preset)
    evidence = SETS["semcor"].study().gather(None, params)
    print('| Words with | Words | Answered "one sense" |\n| --- | --- | --- |')
    for wanted in (ONE, TWO):
        words = {word: found for word, found in evidence.items() if kind(found.contexts.gold.tolist()) == wanted}
        single = sum(senses.count == 1 for senses in induce_words(words, params))
        print(f"| {wanted} | {len(words)} | {single} ({single / len(words):.0%}) |", flush=True)


if __name__ == "__main__":
    main()
