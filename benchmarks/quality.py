"""Every preset and baseline on every labelled set, with the spread over seeds.

Settings are chosen on the tuning sets alone. The others are only for reporting.
"""

import argparse
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from benchmarks.speed import SHARED
from hermit_core import read_corpus, score
from hermit_core.api.library import Induction
from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers import ReadOptions
from hermit_core.scoring.evaluation import Evaluation
from hermit_core.scoring.metrics.scores import TITLES, Scores, format_score
from hermit_core.senses.induction import induce_words
from hermit_core.senses.methods import PRESETS
from hermit_core.senses.params import SEED, Params
from hermit_core.senses.study import Study, open_study

DATA = SHARED / "data"
MEASURES = ("geometric_mean", "v_measure", "f_score", "ari", "ami", "senses")
GRADED_MEASURES = ("fuzzy_nmi", "fuzzy_bcubed")
FEWEST_FOR_NO_SINGLES = 10


@dataclass(frozen=True)
class LabelledSet:
    corpus: Path | Callable[[], pd.DataFrame]
    gold: Path | None = None
    training: Path | None = None
    use: str = "held out"

    def study(self) -> Study:
        training = self.training and read_corpus(self.training)
        corpus = read_corpus(self.corpus() if callable(self.corpus) else self.corpus)
        return open_study(corpus, training, self.gold, ReadOptions())


def senseval_words() -> pd.DataFrame:
    """*Hard*, *interest*, *line* and *serve*, from NLTK's `senseval` corpus."""
    from nltk.corpus import senseval

    try:
        instances = senseval.instances()
    except LookupError as error:
        raise HermitError("It needs NLTK's senseval corpus.") from error
    rows = []
    for use in instances:
        words = [token[0] if isinstance(token, tuple) else token for token in use.context]
        left, right = " ".join(words[: use.position]), " ".join(words[use.position + 1 :])
        rows.append((use.word.partition("-")[0], left, words[use.position], right, use.senses[0]))
    return pd.DataFrame(rows, columns=["word", "left", "target", "right", "gold"])


def oxford_words() -> pd.DataFrame:
    """The words with Oxford senses that were kept from the encoders' training. It needs NLTK's `wordnet` corpus."""
    from scripts.encoder.lessons import tuning_contexts

    try:
        return pd.DataFrame(tuning_contexts(DATA), columns=["word", "left", "target", "right", "gold"])
    except LookupError as error:
        raise HermitError("It needs NLTK's wordnet corpus.") from error


_2010, _2013 = DATA / "semeval-2010", DATA / "semeval-2013"
SETS = {
    "semeval-2013": LabelledSet(_2013 / "contexts", _2013 / "gold.key", use="tuning"),
    "semcor": LabelledSet(DATA / "semcor-wsi" / "dev.csv", use="tuning"),
    "russe": LabelledSet(DATA / "russe" / "wiki-wiki.csv", use="tuning"),
    "nordiachange": LabelledSet(DATA / "change" / "nordiachange-1", use="tuning"),
    "oxford": LabelledSet(oxford_words, use="tuning"),
    "dwug-en": LabelledSet(DATA / "change" / "dwug-en"),
    "senseval": LabelledSet(senseval_words),
    "senseval-2": LabelledSet(DATA / "formats" / "senseval2-art.xml"),
    "semeval-2010": LabelledSet(_2010 / "test_data", _2010 / "gold.key"),
    "semeval-2010-trained": LabelledSet(_2010 / "test_data", _2010 / "gold.key", _2010 / "training_data.tar.xz"),
}


def runs(study: Study, preset: str, seeds: int, jobs: int | None) -> Iterator[tuple[Evaluation, int]]:
    """For each seed the scores, and the number of one-context senses among words that have ten contexts or more."""
    evidence = study.gather(None, Params.of(preset), jobs)
    for seed in range(seeds if SEED in Params.of(preset).method.settings else 1):
        found = list(induce_words(evidence, Params.of(preset, seed=seed), jobs))
        singles = sum(int((word.sizes == 1).sum()) for word in found if len(word.labels) >= FEWEST_FOR_NO_SINGLES)
        yield score(Induction({word.contexts.word: word for word in found}), study.gold), singles


def cells(scores: Sequence[Scores], measures: Sequence[str]) -> Iterator[str]:
    for name in measures:
        values = [getattr(run, name) for run in scores]
        spread = f" ± {format_score(name, statistics.stdev(values))}" if len(set(values)) > 1 else ""
        yield format_score(name, statistics.mean(values)) + spread


def print_table(name: str, labelled: LabelledSet, presets: Sequence[str], seeds: int, jobs: int | None) -> None:
    study, results = labelled.study(), {}
    for preset in presets:
        try:
            results[preset] = list(runs(study, preset, seeds, jobs))
        except HermitError as error:
            print(f"{preset} is left out of {name}. {error}", file=sys.stderr)
    if not results:
        return
    first, _ = next(iter(results.values()))[0]
    measures = MEASURES + GRADED_MEASURES * first.graded
    rows = [["", *(TITLES[measure] for measure in measures), "One-context senses"], ["---"] * (len(measures) + 2)]
    for preset, found in results.items():
        singles = statistics.mean(count for _, count in found)
        rows.append([f"`{preset}`", *cells([run.all for run, _ in found], measures), f"{singles:.0f}"])
    rows += [[baseline, *cells([groups["all"]], measures), ""] for baseline, groups in first.baselines.items()]
    print(f"\n### {name} ({labelled.use}): {first.all.words:,} words, {first.all.instances:,} contexts\n")
    print("\n".join(f"| {' | '.join(row)} |" for row in rows), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="+", default=list(SETS), help=f"of {', '.join(SETS)}, or labelled files")
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    print(f"Means over {options.seeds} seeds, with the standard deviation where the seed matters.")
    for name in options.sets:
        labelled = SETS.get(name) or LabelledSet(Path(name))
        try:
            print_table(name, labelled, options.presets, options.seeds, options.jobs)
        except HermitError as error:
            print(f"{name} is left out. {error}", file=sys.stderr)


if __name__ == "__main__":
    main()
