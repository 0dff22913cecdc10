"""Try every combination of windows and thresholds, and compare a setting with other systems, seeds and orders."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path

from hermit_core.analysis.comparison import paper
from hermit_core.analysis.comparison.difference import difference_table
from hermit_core.analysis.comparison.stability import REPEATS, own_labels, repeat, spread_measures, spread_table
from hermit_core.analysis.comparison.sweep import (
    Grid,
    best,
    mean_over_thresholds,
    run_name,
    setting_at,
    setting_text,
    sweep_columns,
    sweep_window,
    threshold_name,
    threshold_of,
    threshold_text,
)
from hermit_core.analysis.comparison.table import ResultsTable
from hermit_core.analysis.comparison.testbed import Outcome, Testbed
from hermit_core.api.library import output_suffix
from hermit_core.base.errors import HermitError
from hermit_core.base.files import whole_file
from hermit_core.base.parallel import Progress
from hermit_core.cli.inputs import add_inputs
from hermit_core.cli.options import add_settings, add_study, add_targets, params_of, study_of, targets_of
from hermit_core.cli.score import print_scores, print_table
from hermit_core.cli.terminal import note, progress_bar, say
from hermit_core.corpus.key import Key
from hermit_core.corpus.readers.key import read_key, read_splits
from hermit_core.output import export
from hermit_core.scoring.evaluation import require_overlap
from hermit_core.scoring.metrics.scores import TITLES, format_score
from hermit_core.senses.induction import check_settings
from hermit_core.senses.params import PRESETS, Params
from hermit_core.senses.study import Study


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    add_study(parser)
    group = parser.add_argument_group("sweep")
    group.add_argument("--windows", metavar="N,N", help="by default the paper's for HERMIT, else a range that suits")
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
    params = params_of(args)
    grid = _grid(args, params)
    for setting in (params, *(setting_at(params, window, grid.thresholds[0]) for window in grid.windows)):
        check_settings(setting)
    for path, suffixes in ((args.out, [".csv"]), (args.table, [".csv", ".tex"])):
        if path:
            output_suffix(path, suffixes)
    others = {name: _preset_or_key(name) for name in args.against}
    study = study_of(args)
    with progress_bar() as progress:
        testbed = _testbed(args, study, params, max(*grid.windows, params.window), progress)
        table = _rank(args, study, testbed, params, others, progress) if others or args.table else None
        rows = [sweep_window(testbed, params, window, grid.thresholds, progress) for window in grid.windows]
        labels = own_labels(testbed, params, progress) if args.spread else {}
        repeats = [repeat(testbed, params, labels, number + 1, progress) for number in range(REPEATS * args.spread)]
    if args.out:
        _write(args.out, export.csv_bytes(sweep_columns([cell for row in rows for cell in row])))
    if table and args.table:
        latex = args.table.lower().endswith(".tex")
        _write(args.table, table.to_latex().encode() if latex else export.csv_bytes(table.columns()))
    for line in dict.fromkeys(study.notes()):
        note(line)
    _print_sweep(testbed, rows)
    if repeats:
        say(f"\nSpread of {run_name(params)}")
        print_table(spread_table(repeats, spread_measures(testbed)))
    if table:
        _print_ranking(table)


def _grid(args: argparse.Namespace, params: Params) -> Grid:
    grid = Grid(paper.WINDOWS, paper.THRESHOLDS) if params.method == "hermit" else Grid.suited_to(params)
    windows = (params.window,) if "window" in args else grid.windows
    thresholds = (threshold_of(params),) if threshold_name(params) in args else grid.thresholds
    return Grid(windows, thresholds).changed(args.windows, args.thresholds)


def _preset_or_key(name: str) -> Params | Key:
    if name not in PRESETS and not Path(name).exists():
        raise HermitError(f"{name} is neither a preset ({', '.join(PRESETS)}) nor a file.")
    return PRESETS.get(name) or read_key(name)


def _testbed(args: argparse.Namespace, study: Study, params: Params, widest: int, progress: Progress) -> Testbed:
    splits = read_splits(args.splits) if args.splits else None
    testbed = Testbed(
        study.gather(targets_of(args), params, args.jobs, progress, widest), study.gold, splits, args.jobs
    )
    if study.gold and not (testbed.gold and study.gold.only(testbed.evidence)):
        raise HermitError(f"{args.gold} labels none of these contexts: words and ids must be spelt alike in both.")
    return testbed


def _rank(
    args: argparse.Namespace,
    study: Study,
    testbed: Testbed,
    params: Params,
    others: Mapping[str, Params | Key],
    progress: Progress,
) -> ResultsTable:
    if not testbed.gold:
        raise HermitError("Ranking systems needs gold labels. Give --gold, or an input with a gold column.")
    keys = {run_name(params): testbed.key(params, progress)}
    for name, other in others.items():
        if isinstance(other, Key):
            require_overlap(other, study.gold or testbed.gold)
            keys[name if Path(name).name in keys else Path(name).name] = other
        else:
            keys[name] = _testbed(args, study, other, other.window, progress).key(other, progress)
    return ResultsTable.of(keys, testbed.gold, testbed.splits, testbed.graded, params.seed)


def _print_sweep(testbed: Testbed, rows: Sequence[Sequence[Outcome]]) -> None:
    thresholds = [threshold_text(threshold_of(cell.params)) for cell in rows[0]]
    for name in testbed.measures:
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
    if not testbed.gold:
        note("There are no gold labels, so no scores. Stability is how far the senses hold in a rerun, up to 100.")
        return
    winner = best((cell for row in rows for cell in row), "geometric_mean")
    assert winner.scores
    ranked = [(f"Best: {setting_text(winner.params)}", winner.scores), *testbed.baselines.items()]
    print_scores("Scores in %", ranked, ("words", "geometric_mean", *testbed.measures))


def _print_ranking(table: ResultsTable) -> None:
    scores = table.scores("all")
    ranked = [(f"{rank}. {system}", scores[system]) for system, rank in table.ranks("all", "geometric_mean").items()]
    say()
    print_scores("Scores in %", ranked, ("words", *table.ranked_scores, "senses"))
    note(f"Splits for supervised recall (SR): {table.splits}.")
    (own, first), *others = table.systems.items()
    for name, second in others:
        say()
        print_table(difference_table((own, name), first, second))
        for line in second.coverage.notes():
            note(f"{name}: {line}")


def _write(path: str, content: bytes) -> None:
    with whole_file(path) as stream:
        stream.write(content)
