"""The options that several commands share."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import fields, replace
from pathlib import Path

from hermit_core.api.library import targets_from
from hermit_core.corpus.contexts import Target
from hermit_core.corpus.readers.options import DELIMITERS, FORMATS, LAYOUTS, ROLES, TOKEN_ROLES, ReadOptions
from hermit_core.senses.methods import DEFAULT_PRESET, PRESET_HELP, SETTINGS
from hermit_core.senses.params import Params, Setting
from hermit_core.senses.study import Study, open_study


def add_study(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--train", action="append", metavar="PATH", help="unlabelled training text; may be repeated")
    parser.add_argument("--gold", metavar="GOLD.key", help="the gold senses, as a key")
    parser.add_argument("--splits", metavar="FOLDER", help="official splits for supervised recall")


def study_of(args: argparse.Namespace) -> Study:
    """Nothing is held in memory: each use reads the files."""
    study = open_study(args.inputs, args.train, args.gold, read_options(args))
    return replace(study, sample=args.sample) if "sample" in args else study


def add_targets(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("words")
    group.add_argument("--word", action="append", help="may be repeated; by default every word that the input names")
    group.add_argument("--add-forms", action="append", default=[], metavar="FORM", help="count this as the word too")
    group.add_argument("--drop-forms", action="append", default=[], metavar="FORM", help="do not count this form")
    group.add_argument("--pos", metavar="TAG", help="only this part of speech; untagged text needs spaCy")
    group.add_argument("--sample", type=int, metavar="N", help="use at most N contexts of a word, always the same ones")


def targets_of(args: argparse.Namespace) -> list[Target] | None:
    return targets_from(args.word, args.add_forms, args.drop_forms, args.pos)


def add_settings(parser: argparse.ArgumentParser, settings: Iterable[Setting] | None = None) -> None:
    """`--jobs` and these settings; by default all of them, and `--preset`."""
    group = parser.add_argument_group("settings")
    if settings is None:
        presets = " ".join(f"{name}: {text}" for name, text in PRESET_HELP.items())
        group.add_argument("--preset", metavar="NAME", help=f"{presets} The default is {DEFAULT_PRESET}.")
    for setting in settings or SETTINGS.values():
        group.add_argument(
            "--" + setting.name.replace("_", "-"),
            type=setting.parse,
            default=argparse.SUPPRESS,
            metavar="|".join(setting.choices) or {int: "N", float: "X", str: "NAME"}[setting.kind],
            help=setting.help + (f" 'auto': {setting.unset}." if setting.unset else ""),
        )
    group.add_argument("--jobs", type=int, metavar="N", help="How many threads work. By default one for each core.")


def params_of(args: argparse.Namespace, preset: str | None = None) -> Params:
    settings = {name: value for name, value in vars(args).items() if name in SETTINGS}
    return Params.of(preset or args.preset, **settings)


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
    group.add_argument("--header-row", type=int, metavar="N", help="a table's header line or row (0 for none)")
    for role, meaning in (ROLES | TOKEN_ROLES).items():
        group.add_argument(f"--{role}-column", metavar="NAME", help=f"the column with {meaning} ('' for none)")


def read_options(args: Namespace) -> ReadOptions:
    return ReadOptions(**{option.name: getattr(args, option.name) for option in fields(ReadOptions)})
