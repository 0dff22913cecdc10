"""Fetch the SemEval-2010 test data, training data and gold key. The app then lists them as a corpus."""

import argparse
import shlex

from hermit_core.cli.terminal import note, progress_bar, say
from hermit_core.corpus.download import RECORD, download


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--record", default=RECORD, metavar="URL", help=f"a mirror of {RECORD}")


def run(args: argparse.Namespace) -> None:
    with progress_bar() as progress:
        files = download(args.record, progress)
    command = ["hermit", "induce", files.test, "--train", files.train, "--gold", files.gold]
    note("SemEval-2010 is now in the app's corpus list. To run it here:")
    say(shlex.join(map(str, [*command, "--splits", files.splits] if files.splits else command)))
