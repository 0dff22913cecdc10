"""Score a system's key against the gold by the official SemEval rules, beside the baselines."""

import argparse
import json
import unicodedata
from collections.abc import Iterable, Sequence

from hermit_core.cli.terminal import note, printable, say
from hermit_core.scoring.evaluation import Evaluation, score
from hermit_core.scoring.metrics.scores import TITLES, Scores, format_score
from hermit_core.senses.params import SEED


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("system", metavar="SYSTEM.key", help="the answers to score")
    parser.add_argument("gold", metavar="GOLD.key", help="the gold senses; with weights, the fuzzy scores are added")
    parser.add_argument("--splits", metavar="FOLDER", help="official splits for supervised recall, or their archive")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=SEED.help)
    parser.add_argument("--words", action="store_true", help="add a row for each word")
    parser.add_argument("--json", action="store_true", help="print every score as a fraction, in one JSON object")


def run(args: argparse.Namespace) -> None:
    evaluation = score(args.system, args.gold, args.splits, args.seed)
    if args.json:
        say(json.dumps(evaluation.to_dict(), indent=1))
        for line in evaluation.notes():
            note(line)
        return
    if args.words:
        print_scores("Word", evaluation.words.items(), ("instances", *evaluation.headline))
        say()
    print_report(evaluation)


def print_report(evaluation: Evaluation) -> None:
    """The averages and the baselines to standard output, and the notes on coverage to standard error."""
    print_scores("Scores in %", evaluation.summary(), ("words", *evaluation.headline))
    for line in evaluation.notes():
        note(line)


def print_scores(title: str, rows: Iterable[tuple[str, Scores]], names: Sequence[str]) -> None:
    body = [[row, *(format_score(name, getattr(scores, name)) for name in names)] for row, scores in rows]
    print_table([[title, *(TITLES[name] for name in names)], *body])


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column to the left, and the others to the right."""
    rows = [[printable(" ".join(cell.split())) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - _width(cell)) for width, cell in zip(widths, row, strict=True)]
        say("  ".join([row[0] + gaps[0], *(gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))]))


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text if not unicodedata.combining(c))
