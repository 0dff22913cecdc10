"""The features of each token: its grammatical contexts, or its neighbours with their positions."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from hermit_core.base.columns import Array, strings
from hermit_core.corpus.passages import normal_form

NUMBER = "NUMBER"
NEIGHBOURS = {-2: "{} … __", -1: "{} __", 1: "__ {}", 2: "__ … {}"}

# What a dependent says of its head, and the head of it. The labels are Universal Dependencies' and spaCy's.
RELATIONS = {
    label: names
    for labels, names in {
        "nsubj": ("subject of {}", "has subject {}"),
        "obj dobj nsubjpass nsubj:pass": ("object of {}", "has object {}"),
        "iobj dative": ("recipient of {}", "has recipient {}"),
        "amod": ("describes {}", "described as {}"),
        "compound flat nmod": ("__ {}", "{} __"),
        "poss nmod:poss": ("owner of {}", "owned by {}"),
        "appos": ("names {}", "also called {}"),
        "advmod npadvmod obl": ("modifies {}", "modified by {}"),
        "prt compound:prt": ("particle of {}", "has particle {}"),
        "xcomp": ("follows verb {}", "followed by verb {}"),
        "attr acomp oprd": ("complement of {}", "has complement {}"),
        "acl relcl": ("clause on noun {}", "has clause {}"),
        "ccomp advcl": ("clause under {}", "has subclause {}"),
        "nummod": ("counts {}", "counted by {}"),
        "det": ("determiner of {}", "has determiner {}"),
        "conj": ("and {}", "and {}"),
    }.items()
    for label in labels.split()
}
IGNORED = {"punct", "cc", "aux", "auxpass", "cop", "mark", "dep", "case", "prep", "agent", "neg", "expl", "parataxis"}


class TokenFeatures(NamedTuple):
    """A row for each time that a token has a feature."""

    tokens: Array
    features: Array
    """Positions in `names`, where a name may stand more than once."""
    names: Array


class _Link(NamedTuple):
    """Some tokens, the name of their feature, and for each gap in that name the tokens whose lemmas fill it."""

    tokens: Array
    name: str
    fillers: tuple[Array, ...]


def features_of(tokens: pd.DataFrame, grammatical: bool) -> TokenFeatures:
    lemmas = strings(["_".join(normal_form(lemma).split()) for lemma in tokens["lemma"].cat.categories] + [NUMBER])
    lemmas[[lemma[:1].isdigit() for lemma in lemmas]] = NUMBER
    words = np.where(tokens["pos"] == "NUM", len(lemmas) - 1, tokens["lemma"].cat.codes.to_numpy(np.int64))
    is_word = np.array([lemma[:1].isalpha() for lemma in lemmas])[words]
    owners, features = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    names: list[str] = []
    for link in _grammatical_links(tokens) if grammatical else _neighbour_links(tokens["passage"].to_numpy()):
        kept = np.logical_and.reduce([is_word[filler] for filler in link.fillers])
        shape = (len(lemmas),) * len(link.fillers)
        numbers, distinct = pd.factorize(np.ravel_multi_index([words[filler[kept]] for filler in link.fillers], shape))
        owners.append(link.tokens[kept])
        features.append(numbers + len(names))
        names += map(link.name.format, *(lemmas[column] for column in np.unravel_index(distinct, shape)))
    return TokenFeatures(np.concatenate(owners), np.concatenate(features), strings(names))


def partner_words(features: Iterable[str]) -> Array:
    """The other word in each feature: `sip` for "object of sip", and `glass` for "glass of __"."""
    return strings(name.partition(" ")[0] if name.endswith("__") else name.rpartition(" ")[2] for name in features)


def _neighbour_links(passage: Array) -> Iterator[_Link]:
    for distance, name in NEIGHBOURS.items():
        tokens = np.arange(max(0, -distance), len(passage) - max(0, distance))
        tokens = tokens[passage[tokens] == passage[tokens + distance]]
        yield _Link(tokens, name, (tokens + distance,))


def _grammatical_links(tokens: pd.DataFrame) -> Iterator[_Link]:
    relation, distance = tokens["relation"], tokens["head"].to_numpy()
    head = np.arange(len(tokens)) + distance

    def labelled(label: str) -> Array:
        return np.flatnonzero((relation == label).to_numpy() & (distance != 0))

    # Universal Dependencies hang a preposition on its noun; spaCy's English hangs the noun on the preposition.
    cases, objects = labelled("case"), labelled("pobj")
    cases = cases[(relation != "nmod:poss").to_numpy()[head[cases]] & (tokens["pos"] != "PART").to_numpy()[cases]]
    nouns, prepositions = np.concatenate((head[cases], objects)), np.concatenate((cases, head[objects]))
    governors = np.concatenate((head[head[cases]], head[head[objects]]))
    yield _Link(nouns, "{} __", (prepositions,))
    attached = (governors != nouns) & (governors != prepositions)
    nouns, prepositions, governors = nouns[attached], prepositions[attached], governors[attached]
    yield _Link(nouns, "{} {} __", (governors, prepositions))
    yield _Link(governors, "__ {} {}", (prepositions, nouns))
    yield _Link(governors, "__ {}", (prepositions,))

    for label in relation.cat.categories:
        kind = label.partition(":")[0]
        if kind in IGNORED or kind == "pobj":
            continue
        plain = "".join(filter(str.isalnum, kind))
        names = RELATIONS.get(label) or RELATIONS.get(kind) or (f"{plain} of {{}}", f"has {plain} {{}}")
        dependents = labelled(label)
        if kind != "conj":
            dependents = dependents[~np.isin(dependents, nouns)]
        yield from _both_ways(dependents, head[dependents], names)

    # In a list of three, the ends belong together too.
    conjuncts = labelled("conj")
    thirds = conjuncts[np.isin(head[conjuncts], conjuncts)]
    yield from _both_ways(thirds, head[head[thirds]], RELATIONS["conj"])


def _both_ways(dependents: Array, heads: Array, names: tuple[str, str]) -> Iterator[_Link]:
    yield _Link(dependents, names[0], (heads,))
    yield _Link(heads, names[1], (dependents,))
