import math
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from hermit_core import induce, score
from hermit_core.corpus.text.targets import contexts_of
from hermit_core.senses.cluster.tree import SAMPLE_SIZE
from hermit_core.senses.fit import Evidence
from hermit_core.senses.induction import fit_word
from hermit_core.senses.methods.weighted import METHOD
from hermit_core.senses.params import Params
from hermit_core.senses.vectors.weighted import WeightedSpace


def senses_of(texts, training=None, **settings):
    params = Params.of("weighted", **settings)
    evidence = Evidence(contexts_of(texts, "bank", "en"), training and contexts_of(training, "bank", "en"))
    return fit_word(evidence, params).senses(params)


def sentences(count):
    """Each has ten of its sense's 40 words. Gives the senses too."""
    random = np.random.default_rng(0)
    gold = random.choice(4, count, p=[0.4, 0.3, 0.2, 0.1])
    return [" ".join(["bank", *(f"w{40 * sense + n}x" for n in random.choice(40, 10))]) for sense in gold], gold


@pytest.fixture(scope="module")
def bank(samples):
    texts = pd.read_csv(samples / "bank.csv")["text"]
    return [text for text in texts if text.lower().count("bank") == 1]


def test_each_feature_has_its_stated_weight():
    contexts = contexts_of(["Rivers, the river bank", "savings bank"], "bank", "en")
    space, _ = WeightedSpace.fit(contexts, window=3)
    expected = {
        "rivers": math.hypot(3**-0.25, math.sqrt(5 / 6)),
        "the": 0.3 * math.sqrt(3 / 6) * 2**-0.25,
        "river (just before)": 0.8,
        "the (two before)": 0.3,
        "river (before)": math.hypot(0.4, 0.4 / 3),
        "the (before)": 0.2,
    }
    length = math.hypot(*expected.values())
    shares = space.explain(contexts, 0, np.ones(len(space.codes)))
    assert shares == pytest.approx({name: weight / length for name, weight in expected.items()})


def test_a_rarer_word_weighs_more():
    contexts = contexts_of(["silver bank stream", "golden bank stream", "copper bank stream"], "bank", "en")
    space, _ = WeightedSpace.fit(contexts, window=1)
    shares = space.explain(contexts, 0, np.ones(len(space.codes)))
    assert shares["silver"] / shares["stream"] == pytest.approx(math.sqrt(math.log(4 / 1.5) / math.log(4 / 3.5)))


def test_the_explanation_adds_up_to_the_cosine(bank):
    senses = senses_of(bank)
    for row in range(0, len(bank), 10):
        shares = senses.fit.space.explain(senses.contexts, row, senses.clustering.centroids[1])
        assert sum(shares.values()) == pytest.approx(senses.similarity[row, 1])


def test_a_restored_space_gives_the_same_vectors_and_passes_over_new_words(bank):
    senses = senses_of(bank)
    space = METHOD.restore(senses.fit.space.state(), senses.params)
    assert np.array_equal(space.encode(senses.contexts).to_dense(), senses.vectors.to_dense())
    assert space.encode(contexts_of(["xyzzy bank"], "bank", "en")).blank.all()


@pytest.mark.parametrize("window", [1, 50])
def test_the_order_of_the_input_does_not_matter(bank, window):
    def labelled(texts, training):
        return dict(zip(texts, senses_of(texts, training, window=window).labels.tolist(), strict=True))

    assert labelled(bank, None) == labelled(sorted(bank), None)
    assert labelled(bank[:60], bank[60:]) == labelled(sorted(bank[:60]), sorted(bank[60:]))


def test_a_large_word_is_sampled_whatever_its_order():
    texts, gold = sentences(SAMPLE_SIZE + 500)
    labels = senses_of(texts).labels
    assert adjusted_rand_score(labels, gold) > 0.9
    assert senses_of(texts[::-1]).labels.tolist() == labels[::-1].tolist()


def test_both_sliders_change_the_senses(bank):
    low, middle, high = (senses_of(bank, threshold=at).count for at in (0.02, 0.1, 0.2))
    assert 1 == low < middle < high
    assert adjusted_rand_score(senses_of(bank, window=2).labels, senses_of(bank).labels) < 0.8


@pytest.mark.parametrize("training", [None, ["bank"], ["a bank"] * 12])
@pytest.mark.parametrize(
    "texts",
    [["the bank"], ["bank"] * 12, ["the old bank shut"] * 30, [f"w{n}x bank" for n in range(30)], ["bank", "a bank"]],
    ids=["one context", "no words", "all alike", "nothing shared", "one without words"],
)
def test_contexts_that_cannot_be_told_apart_are_one_sense(texts, training):
    senses = senses_of(texts, training)
    assert senses.sizes.tolist() == [len(texts)]
    assert senses.fit.clusterer.stability(senses.params) == 1
    assert np.isfinite(senses.membership).all()


def test_training_text_joins_contexts_that_share_no_word():
    water, money = ([f"{topic}{letter}x" for letter in "abcdefgh"] for topic in ("water", "money"))
    texts = [f"{word} bank" for word in water + money]
    training = [f"bank {' '.join(some)}" for words in (water, money) for some in combinations(words, 4)]
    assert senses_of(texts).count == 1
    assert adjusted_rand_score(senses_of(texts, training).labels, [0] * 8 + [1] * 8) == 1


def test_a_few_contexts_take_their_senses_from_the_training_text():
    texts, gold = sentences(305)
    senses = senses_of(texts[:5], texts[5:])
    assert len(senses.clustering.centroids) == 4
    assert adjusted_rand_score(senses.labels, gold[:5]) == 1


def test_russe_is_above_its_floor(shared_data):
    assert score(induce(shared_data / "russe" / "wiki-wiki.csv", preset="weighted")).all.ari > 0.6
