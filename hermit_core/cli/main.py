"""Find the senses of a word in a corpus. Without a command, open the app on the samples."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from hermit_core.base.errors import HermitError
from hermit_core.cli.terminal import note

COMMANDS = {
    "app": "open the app in the browser",
    "induce": "find words' senses and label their contexts",
    "label": "label new text with a saved model",
    "score": "score a key against the gold",
    "sweep": "score every combination of windows and thresholds",
    "committees": "find senses by Clustering by Committee",
    "download": "fetch the SemEval-2010 data, or the sense encoder",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise HermitError(f"{message}. See '{self.prog} --help'.")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command in `arguments` (default: the process's own), and give its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments) or ["app"]
    parser = _Parser(prog="hermit", description=__doc__)
    if arguments[0] == "--version":
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=f"hermit {version('hermit-wsi')}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if name == arguments[0]:
            module = import_module(f"hermit_core.cli.{name}")
            command.description = module.__doc__
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    try:
        args = parser.parse_args(arguments)
        _protect_inputs(args)
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (HermitError, OSError) as error:
        note(f"hermit: {error}")
        return 1
    except MemoryError:
        note("hermit: there is not enough memory for this. Try fewer words or files at a time.")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _protect_inputs(args: argparse.Namespace) -> None:
    """Refuse to write over a file that the command reads, whether it is named or lies in a folder that is."""

    def paths(*options: str) -> list[Path]:
        names = []
        for option in options:
            if value := getattr(args, option, None):
                names += value if isinstance(value, list) else [value]
        return [Path(name).expanduser().resolve() for name in names]

    read = paths("inputs", "train", "gold", "splits", "against", "model")
    outputs = paths("out", "save", "table", "save_counts")
    for written in outputs:
        if outputs.count(written) > 1:
            raise HermitError(f"{written} is named for two outputs. Give each a file of its own.")
        if written.exists() and any(written.is_relative_to(path) for path in read):
            raise HermitError(f"{written} is part of the input, and would be lost. Write to another file.")


def run() -> NoReturn:
    """The `hermit` process."""
    # Importing numba or torch makes very many objects and no garbage. Looking for garbage seldom saves an eighth of
    # a short command, and not looking through them all again at exit saves a fifth.
    gc.set_threshold(200_000)
    status = main()
    gc.freeze()
    sys.exit(status)
