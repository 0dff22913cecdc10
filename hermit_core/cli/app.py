"""Open the app in the browser, on the samples and on any corpus named here."""

import argparse
from hashlib import sha256
from pathlib import Path

from hermit_core.base.errors import HermitError
from hermit_core.cli.options import add_inputs, add_study, read_options, study_of
from hermit_core.cli.terminal import note, progress_bar
from hermit_core.corpus.readers.key import read_splits
from hermit_core.ui.source import Source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, required=False)
    add_study(parser)
    group = parser.add_argument_group("server")
    group.add_argument("--port", type=int, metavar="N", help="by default the first free one from 8501")
    group.add_argument(
        "--host", metavar="H", help="let others in: this machine's name or address, or 0.0.0.0 for all its addresses"
    )
    group.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> None:
    from hermit_core.ui import server, sources

    if not args.inputs and (args.train or args.gold or args.splits):
        raise HermitError("--train, --gold and --splits go with a corpus. Name its files too.")
    server.check_address(args.host, args.port)
    if args.inputs:
        sources.named.append(_named_source(args))
    if args.host:
        note(f"Visitors can call this server: {', '.join(server.own_names(args.host))}.")
    server.serve(args.host, args.port, browser=not args.no_browser)


def _named_source(args: argparse.Namespace) -> Source:
    """Read now, so that a mistake is reported in the terminal where it was made."""
    if args.splits:
        read_splits(args.splits)
    with progress_bar() as progress:
        study = study_of(args).in_memory(progress)
    # Corrections hang on the key, so the same files must get the same one at the next start.
    paths = repr([Path(name).expanduser().resolve() for name in args.inputs])
    return Source(
        sha256(paths.encode()).hexdigest()[:12],
        study.corpus.name,
        lambda progress: study,
        inputs=tuple(map(str, args.inputs)),
        train=tuple(args.train or ()),
        gold=args.gold,
        options=read_options(args).chosen,
        splits=args.splits and Path(args.splits),
    )
