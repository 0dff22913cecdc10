"""Label new text with the senses of a saved model. The text is read as a stream, so it may be of any size."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from hermit_core.api.library import output_suffix
from hermit_core.base.files import whole_file
from hermit_core.base.parallel import silent
from hermit_core.cli.options import add_inputs, read_options
from hermit_core.cli.terminal import note, progress_bar, say
from hermit_core.corpus.readers import open_corpus
from hermit_core.inventory.model import load_model
from hermit_core.inventory.streams import STREAMED, LabelledBatches, csv_header, csv_rows, tables
from hermit_core.output import export
from hermit_core.senses.senses import NOISE, NOISE_NAME, Senses

_SUFFIXES = list(dict.fromkeys([*STREAMED, *export.FORMATS]))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a file from 'hermit induce --save' or from the app")
    add_inputs(parser)
    parser.add_argument("--word", action="append", metavar="W", help="label only this word of the model; repeatable")
    parser.add_argument("--out", metavar="FILE", help=f"write {', '.join(_SUFFIXES)} (default: CSV on standard output)")
    parser.add_argument("--weights", action="store_true", help="give a key each context's graded senses")
    parser.add_argument("--jobs", type=int, metavar="N", help="threads (default: one a core)")


def run(args: argparse.Namespace) -> None:
    suffix = args.out and output_suffix(args.out, _SUFFIXES)
    model, options = load_model(args.model), read_options(args)
    model = model.only(args.word) if args.word else model
    corpus = open_corpus(args.inputs, replace(options, language=options.language or model.language))
    counts: dict[str, Counter[str]] = {}
    if not suffix:
        _print(_tallied(model.stream(corpus, args.jobs, silent), counts))
    else:
        with progress_bar() as progress, whole_file(args.out) as file:
            if suffix in STREAMED:
                stream = _tallied(model.stream(corpus, args.jobs, progress), counts)
                file.writelines(STREAMED[suffix](stream, args.weights))
            else:
                (words,) = _tallied([model.label_all(corpus, args.jobs, progress)], counts)
                file.write(export.to_bytes(words, suffix))
    for word, senses in counts.items():
        note(f"{word}: {senses.total():,} labelled. " + "; ".join(f"{name}: {n:,}" for name, n in (+senses).items()))


def _tallied(stream: LabelledBatches, counts: dict[str, Counter[str]]) -> Iterator[Sequence[Senses]]:
    for words in stream:
        for word in words:
            senses = counts.setdefault(word.contexts.word, Counter())
            senses.update({f"{sense.sense + 1}. {sense.name}": sense.size for sense in word.descriptions})
            senses[NOISE_NAME] += int(np.sum(word.labels == NOISE))
        yield words


def _print(stream: LabelledBatches) -> None:
    columns: list[str] = []
    late: set[str] = set()
    for table in tables(stream):
        header = b"" if columns else csv_header(columns := list(table))
        late |= table.keys() - columns
        text = header + csv_rows(table, columns)
        if sys.stdout.isatty():
            say(text.decode().replace("\r\n", "\n").removesuffix("\n"))
        else:
            sys.stdout.buffer.write(text)
        sys.stdout.flush()
    if late:
        note(f"Only later files have the columns {', '.join(sorted(late))}. To keep them, write to a file with --out.")
