"""The arguments that name a corpus and say how to read it."""

from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path

from hermit_core.corpus.readers.options import DELIMITERS, FORMATS, LAYOUTS, ROLES, ReadOptions


def add_inputs(parser: ArgumentParser, required: bool = True) -> None:
    """Add INPUT... as `args.inputs`, a list of paths, and an option for each field of `ReadOptions`."""
    parser.add_argument(
        "inputs", metavar="INPUT", nargs="+" if required else "*", type=Path, help="a file, a folder or an archive"
    )
    group = parser.add_argument_group("reading", "Each of these is worked out from the content unless it is given.")
    group.add_argument("--language", metavar="CODE", help="such as en, de or zh")
    group.add_argument("--format", choices=FORMATS, metavar="NAME", help=f"one of {', '.join(FORMATS)}")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    group.add_argument("--layout", choices=LAYOUTS, help="what a window stays inside, in plain text")
    group.add_argument("--delimiter", choices=DELIMITERS, help="what stands between a table's cells")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    for role, meaning in ROLES.items():
        group.add_argument(f"--{role}-column", metavar="NAME", help=f"the column with {meaning} ('' for none)")


def read_options(args: Namespace) -> ReadOptions:
    return ReadOptions(**{option.name: getattr(args, option.name) for option in fields(ReadOptions)})
