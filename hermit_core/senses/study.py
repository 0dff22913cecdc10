"""A corpus with its training text and its gold, and the evidence that they hold for each word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts, Target
from hermit_core.corpus.corpus import Batch, Batches, Corpus
from hermit_core.corpus.key import Answer, Key
from hermit_core.corpus.readers import ReadOptions, Stream, open_corpus
from hermit_core.corpus.readers.key import read_key
from hermit_core.corpus.text.language import language_code
from hermit_core.corpus.text.targets import collect, find_contexts, gather, search, target_for
from hermit_core.senses.fit import Evidence
from hermit_core.senses.params import Params
from hermit_core.senses.sampling import limited


@dataclass(frozen=True, eq=False)
class Study:
    corpus: Batches
    training: Batches | None = None
    gold: Key | None = None
    """It takes the place of any gold labels in the corpus, for the instances that it has."""
    sample: int | None = None
    """The most contexts that the evidence for a word may have."""

    def __post_init__(self) -> None:
        if self.sample is not None and not (isinstance(self.sample, Integral) and self.sample >= 1):
            raise HermitError(f"sample must be a whole number from 1 up, not {self.sample!r}.")

    def notes(self) -> list[str]:
        """What was skipped or assumed in reading the text, once it has been read."""
        training = self.training.report.notes() if self.training else []
        return self.corpus.report.notes() + [f"Training text: {note}" for note in training]

    def contexts(self, target: Target | str) -> Contexts:
        return self._with_gold(find_contexts(self.corpus, target))

    def evidence(self, target: Target | str, params: Params) -> Evidence:
        """For one word. It serves any settings of the same method."""
        study = self.in_memory() if params.method.needs_corpus else self
        contexts = find_contexts(study.corpus, target)
        return study._evidence({contexts.word: contexts}, [target], params, None, None, silent)[contexts.word]

    def gather(
        self,
        targets: Sequence[Target | str] | None,
        params: Params,
        jobs: int | None = None,
        progress: Progress = silent,
        widest: int | None = None,
    ) -> dict[str, Evidence]:
        """For several words, or all that the corpus names, in one pass. No window may then be wider than `widest`."""
        study = self.in_memory(progress) if params.method.needs_corpus else self
        found = gather(study.corpus, targets, jobs, progress)
        return study._evidence(found, targets, params, widest, jobs, progress)

    def in_memory(self, progress: Progress = silent) -> "Study":
        """The study with its files read once and for all."""

        def hold(text: Batches) -> Corpus:
            if isinstance(text, Corpus):
                return text
            assert isinstance(text, Stream)
            return text.load(progress)

        return replace(self, corpus=hold(self.corpus), training=self.training and hold(self.training))

    def _evidence(
        self,
        found: dict[str, Contexts],
        targets: Sequence[Target | str] | None,
        params: Params,
        widest: int | None,
        jobs: int | None,
        progress: Progress,
    ) -> dict[str, Evidence]:
        method = params.method
        if self.sample:
            found = {word: limited(contexts, self.sample) for word, contexts in found.items()}
        wanted = [target_for(word, targets) for word in found]

        def find(batch: Batch) -> list[tuple[Target, Contexts]]:
            parts = search(batch, wanted, self.corpus.language)
            return [
                (target, part.narrowed(widest) if widest and method.window_only else part) for target, part in parts
            ]

        training = collect(self.training, find, jobs, progress) if self.training and method.uses_training else {}
        corpora = tuple(
            text for text in (self.corpus, self.training) if method.needs_corpus and isinstance(text, Corpus)
        )
        return {
            target.word: Evidence(
                self._with_gold(found[target.word]),
                Contexts.join(training.pop(target)) if target in training else None,
                corpora,
            )
            for target in wanted
        }

    def _with_gold(self, contexts: Contexts) -> Contexts:
        if self.gold is None:
            return contexts
        answers = self.gold.answers.get(contexts.word, {})
        labels = (
            _plain(answers[name]) if name in answers else label
            for name, label in zip(contexts.ids, contexts.gold, strict=True)
        )
        return replace(contexts, gold=np.fromiter(labels, object, len(contexts)))


def open_study(corpus: Any, train: Any, gold: str | Path | Key | None, options: ReadOptions) -> Study:
    """From corpora, or from anything that the readers take. Files are read as they are used."""

    def opened(text: Any, options: ReadOptions) -> Batches:
        if not isinstance(text, Corpus):
            return open_corpus(text, options)
        return replace(text, language=language_code(options.language)) if options.language else text

    main = opened(corpus, options)
    shared = replace(options, language=main.language, format=None, sheet=None, delimiter=None, header_row=None)
    training = None if train is None else opened(train, shared)
    if isinstance(training, Stream):
        training.requires_columns = False
    return Study(main, training, read_key(gold) if isinstance(gold, str | Path) else gold)


def _plain(answer: Answer) -> Answer | str:
    return next(iter(answer)) if list(answer.values()) == [1] else answer
