"""Score a system's key against the gold by the official SemEval rules, beside the baselines."""

import argparse
import json

from hermit_core.cli.terminal import note, print_table, say
from hermit_core.scoring.evaluation import Evaluation, score
from hermit_core.scoring.metrics.scores import score_table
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
        print_table(score_table("Word", evaluation.words.items(), ("instances", *evaluation.headline)))
        say()
    print_report(evaluation)


def print_report(evaluation: Evaluation) -> None:
    """The averages and the baselines to standard output, and the notes on coverage to standard error."""
    print_table(score_table("Scores in %", evaluation.summary(), ("words", *evaluation.headline)))
    for line in evaluation.notes():
        note(line)
