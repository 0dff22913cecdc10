"""Whether a gold key fits a corpus."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, cast

from hermit_core.base.errors import HermitError
from hermit_core.base.wording import counted
from hermit_core.corpus.corpus import Corpus
from hermit_core.corpus.key import Key
from hermit_core.corpus.readers.key import parse_key
from hermit_core.inventory.workspace.corpora import CorpusFile, StoredCorpus
from hermit_core.senses.study import Study
from hermit_core.ui.run import Run
from hermit_core.ui.text import caption, message


class Match(NamedTuple):
    answered: int
    contexts: int
    """Those of the words that the corpus names, or in running text of the key's words."""
    advice: str
    """How the key and the corpus each name a context."""


def require_match(study: Study, file: CorpusFile) -> None:
    match = match_of(study, parse_key(file.data, file.name))
    if not match.answered:
        raise HermitError(f"{file.name} was not added, because it answers no context. {match.advice}")


def gold_summary(run: Run, stored: StoredCorpus | None) -> None:
    if not (gold := run.study.gold):
        return
    answered, total, advice = run.cached("match", lambda: match_of(run.study, gold), "corpus")
    if answered == len(gold) == total:
        caption(f"Gold key: an answer for each of the {total:,} contexts.")
    else:
        text = f"The gold key answers {answered:,} of the {total:,} contexts."
        text += f" Its answers for ids that the corpus lacks: {len(gold) - answered:,}."
        message(text if answered else f"{text} {advice}", "warning")
    if stored and gold.repeated and len(keys := [file.name for file in stored.files if file.role == "gold"]) > 1:
        twice = counted(len(set(gold.repeated)), "context")
        message(f"The keys overlap on {twice}. The later key's answer is used, and the last is {keys[-1]}.")


def match_of(study: Study, key: Key) -> Match:
    ids = _ids(study, key)
    answered = sum(name in key.answers.get(word, ()) for word, names in ids.items() for name in names)
    own = next((f"{word} {name}" for word, names in key.answers.items() for name in names), "")
    word = next((word for word in key.answers if word in ids), next(iter(ids), None))
    advice = f"It begins with “{own}”, and "
    if word is None:
        advice += "none of its words occurs in the corpus."
    else:
        advice += f"the corpus with “{word} {ids[word][0]}”. The Id column shows the id of each context."
    return Match(answered, sum(map(len, ids.values())), advice)


def _ids(study: Study, key: Key) -> Mapping[str, list[str]]:
    ids: dict[str, list[str]] = {}
    for batch in cast(Corpus, study.corpus).batches:
        for word, rows in batch.rows_of_words.items():
            ids.setdefault(word, []).extend(batch.ids[rows].tolist())
    if not ids:
        for word in key.words:
            with suppress(HermitError):
                ids[word] = study.contexts(word).ids.tolist()
    return ids
