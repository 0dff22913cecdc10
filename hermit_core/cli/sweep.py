"""Try every combination of windows and thresholds, and compare a setting with other systems, seeds and orders."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path

from hermit_core.analysis.comparison.difference import difference_table
from hermit_core.analysis.comparison.outcome import Outcome, outcome_measures
from hermit_core.analysis.comparison.stability import REPEATS, own_labels, repeat, spread_measures, spread_table
from hermit_core.analysis.comparison.sweep import (
    best,
    mean_over_thresholds,
    run_name,
    setting_at,
    setting_text,
    sweep_columns,
    sweep_window,
    threshold_of,
    threshold_text,
    typed_grid,
)
from hermit_core.analysis.comparison.table import ResultsTable
from hermit_core.api.library import output_suffix
from hermit_core.base.errors import HermitError
from hermit_core.base.files import write_whole
from hermit_core.base.parallel import Progress
from hermit_core.cli.options import (
    add_inputs,
    add_settings,
    add_study,
    add_targets,
    params_of,
    study_of,
    targets_of,
)
from hermit_core.cli.terminal import note, print_table, progress_bar, say
from hermit_core.corpus.key import Key
from hermit_core.corpus.readers.key import read_key, read_splits
from hermit_core.output import export
from hermit_core.scoring.evaluation import evaluate, require_overlap
from hermit_core.scoring.metrics.scores import TITLES, format_score, score_table
from hermit_core.scoring.standard import GoldStandard
from hermit_core.senses.fallback import runnable
from hermit_core.senses.induction import Words, induce_words
from hermit_core.senses.method import Grid
from hermit_core.senses.methods import PRESETS
from hermit_core.senses.params import Params
from hermit_core.senses.study import Study


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    add_study(parser)
    group = parser.add_argument_group("sweep")
    group.add_argument("--windows", metavar="N,N", help="by default those of the method's paper, or a range that suits")
    group.add_argument("--thresholds", metavar="X,X", help="likewise; 'auto' lets the method choose")
    group.add_argument("--out", metavar="FILE.csv", help="write a row for each setting, with scores as fractions")
    group = parser.add_argument_group("the setting that --preset and the settings give")
    group.add_argument("--spread", action="store_true", help=f"rerun it on {REPEATS} seeds, orders and samples")
    group.add_argument(
        "--against", action="append", default=[], metavar="PRESET|FILE.key", help="compare it with; may be repeated"
    )
    group.add_argument("--table", metavar="FILE", help="write its ranking with those and the baselines: .csv or .tex")
    add_targets(parser)
    add_settings(parser)


def run(args: argparse.Namespace) -> None:
    params, study = params_of(args), study_of(args)
    with progress_bar() as progress:
        params, notes = runnable(params, study.corpus.language, bool(args.preset), progress)
    grid = _grid(args, params)
    for window in grid.windows:
        setting_at(params, window, grid.thresholds[0])  # What the method would refuse is refused before any work.
    for path, suffixes in ((args.out, [".csv"]), (args.table, [".csv", ".tex"])):
        if path:
            output_suffix(path, suffixes)
    others = {name: _preset_or_key(name) for name in args.against}
    with progress_bar() as progress:
        words = study.gather(targets_of(args), params, args.jobs, progress, max(*grid.windows, params.window))
        gold = _gold(args, study, words)
        table = _rank(args, study, words, gold, params, others, progress) if others or args.table else None
        rows = [sweep_window(words, gold, params, size, grid.thresholds, args.jobs, progress) for size in grid.windows]
        repeats = []
        if args.spread:
            labels = own_labels(words, params, args.jobs, progress)
            repeats = [repeat(words, gold, params, labels, n, args.jobs, progress) for n in range(1, REPEATS + 1)]
    if args.out:
        write_whole(args.out, export.csv_bytes(sweep_columns([cell for row in rows for cell in row])))
    if table and args.table:
        latex = args.table.lower().endswith(".tex")
        write_whole(args.table, table.to_latex().encode() if latex else export.csv_bytes(table.columns()))
    for line in dict.fromkeys([*notes, *study.notes()]):
        note(line)
    _print_sweep(gold, rows)
    if repeats:
        say(f"\nSpread of {run_name(params)}")
        print_table(spread_table(repeats, spread_measures(gold)))
    if table:
        _print_ranking(table)


def _grid(args: argparse.Namespace, params: Params) -> Grid:
    grid = params.method.published_grid or params.method.grid
    windows = (params.window,) if "window" in args else grid.windows
    thresholds = (threshold_of(params),) if params.method.threshold.name in args else grid.thresholds
    return typed_grid(Grid(windows, thresholds), args.windows, args.thresholds)


def _preset_or_key(name: str) -> Params | Key:
    if name not in PRESETS and not Path(name).exists():
        raise HermitError(f"{name} is neither a preset ({', '.join(PRESETS)}) nor a file.")
    return PRESETS.get(name) or read_key(name)


def _gold(args: argparse.Namespace, study: Study, words: Words) -> GoldStandard | None:
    splits = read_splits(args.splits) if args.splits else None
    gold = GoldStandard.of([word.contexts for word in words.values()], study.gold, splits)
    if study.gold and not (gold and study.gold.only(words)):
        raise HermitError(f"{args.gold} labels none of these contexts: words and ids must be spelt alike in both.")
    return gold


def _rank(
    args: argparse.Namespace,
    study: Study,
    words: Words,
    gold: GoldStandard | None,
    params: Params,
    others: Mapping[str, Params | Key],
    progress: Progress,
) -> ResultsTable:
    if not gold:
        raise HermitError("Ranking systems needs gold labels. Give --gold, or an input with a gold column.")
    keys = {run_name(params): export.key(list(induce_words(words, params, args.jobs, progress)))}
    for name, other in others.items():
        if isinstance(other, Key):
            require_overlap(other, study.gold or gold.key)
            keys[name if Path(name).name in keys else Path(name).name] = other
        else:
            gathered = study.gather(targets_of(args), other, args.jobs, progress, other.window)
            keys[name] = export.key(list(induce_words(gathered, other, args.jobs, progress)))
    scored = {name: evaluate(key, gold.key, gold.splits, gold.graded, params.seed) for name, key in keys.items()}
    return ResultsTable(scored)


def _print_sweep(gold: GoldStandard | None, rows: Sequence[Sequence[Outcome]]) -> None:
    thresholds = [threshold_text(threshold_of(cell.params)) for cell in rows[0]]
    for name in outcome_measures(gold):
        lines = [
            [
                f"±{row[0].params.window}",
                *(format_score(name, value) for value in (*(c[name] for c in row), mean_over_thresholds(row, name))),
            ]
            for row in rows
        ]
        say(f"{TITLES[name]} by window and threshold")
        print_table([["", *thresholds, "Mean"], *lines])
        say()
    if not gold:
        note("There are no gold labels, so no scores. Stability is how far the senses hold in a rerun, up to 100.")
        return
    winner = best((cell for row in rows for cell in row), "geometric_mean")
    assert winner.scores
    ranked = [(f"Best: {setting_text(winner.params)}", winner.scores), *gold.baselines.items()]
    print_table(score_table("Scores in %", ranked, ("words", "geometric_mean", *outcome_measures(gold))))


def _print_ranking(table: ResultsTable) -> None:
    scores = table.scores("all")
    ranked = [(f"{rank}. {system}", scores[system]) for system, rank in table.ranks("all", "geometric_mean").items()]
    say()
    print_table(score_table("Scores in %", ranked, ("words", *table.ranked_scores, "senses")))
    note(f"Splits for supervised recall (SR): {table.splits}.")
    (own, first), *others = table.systems.items()
    for name, second in others:
        say()
        print_table(difference_table((own, name), first, second))
        for line in second.coverage.notes():
            note(f"{name}: {line}")
