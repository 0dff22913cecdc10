"""WordNet 3.0 as the training needs it: numbered senses, their definitions, and each word's senses."""

from collections import defaultdict
from dataclasses import dataclass

from nltk.corpus import wordnet


@dataclass(frozen=True)
class Sense:
    """One of WordNet's synsets."""

    word_class: str
    """`n`, `v`, `a` or `r`."""
    counts: dict[str, int]
    """Its words, each with how often SemCor has it in this sense."""
    hypernym: str
    definition: str
    examples: list[str]

    @property
    def gloss(self) -> str:
        """The text whose vector stands for the sense."""
        words = [*list(self.counts)[:4], self.hypernym]
        return f"{', '.join(word for word in words if word)}: {self.definition}"


@dataclass(frozen=True)
class Lexicon:
    senses: list[Sense]
    by_key: dict[str, int]
    """The sense of each of WordNet's sense keys."""
    by_word: dict[tuple[str, str], list[int]]
    """The senses of a lower-case word in a word class."""


def read_lexicon() -> Lexicon:
    senses, by_key, by_word = [], {}, defaultdict(list)
    for number, synset in enumerate(sorted(wordnet.all_synsets())):
        word_class = synset.pos().replace("s", "a")
        hypernyms = sorted(synset.hypernyms() + synset.instance_hypernyms() + synset.similar_tos())
        hypernym = _spaced(hypernyms[0].lemma_names()[0]) if hypernyms else ""
        counts = {_spaced(lemma.name()): lemma.count() for lemma in synset.lemmas()}
        senses.append(Sense(word_class, counts, hypernym, synset.definition(), synset.examples()))
        for lemma in synset.lemmas():
            by_key[lemma.key()] = number
        for word in dict.fromkeys(word.lower() for word in counts):
            by_word[word, word_class].append(number)
    return Lexicon(senses, by_key, dict(by_word))


def lemmas_of(form: str) -> set[str]:
    """The form itself, and every word of which it may be an inflection."""
    form = form.lower()
    return {form, *(lemma for word_class in "nvar" for lemma in wordnet._morphy(form, word_class))}


def _spaced(word: str) -> str:
    return word.replace("_", " ")
