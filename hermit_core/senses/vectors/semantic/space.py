"""Contexts as the encoder's vectors for their targets."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.contexts import Contexts
from hermit_core.corpus.text.tokeniser import tokenise
from hermit_core.senses.vectors.matrix import TOLERANCE, Vectors
from hermit_core.senses.vectors.plain_uses import Use, plain_uses
from hermit_core.senses.vectors.semantic.encoders import DIMENSIONS, Encoder, encoder_named
from hermit_core.senses.vectors.semantic.reader import TASK, read_uses

_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class SemanticSpace:
    encoder_name: str
    window: int

    @property
    def encoder(self) -> Encoder:
        return encoder_named(self.encoder_name)

    def encode(self, contexts: Contexts, progress: Progress = silent) -> Vectors:
        rows = np.zeros((len(contexts), DIMENSIONS), np.float32)
        worded = np.flatnonzero(np.diff(contexts.windows(1).bounds))
        for start in range(0, len(worded), _AT_ONCE):
            part = worded[start : start + _AT_ONCE]

            def report(task: str, done: int, total: int, start: int = start) -> None:
                progress(task, *((start + done, len(worded)) if task == TASK else (done, total)))

            rows[part] = read_uses(self.encoder, plain_uses(contexts.take(part), self.window), report)
        return Vectors.of_dense(rows)

    def explain(self, contexts: Contexts, row: int, direction: Array) -> dict[str, float]:
        """By occlusion (Zeiler and Fergus 2014): a word counts for what changes when the text is read without it."""
        context = contexts.take(np.array([row]))
        if not len(context.windows(1).tokens):
            return {}
        (use,) = plain_uses(context, self.window)
        words, shortened = _without_each_word(use)
        vectors = read_uses(self.encoder, [use, Use("", use.target, ""), *shortened]).astype(np.float64)
        whole, alone, changes = vectors[0], vectors[1], vectors[0] - vectors[2:]
        # Words also act together. That part is shared out by how much each changes by itself.
        sizes = np.linalg.norm(changes, axis=1) + TOLERANCE
        changes += np.outer(sizes / sizes.sum(), whole - alone - changes.sum(axis=0))

        shares = defaultdict(float, {"(the word by itself)": float(alone @ direction)})
        for word, share in zip(words, (changes @ direction).tolist(), strict=True):
            shares[word] += share
        return dict(shares)

    def state(self) -> Mapping[str, Array]:
        return {"encoder": np.array([self.encoder_name])}


def _without_each_word(use: Use) -> tuple[list[str], list[Use]]:
    """The words around the target in their normal form, and the use with each in turn left out."""
    text, shortened = tokenise([use.left, use.right]), []
    for side, name in enumerate(("left", "right")):
        for token in range(text.token_bounds[side], text.token_bounds[side + 1]):
            rest = text.read(side, 0, text.starts[token]) + text.read(side, text.ends[token])
            shortened.append(use._replace(**{name: rest}))
    return text.spell(np.arange(len(shortened))), shortened
