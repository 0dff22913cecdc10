"""`induce` and its result, as Python programs and the command line use them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from hermit_core.api.documenting import document_settings
from hermit_core.base.errors import HermitError
from hermit_core.base.files import write_whole
from hermit_core.base.parallel import Progress, silent
from hermit_core.base.sizes import Sized
from hermit_core.base.wording import abridged
from hermit_core.corpus.contexts import Contexts, Target
from hermit_core.corpus.corpus import Corpus
from hermit_core.corpus.key import Key
from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.readers import ReadOptions
from hermit_core.corpus.text.targets import offer
from hermit_core.output import export
from hermit_core.output.reproduce import Recipe
from hermit_core.senses.fallback import runnable
from hermit_core.senses.gold import gold_key
from hermit_core.senses.induction import induce_words
from hermit_core.senses.params import Params
from hermit_core.senses.senses import Senses
from hermit_core.senses.study import Study, open_study

if TYPE_CHECKING:
    import pandas as pd

    from hermit_core.inventory.model import Model

OUTPUT_SUFFIXES = (*export.FORMATS, ".html")
EXCERPT_WORDS = 8


@dataclass(frozen=True, eq=False, repr=False)
class Induction(Mapping[str, Senses], Sized):
    """Each word's `Senses`, by the word. It is plain data, so it pickles, and `nbytes` tells its size."""

    words: Mapping[str, Senses]
    targets: Sequence[Target] | None = None
    has_training: bool = False
    reading_notes: Sequence[str] = ()

    def __getitem__(self, word: str) -> Senses:
        return self.words.get(word) or {normal_form(name): found for name, found in self.items()}[normal_form(word)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def with_threshold(self, threshold: float | None) -> Induction:
        """The senses that `induce` would give at another threshold, cut from the same fit.

        Args:
            threshold: From 0 to 1, or None to let the method choose. For committees it is the sense threshold.
        """
        cut = {word: old.fit.senses(old.params.with_threshold(threshold)).lean() for word, old in self.items()}
        return replace(self, words=cut)

    def to_frame(self) -> pd.DataFrame:
        """A row for each context."""
        import pandas as pd

        return pd.DataFrame(export.table(list(self.values())))

    def summary(self) -> pd.DataFrame:
        """A row for each sense."""
        import pandas as pd

        rows = [
            (word.contexts.word, sense.sense + 1, sense.name, sense.size, ", ".join(sense.key_words), "".join(example))
            for word in self.values()
            for sense in word.descriptions
            for example in word.contexts.excerpts(np.array(sense.examples[:1]), EXCERPT_WORDS)
        ]
        return pd.DataFrame(rows, columns=["word", "sense", "name", "size", "key_words", "example"])

    def to_key(self, weights: bool = False) -> Key:
        """Each context's sense as a SemEval key, or with `weights` its share in each sense."""
        return export.key(list(self.values()), weights)

    def gold_key(self) -> Key | None:
        """The contexts' gold labels, if they have any."""
        return gold_key(senses.contexts for senses in self.values())

    def to_model(self) -> Model:
        """The senses, to save and to label new text with."""
        from hermit_core.inventory.model import Model

        return Model.of(self.values(), self.targets)

    def write(self, path: str | Path, weights: bool = False, recipes: Mapping[str, Recipe] | None = None) -> None:
        """Write the labelled contexts, whole or not at all.

        Args:
            path: Its suffix names the format: .key, .csv, .xlsx, .json, or .html for a report.
            weights: Whether a key gives each context's graded senses.
            recipes: For a report, the lines that reproduce each word.
        """
        if (suffix := output_suffix(path, OUTPUT_SUFFIXES)) == ".html":
            from hermit_core.output.report import Chapter, report_html

            content = report_html([Chapter.of(senses, (recipes or {}).get(word, ())) for word, senses in self.items()])
        else:
            content = export.to_bytes(list(self.values()), suffix, weights)
        write_whole(path, content)

    @property
    def notes(self) -> list[str]:
        """What a reader of the result must know about how it came about."""
        notes = [*self.reading_notes, *dict.fromkeys(note for senses in self.values() for note in senses.fit.notes)]
        if self.has_training and (untrained := [word for word, senses in self.items() if not senses.fit.trained_on]):
            notes.append(
                f"{len(untrained)} of {len(self)} words have no training text, "
                f"and were induced from their own contexts: {', '.join(untrained)}."
            )
        if lost := [name for senses in self.values() for name in senses.contexts.ids[~senses.contexts.found]]:
            notes.append(
                f"Instances whose target was not found, labelled from their whole sentence ({len(lost):,}): "
                f"{abridged(lost, 50, '… (an export has them all, with an empty target)')}."
            )
        return notes

    def __repr__(self) -> str:
        counts = [f"{word}: {senses.count}" for word, senses in self.items()]
        return f"Induction(senses of {abridged(counts)})"

    def _repr_html_(self) -> str:
        # Notebooks would typeset what stands between two dollar signs.
        senses = self.summary().to_html(index=False, max_rows=60, classes="tex2jax_ignore mathjax_ignore")
        return "".join([senses, *(f"<p>{escape(note)}</p>" for note in self.notes)])


def induce(
    corpus: Corpus | Any,
    word: str | Sequence[str] | None = None,
    *,
    preset: str | None = None,
    train: Corpus | Any = None,
    gold: str | Path | Key | None = None,
    add_forms: Sequence[str] = (),
    drop_forms: Sequence[str] = (),
    pos: str | None = None,
    language: str | None = None,
    sample: int | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Induction:
    """Find the senses of one word, of several, or of every word that the corpus names.

    Args:
        corpus: A result of `read_corpus`, or anything that it takes: paths, a DataFrame or a list of texts.
        word: A word or phrase, or a list of them. None stands for every word that the corpus names.
        preset: The method with its settings. None is the default preset.
        train: Unlabelled training text, in any form that `corpus` can have.
        gold: Gold senses, as a key or its path. They take the place of any in the corpus.
        add_forms: Further spellings that count as the word.
        drop_forms: Forms that do not count.
        pos: The only part of speech that counts, where the corpus has tags.
        language: A code such as `en`. None detects it.
        sample: The most contexts of a word to use. They are chosen by their words, so always the same ones.
        jobs: How many threads work. None is one for each core. It never changes the result.
        progress: Called with the task at hand, how much is done, and of how much.
        **settings: Changes to the preset's, from those listed below.

    Raises:
        HermitError: For a mistake in the input or the settings.
    """
    params = Params.of(preset, **settings)
    study = open_study(corpus, train, gold, ReadOptions(language=language))
    targets = targets_from(word, add_forms, drop_forms, pos)
    params, notes = runnable(params, study.corpus.language, bool(preset), progress)
    return induce_study(replace(study, sample=sample), targets, params, notes, jobs, progress)


document_settings(induce)


def induce_study(
    study: Study,
    targets: Sequence[Target] | None,
    params: Params,
    notes: Sequence[str],
    jobs: int | None,
    progress: Progress,
) -> Induction:
    evidence = study.gather(targets, params, jobs, progress, widest=params.window)
    found = induce_words(evidence, params, jobs, progress)
    notes = [*notes, *study.notes(), *_unused(study, targets, [word.contexts for word in evidence.values()])]
    return Induction({senses.contexts.word: senses for senses in found}, targets, study.training is not None, notes)


def _unused(study: Study, targets: Sequence[Target] | None, words: Sequence[Contexts]) -> list[str]:
    """What the input has and the result does not: files that name no word, and forms that were not taken."""
    if targets is not None:
        return [f"{word.word}: {offer(word.similar_forms)}" for word in words if word.similar_forms]
    if len(study.corpus.report.files) == 1:  # Its words were found, and a DataFrame has no name to look for.
        return []
    used = {name for word in words for part in ("source file", "file") for name in word.metadata.get(part, ())}
    idle = [file.name for file in study.corpus.report.files if file.format and file.name not in used]
    return [f"Left out, for naming no word: {', '.join(idle[:5])}. Name the word (--word)."] if idle else []


def targets_from(
    words: str | Sequence[str] | None, add_forms: Sequence[str], drop_forms: Sequence[str], pos: str | None
) -> list[Target] | None:
    def several(names: str | Sequence[str]) -> tuple[str, ...]:
        return (names,) if isinstance(names, str) else tuple(names)

    names = () if words is None else several(words)
    if add_forms and len(names) != 1:
        raise HermitError("Forms can be added to one word at a time. Name that word.")
    if (drop_forms or pos) and not names:
        raise HermitError("Name the word whose forms or part of speech you are choosing.")
    added, dropped = (
        tuple(filter(None, (form.strip() for listed in several(forms) for form in listed.split(","))))
        for forms in (add_forms, drop_forms)
    )
    return [Target(name, added, dropped, pos) for name in names] or None


def output_suffix(path: str | Path, allowed: Sequence[str]) -> str:
    if (suffix := Path(path).suffix.lower()) not in allowed:
        raise HermitError(f"Cannot tell a format from the name {path}. End it with one of {', '.join(allowed)}.")
    return suffix
