"""Figure 1 of the HERMIT paper (Jurgens and Stevens, 2010): scores by window on the 100 words of SemEval-2010."""

from collections.abc import Iterable

MERGE_THRESHOLD = 0.15

PUBLISHED = {
    "v_measure": (0.163, 0.138, 0.112, 0.071, 0.044, 0.018),
    "f_score": (0.263, 0.292, 0.356, 0.520, 0.583, 0.619),
    "senses": (10.9, 9.5, 7.0, 4.2, 2.7, 1.65),
}

_NOUNS = """
access accounting address air body camp campaign cell challenge chip class commission community dealer display edge
entry failure field flight foundation function gap gas guarantee house idea innovation legislation margin mark market
mind moment movement note office officer origin park promotion rally reputation road screen shape speed television
threat tour
"""
_VERBS = """
accommodate analyze appeal apply assemble assert bow cheat commit conclude cultivate defend deny deploy divide expose
figure frame happen haunt insist introduce lay level lie mount observe operate owe pour presume pursue question reap
regain relax reveal root separate shave signal slow sniff stick straighten swear swim violate wait weigh
"""
_TARGETS = {f"{lemma}.{tag}" for tag, lemmas in (("n", _NOUNS), ("v", _VERBS)) for lemma in lemmas.split()}


def is_semeval_2010(words: Iterable[str]) -> bool:
    """Whether the published curve is about these words."""
    return set(words) <= _TARGETS
