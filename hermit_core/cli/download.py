"""Fetch the SemEval-2010 data, which the app then lists as a corpus, or the sense encoder ahead of its first use."""

import argparse
import shlex

from hermit_core.cli.terminal import note, progress_bar, say
from hermit_core.corpus.download import RECORD, download
from hermit_core.corpus.text.language import language_code
from hermit_core.senses.vectors.semantic.encoders import ENCODERS, required_encoder
from hermit_core.senses.vectors.semantic.reader import load_network


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", nargs="?", choices=("semeval-2010", "encoder"), default="semeval-2010")
    parser.add_argument(
        "--language", metavar="CODE", help="only the encoder for this language: English has its own, the rest share one"
    )
    parser.add_argument("--record", default=RECORD, metavar="URL", help=f"a mirror of {RECORD}")


def run(args: argparse.Namespace) -> None:
    if args.what == "encoder":
        _fetch_encoders(args.language)
    else:
        _fetch_semeval(args.record)


def _fetch_encoders(language: str | None) -> None:
    for encoder in [required_encoder(language_code(language))] if language else ENCODERS.values():
        with progress_bar() as progress:
            load_network(encoder, progress)
        note(f"The encoder {encoder.name} is ready, and needs no connection from now on.")


def _fetch_semeval(record: str) -> None:
    with progress_bar() as progress:
        files = download(record, progress)
    command = ["hermit", "induce", files.test, "--train", files.train, "--gold", files.gold]
    note("SemEval-2010 is now in the app's corpus list. To run it here:")
    say(shlex.join(map(str, [*command, "--splits", files.splits] if files.splits else command)))
