"""Find senses by Clustering by Committee: groups of similar words, of which a word may belong to several.

INPUT is text, CoNLL-U, or a table with the columns word, feature and count. Without it, the sample counts are used.
"""

import argparse

from hermit_core.api.library import output_suffix
from hermit_core.api.thesaurus import COUNT_SUFFIXES, SENSE_SUFFIXES, Thesaurus, counts_bytes, load_counts
from hermit_core.base.errors import HermitError
from hermit_core.base.files import write_whole
from hermit_core.base.wording import counted
from hermit_core.cli.options import add_inputs, add_settings, params_of, read_options
from hermit_core.cli.terminal import note, progress_bar, say
from hermit_core.senses.committees.counts import WORD_CLASSES
from hermit_core.senses.methods import cbc

_PRINTED_FEATURES = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, required=False)
    parser.add_argument(
        "--word", action="append", help="such as plant or plant.v; may be repeated; by default every frequent word"
    )
    parser.add_argument("--json", action="store_true", help="print the senses as one JSON object")
    parser.add_argument("--list", action="store_true", help="print the committees in place of the words' senses")
    parser.add_argument("--out", metavar="FILE", help="write the senses as .csv or .json")
    parser.add_argument("--save-counts", metavar="FILE", help="write the counts as .csv or .parquet, for use as INPUT")
    add_settings(parser, cbc.METHOD.settings)


def run(args: argparse.Namespace) -> None:
    params = params_of(args, cbc.PRESET.name)
    if args.list and (args.json or args.word):
        raise HermitError("--list prints every committee as text. It does not go with --json or --word.")
    for path, suffixes in ((args.out, SENSE_SUFFIXES), (args.save_counts, COUNT_SUFFIXES)):
        if path:
            output_suffix(path, suffixes)
    with progress_bar() as progress:
        counts = load_counts(args.inputs or None, params, read_options(args), progress, args.jobs)
        if args.save_counts:
            write_whole(args.save_counts, counts_bytes(counts, output_suffix(args.save_counts, COUNT_SUFFIXES)))
        thesaurus = Thesaurus(counts, params, progress)
        cautions = [thesaurus.caution(word) for word in args.word or ()]
        words = args.word or list(thesaurus)
    for remark in (*counts.notes, f"From {counts.description}.", *filter(None, cautions)):
        note(remark)
    if args.out:
        thesaurus.write(args.out, words)
    if args.json:
        say(thesaurus.to_json(words))
    elif args.list:
        _print_committees(thesaurus)
    elif args.word or not (args.out or args.save_counts):
        for word in words:
            _print_senses(thesaurus, word)


def _print_senses(thesaurus: Thesaurus, word: str) -> None:
    senses = thesaurus[word]
    name, *others = (entry.word for entry in thesaurus.counts.look_up(word))
    also = f" (also counted: {', '.join(others)})" if others else ""
    say(f"{name}: {counted(len(senses), 'sense')}{also}")
    if not senses:
        say("  No committee is similar enough. A lower --sense-threshold may find one.")
    for number, sense in enumerate(senses, 1):
        say(f"  {number}  {sense.similarity:.2f}  {', '.join(sense.members)}")
        say(f"           {'; '.join(sense.features[:_PRINTED_FEATURES])}")
    say()


def _print_committees(thesaurus: Thesaurus) -> None:
    for word_class in thesaurus.word_classes:
        committees = thesaurus.committees(word_class)
        say(f"{len(committees):,} committees of {WORD_CLASSES[word_class]}")
        for number, members in zip(committees["committee"], committees["members"], strict=True):
            say(f"{number:6}  {members}")
        say()
