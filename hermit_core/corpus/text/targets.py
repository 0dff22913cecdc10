"""From a corpus to the contexts of its words."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from hermit_core.base.columns import Array, strings
from hermit_core.base.errors import HermitError
from hermit_core.base.parallel import Progress, silent
from hermit_core.base.wording import abridged
from hermit_core.corpus.contexts import Contexts, Target
from hermit_core.corpus.corpus import Batch, Batches
from hermit_core.corpus.passages import normal_form
from hermit_core.corpus.text.forms import split_name
from hermit_core.corpus.text.lemmas import NO_LEMMA, has_pos, lemma_names, plain_lemma
from hermit_core.corpus.text.occurrences import Hits, Match, find_occurrences, form_key, is_dropped, similar_forms
from hermit_core.corpus.text.spelling import spelling_key
from hermit_core.corpus.text.tagging import with_pos
from hermit_core.corpus.text.tokeniser import tokenise

Found = list[tuple[Target, Contexts]]
Search = Callable[[Batch, Sequence[Target], str], Found]


def as_target(target: Target | str) -> Target:
    target = target if isinstance(target, Target) else Target(target)
    if not target.word.strip():
        raise HermitError("Name a word to look for.")
    return replace(target, word=target.word.strip())


def target_for(word: str, targets: Sequence[Target | str] | None) -> Target:
    """The target that found a word, under the name that the corpus has for it."""
    typed = {target.word: target for target in map(as_target, targets or ())}
    by_lemma = {spelling_key(split_name(name)[0]): target for name, target in typed.items()}
    return replace(typed.get(word) or by_lemma.get(spelling_key(split_name(word)[0])) or Target(word), word=word)


def find_contexts(corpus: Batches, target: Target | str) -> Contexts:
    found = gather(corpus, [target])
    if (word := as_target(target).word) in found:
        return found[word]
    if len(found) > 1:
        raise HermitError(f"{corpus.name} has {' and '.join(found)}. Name one of them.")
    return next(iter(found.values()))


def gather(
    corpus: Batches, targets: Sequence[Target | str] | None = None, jobs: int | None = None, progress: Progress = silent
) -> dict[str, Contexts]:
    """The contexts of each target, or of each word that the corpus names. `bank` stands for `bank.n` and `bank.v`."""
    wanted = None if targets is None else list(dict.fromkeys(map(as_target, targets)))
    found = _uses(corpus, wanted, jobs, progress)
    if wanted is None and not found:
        raise HermitError(f"{corpus.name} names no target word. Choose one: --word on the command line.")
    # A tagged corpus may have a word only as a form of some lemma, and then all that lemma's forms count.
    if stand_ins := {target: lemma for target in wanted or () if (lemma := _as_its_lemma(target, found[target]))}:
        again = _uses(corpus, list(stand_ins.values()), jobs, progress)
        for target, lemma in stand_ins.items():
            found[target] = [replace(part, word=target.word) for part in again[lemma]]
    gathered: dict[str, Contexts] = {}
    for target in wanted or found:
        if not any(found[target]):
            similar = Contexts.join(found[target]).similar_forms if found[target] else {}
            tagged = f" as {target.pos}" if target.pos else ""
            raise HermitError(f"“{target.word}” does not occur{tagged} in {corpus.name}. {offer(similar)}".strip())
        gathered |= _by_name(target, found[target])
    return gathered


def offer(similar: Mapping[str, int]) -> str:
    """A sentence that lists the `similar` forms with their counts, if there are any."""
    forms = [f"{form} ({count:,})" for form, count in Counter(similar).most_common()]
    return f"Similar forms, which count only if you add them (--add-forms): {abridged(forms)}." if forms else ""


def _uses(
    corpus: Batches, wanted: list[Target] | None, jobs: int | None, progress: Progress
) -> dict[Target, list[Contexts]]:
    """A word that the corpus does not name is looked for among a concordance's hits, and then in all the text."""
    found = collect(corpus, lambda batch: search(batch, wanted, corpus.language, similar=True), jobs, progress)
    for look in (search_hits, search_all_text):
        if unnamed := [target for target in wanted or () if not any(found.setdefault(target, []))]:
            find = partial(_if_words_are_named, look, unnamed, corpus.language)
            for target, parts in collect(corpus, find, jobs, progress).items():
                found[target] += parts
    return found


def _if_words_are_named(look: Search, targets: Sequence[Target], language: str, batch: Batch) -> Found:
    return look(batch, targets, language) if batch.rows_of_words else []


def _as_its_lemma(target: Target, parts: list[Contexts]) -> Target | None:
    """The commonest lemma of the target's tokens, unless the target is the lemma of any of them."""
    lemmas: Counter[str] = Counter()
    for part in parts:
        if "lemma" in part.passages.tags:
            first, after = part.target_tokens.T
            lemmas.update(part.passages.tags["lemma"][first[after == first + 1]])
    word = split_name(target.word)[0]
    own = {plain_lemma(word), plain_lemma(word.rpartition("_")[0])}
    others = [lemma for lemma, _ in lemmas.most_common() if lemma not in NO_LEMMA]
    if not others or any(own & lemma_names(lemma) for lemma in others):
        return None
    return replace(target, word=others[0], add_forms=(*target.add_forms, word))


def _by_name(target: Target, parts: list[Contexts]) -> dict[str, Contexts]:
    """A target's contexts under the corpus's names for it. Running text joins the instances if those have one name."""
    names = list(dict.fromkeys(part.word for part in parts if part.instance.any()))
    if target.word in names:  # A corpus that has both `Essen` and `essen` means two words.
        names = [name for name in names if name == target.word or normal_form(name) != normal_form(target.word)]
    running = names[0] if len(names) == 1 else target.word
    parts = [part if part.instance.any() else replace(part, word=running) for part in parts]
    groups = {name: [part for part in parts if part.word == name] for name in (*names, running)}
    return {name: Contexts.join(group) for name, group in groups.items() if any(group)}


def collect(
    corpus: Batches, find: Callable[[Batch], Found], jobs: int | None, progress: Progress
) -> dict[Target, list[Contexts]]:
    """What each batch holds of each target, in the order of the input."""
    found: dict[Target, list[Contexts]] = {}
    for number, parts in enumerate(corpus.map(find, jobs, progress)):
        for target, part in parts:
            part = with_pos(part, target.pos)
            if len(part) or part.similar_forms:
                found.setdefault(target, []).append(replace(part, order=part.order + (number << 32)))
    return found


def search(batch: Batch, targets: Sequence[Target] | None, language: str, similar: bool = False) -> Found:
    """The targets' contexts in one batch: its instances of them if it names its words, else their occurrences.

    With `similar`, the forms that were not taken are counted too, even where there is no context.
    """
    named = batch.rows_of_words
    if targets is None:
        found = [(Target(word), _instances(batch, word, Target(word), language)) for word in named]
    elif named:
        names: dict[str, list[str]] = {}
        for word in named:
            names.setdefault(spelling_key(split_name(word)[0]), []).append(word)
        found = [
            (target, _instances(batch, word, target, language))
            for target in targets
            for lemma, pos in [split_name(target.word)]
            for word in names.get(spelling_key(lemma), ())
            if not pos or split_name(word)[1] in ("", pos)
        ]
    else:
        found = [(target, _occurrences(batch, target, language, similar)) for target in targets]
    return [(target, contexts) for target, contexts in found if len(contexts) or contexts.similar_forms]


def search_hits(batch: Batch, targets: Sequence[Target], language: str) -> Found:
    """The lines of a concordance in which a target is the hit or part of it."""
    if batch.marked is None or not batch.is_concordance:
        return []
    found = []
    for target in targets:
        hits = find_occurrences(batch.passages, target, language)
        marks = batch.marked[hits.passage]
        hits = hits.where((hits.spans[:, 0] < marks[:, 1]) & (hits.spans[:, 1] > marks[:, 0]))
        rows, firsts = np.unique(hits.passage, return_index=True)
        marks, spans = batch.marked[rows], hits.spans[firsts]
        spans = np.column_stack((np.minimum(marks, spans)[:, 0], np.maximum(marks, spans)[:, 1])).astype(np.int32)
        kept = _has_pos(batch, rows, target.pos)
        if kept.any():
            found.append((target, _contexts(batch, target.word, language, rows[kept], spans[kept], kept[kept])))
    return found


def search_all_text(batch: Batch, targets: Sequence[Target], language: str) -> Found:
    """The targets' occurrences, whichever words the batch names."""
    return search(Batch(batch.passages, batch.ids, metadata=batch.metadata), targets, language)


def contexts_of(texts: Sequence[str], target: Target | str, language: str) -> Contexts:
    """Each occurrence of the target in typed text, if any."""
    batch = Batch(tokenise(texts, language), strings(str(number + 1) for number in range(len(texts))))
    return _occurrences(batch, as_target(target), language)


def form_counts(contexts: Contexts) -> Counter[str]:
    """How often each form matched."""
    counts: Counter[str] = Counter()
    for written, count in Counter(filter(None, contexts.targets)).items():
        counts[form_key(written)] += count
    return counts


def _occurrences(batch: Batch, target: Target, language: str, similar: bool = False) -> Contexts:
    found = find_occurrences(batch.passages, target, language)
    if batch.instances:
        # A table that names no word is about this one if most rows have it, and then no row may be lost.
        rows = np.unique(found.passage)
        rows = np.arange(len(batch)) if 3 * len(rows) >= 2 * len(batch) else rows
        return _locate(batch, rows[_has_pos(batch, rows, target.pos)], target, language)
    contexts = _contexts(batch, target.word, language, found.passage, found.spans, np.ones(len(found.passage), bool))
    if similar and not target.pos:
        return replace(contexts, similar_forms=similar_forms(batch.passages, target, language, found))
    return contexts


def _instances(batch: Batch, word: str, target: Target, language: str) -> Contexts:
    rows = np.array(batch.rows_of_words[word])
    return _locate(batch, rows[_has_pos(batch, rows, target.pos)], replace(target, word=word), language)


def _has_pos(batch: Batch, rows: Array, pos: str | None) -> Array:
    """Which instances have this part of speech. Without a column for it, all do."""
    tags = next((column for name, column in batch.metadata.items() if name.lower() == "pos"), None)
    if not pos or tags is None:
        return np.ones(len(rows), bool)
    return np.array([has_pos(tag, pos) for tag in tags[rows]], bool)


def _locate(batch: Batch, rows: Array, target: Target, language: str) -> Contexts:
    """One context for each instance: the marked target, else the first in its sentence, else the first in its text."""
    spans = np.full((len(rows), 2), -1, np.int32) if batch.marked is None else batch.marked[rows].astype(np.int32)
    whole = np.column_stack((np.zeros_like(rows), batch.passages.lengths[rows]))
    sentences = whole if batch.sentence is None else np.where(batch.sentence[rows] < 0, whole, batch.sentence[rows])
    attempts = (
        (sentences, Match.KNOWN_FORMS),
        (sentences, Match.ANY_WORD_OF_STEM),
        (whole, Match.ANY_WORD_OF_STEM),
        (sentences, Match.SUBSTRING),
        (whole, Match.SUBSTRING),
    )
    for bounds, match in attempts:
        if not len(missing := np.flatnonzero(spans[:, 0] < 0)):
            break
        passages = batch.passages if len(missing) == len(batch) else batch.passages.take(rows[missing])
        hits = find_occurrences(passages, replace(target, drop_forms=()), language, match)
        low, high = bounds[missing[hits.passage]].T
        hits = hits.where((hits.spans[:, 0] >= low) & (hits.spans[:, 1] <= high))
        hits = hits.where(np.diff(hits.passage, prepend=-1) > 0)
        spans[missing[hits.passage]] = hits.spans
    if target.drop_forms:
        kept = ~is_dropped(batch.passages, Hits(rows, np.maximum(spans, 0)), target)
        rows, spans, sentences = rows[kept], spans[kept], sentences[kept]
    found = spans[:, 0] >= 0
    spans[~found] = sentences[~found]
    return _contexts(batch, target.word, language, rows, spans, found)


def _contexts(batch: Batch, word: str, language: str, rows: Array, spans: Array, found: Array) -> Contexts:
    contexts = Contexts(
        word,
        language,
        batch.passages,
        passage=rows,
        spans=spans,
        found=found,
        passage_ids=batch.ids[rows],
        instance=np.full(len(rows), batch.instances),
        order=rows,
        gold=np.full(len(rows), "", object) if batch.gold is None else batch.gold[rows],
        metadata={name: column[rows] for name, column in batch.metadata.items()},
    )
    return contexts if batch.passages.within else contexts.compact()
