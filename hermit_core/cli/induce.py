"""Find the senses of words, print them with key words and examples, and score them where there are gold labels."""

import argparse
from collections.abc import Iterator

import numpy as np

from hermit_core.api.library import EXCERPT_WORDS, OUTPUT_SUFFIXES, induce_study, output_suffix
from hermit_core.base.wording import counted
from hermit_core.cli.options import (
    add_inputs,
    add_settings,
    add_study,
    add_targets,
    params_of,
    read_options,
    study_of,
    targets_of,
)
from hermit_core.cli.terminal import note, progress_bar, say
from hermit_core.corpus.text.language import languages
from hermit_core.corpus.text.targets import target_for
from hermit_core.output.reproduce import reproduce
from hermit_core.senses.fallback import runnable
from hermit_core.senses.senses import Senses


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    add_study(parser)
    parser.add_argument(
        "--out", metavar="FILE", help="write the labelled contexts: .key, .csv, .xlsx, .json, or a report: .html"
    )
    parser.add_argument("--save", metavar="MODEL", help="save the senses, for 'hermit label'")
    parser.add_argument("--weights", action="store_true", help="give a key each context's graded senses")
    add_targets(parser)
    add_settings(parser)


def run(args: argparse.Namespace) -> None:
    params, targets = params_of(args), targets_of(args)
    if args.out:
        output_suffix(args.out, OUTPUT_SUFFIXES)
    with progress_bar() as progress:
        study = study_of(args)
        params, notes = runnable(params, study.corpus.language, bool(args.preset), progress)
        result = induce_study(study, targets, params, notes, args.jobs, progress)
    if args.out:
        options = read_options(args).chosen
        recipes = {
            word: reproduce(
                list(map(str, args.inputs)),
                target_for(word, targets),
                params,
                args.train or (),
                args.gold,
                options,
                args.sample,
            )
            for word in (result if args.out.lower().endswith(".html") else ())
        }
        result.write(args.out, args.weights, recipes)
    if args.save:
        result.to_model().save(args.save)
    for word in result.values():
        say("\n".join(_lines(word)))
    if not args.language and study.corpus.language != "en":
        note(f"Language detected: {languages()[study.corpus.language]}. --language changes it.")
    for line in result.notes:
        note(line)
    if gold := study.gold or result.gold_key():
        from hermit_core.cli.score import print_report
        from hermit_core.scoring.evaluation import score

        print_report(score(result, gold, args.splits, params.seed))


def _lines(word: Senses) -> Iterator[str]:
    contexts, senses, trained_on = word.contexts, word.descriptions, word.fit.trained_on
    training = f", with {counted(trained_on, 'training context')}" if trained_on else ""
    yield f"{contexts.word}: {counted(len(senses), 'sense')} in {counted(len(contexts), 'context')}{training}"
    examples = iter(contexts.excerpts(np.array([row for sense in senses for row in sense.examples]), EXCERPT_WORDS))
    for sense in senses:
        yield f"  {sense.sense + 1}. {sense.name} ({sense.size:,}, {sense.size / len(contexts):.0%})"
        if sense.key_words:
            yield f"     key words: {', '.join(sense.key_words)}"
        for _, (left, target, right) in zip(sense.examples, examples, strict=False):
            yield "     | " + " ".join((f"{left}[{target}]{right}" if target else left + right).split())
    yield ""
