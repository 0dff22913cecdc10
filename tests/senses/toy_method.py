"""A whole method in one module, with dense vectors and a setting of its own: contexts as counts of their letters."""

from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np

from hermit_core.base.parallel import silent
from hermit_core.senses.cluster.tree import SAMPLE_SIZE, SenseTree
from hermit_core.senses.fit import Fit
from hermit_core.senses.method import Grid, Method, Preset
from hermit_core.senses.params import MAX_SENSES, SEED, THRESHOLD, WINDOW, Setting
from hermit_core.senses.sampling import sample_rows
from hermit_core.senses.vectors.matrix import Vectors, unit_length

LETTERS = Setting("letters", "Letters", "How many letters, from a on, are counted.", int, default=26, low=2, high=26)


@dataclass(frozen=True)
class LetterSpace:
    window: int
    letters: str

    def encode(self, contexts, progress=silent):
        texts = [left + right for left, _, right in contexts.excerpts(np.arange(len(contexts)), self.window)]
        counts = np.array([[text.count(letter) for letter in self.letters] for text in texts], np.float32)
        return Vectors.of_dense(unit_length(counts))

    def explain(self, contexts, row, direction):
        return dict(zip(self.letters, (self.encode(contexts.take([row])).row(0) * direction).tolist(), strict=True))

    def state(self):
        return {"letters": np.array([self.letters])}


def name_by_letter(contexts, centroids, key_words):
    return [f"mostly {ascii_lowercase[place]}" for place in centroids.argmax(axis=1)]


def two_senses(tree):
    return 2


def fit(evidence, params, progress):
    space = LetterSpace(params.window, ascii_lowercase[: params.letters])
    vectors = space.encode(evidence.contexts)
    sample = vectors[sample_rows(evidence.contexts, SAMPLE_SIZE)]
    tree = SenseTree(sample, np.clip(sample.products(sample), 0, 1), two_senses)
    return Fit(evidence, space, vectors, tree)


METHOD = Method(
    name="toy",
    presets=(Preset("toy", "Senses from the letters around the word.", {"window": 4}),),
    fit=fit,
    restore=lambda state, params: LetterSpace(params.window, str(state["letters"][0])),
    fit_settings=(WINDOW, LETTERS, SEED),
    cut_settings=(THRESHOLD, MAX_SENSES),
    grid=Grid((3, 4), (None, 0.9)),
    namer=name_by_letter,
    features_note="The features are letters.",
)
