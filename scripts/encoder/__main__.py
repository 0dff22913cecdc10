"""Train the sense encoders, and write them into the package. It takes about two hours on one core.

    python -m scripts.encoder ../shared/data

It needs the neural extra, NLTK's `wordnet` corpus, and in the data folder SemCor and MASC with their senses, and the
evaluation sets whose words are left out. docs/methods/semantic.md explains the recipe.
"""

import argparse
from pathlib import Path

import torch

from hermit_core.senses.vectors.semantic.encoders import DIMENSIONS, ENGLISH, MULTILINGUAL
from hermit_core.senses.vectors.semantic.stored import write_weights
from scripts.encoder import tagged
from scripts.encoder.common_words import write_common_words
from scripts.encoder.fitting import Definitions, fit, judge, ranked
from scripts.encoder.lessons import Lesson, coarse_groups, evaluation_words, lessons_of, tuning_words
from scripts.encoder.lexicon import Lexicon, read_lexicon
from scripts.encoder.network import Network, averaged

SEED = 0
TEACHER = "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"


def read_lessons(data: Path, lexicon: Lexicon) -> list[Lesson]:
    folder = data / "sense-tagged"
    masc, held_out = list(tagged.oxford(folder, lexicon, "masc")), evaluation_words(data)
    held_out |= tuning_words([*masc, *tagged.oxford(folder, lexicon, "semcor")], held_out)
    passages = [*tagged.semcor(folder, lexicon), *masc, *tagged.wordnet_examples(lexicon)]
    return ranked(lessons_of(passages, lexicon, held_out))


def definition_vectors(lexicon: Lexicon, lessons: list[Lesson]) -> torch.Tensor:
    """A row for each sense, from the untrained English base model. Senses that nothing needs stay zero."""
    words = {(tag.word, tag.word_class) for lesson in lessons for tag in lesson.tags}
    attested = {number for number, sense in enumerate(lexicon.senses) if any(sense.counts.values())}
    needed = sorted(attested.union(*(lexicon.by_word[word] for word in words)))
    found = Network(ENGLISH.base_model, ENGLISH.revision).text_vectors([lexicon.senses[row].gloss for row in needed])
    vectors = torch.zeros(len(lexicon.senses), DIMENSIONS)
    vectors[needed] = torch.nn.functional.normalize(found - found.mean(dim=0), dim=1)
    return vectors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    torch.set_num_threads(1)  # The order of a sum, and so its last digit, depends on the number of threads.

    lexicon = read_lexicon()
    lessons = read_lessons(data, lexicon)
    vectors = definition_vectors(lexicon, lessons)
    definitions = Definitions(lexicon, vectors, coarse_groups(data / "sense-tagged", lexicon))
    write_common_words(lexicon, vectors.numpy())

    def trained(model: tuple[str, str], rank: int, passes: tuple[float, ...], rate: float, teacher=None) -> Network:
        torch.manual_seed(SEED)
        network = Network(*model, rank)
        fit(network, lessons, definitions, passes, rate, SEED, teacher)
        return network

    english = ENGLISH.base_model, ENGLISH.revision
    judged = judge(trained(TEACHER, rank=32, passes=(0.6,), rate=6e-4), lessons)
    taught = trained(english, rank=64, passes=(0.6, 1, 0.6), rate=1.5e-3, teacher=judged)
    untaught = trained(english, rank=32, passes=(0.5,), rate=1e-3)
    write_weights(ENGLISH.weights, averaged(taught.learnt(), untaught.learnt()))

    # Longer training on English, with the teacher, made it worse in other languages.
    multilingual = trained((MULTILINGUAL.base_model, MULTILINGUAL.revision), rank=32, passes=(0.25,), rate=1e-3)
    write_weights(MULTILINGUAL.weights, multilingual.learnt())


if __name__ == "__main__":
    main()
