import numpy as np

from hermit_core import induce
from hermit_core.senses.describe import describe_labels

TEXTS = [
    "the river bank was muddy",
    "The river bank was muddy!",
    "a steep river bank stood above us",
    "rivers wear the river bank away",
    "the savings bank gave a loan",
    "my savings bank refused the loan",
]


def test_a_sense_has_the_words_that_set_it_apart_and_examples_that_differ():
    senses = induce(TEXTS, "bank", preset="hermit", language="en")["bank"]
    river, money = describe_labels(senses.contexts, senses.vectors, np.array([0, 0, 0, 0, 1, 1]), examples=4)
    assert (river.size, river.key_words[0]) == (4, "river")
    assert "muddy" in river.key_words
    assert "rivers" not in river.key_words
    assert set(money.key_words[:2]) == {"savings", "loan"}
    assert money.name == ", ".join(money.key_words[:3])
    assert river.examples[0] == 0
    assert sorted(river.examples) == [0, 2, 3]


def test_a_lone_sense_is_named_by_its_commonest_words():
    (sense,) = induce(TEXTS, "bank", preset="hermit", max_senses=1, language="en")["bank"].descriptions
    assert (sense.size, sense.key_words[0]) == (6, "river")


def test_noise_is_left_out():
    senses = induce(TEXTS, "bank", preset="hermit", language="en")["bank"]
    (sense,) = describe_labels(senses.contexts, senses.vectors, np.array([-1, -1, -1, -1, 0, 0]))
    assert (sense.size, sorted(sense.examples)) == (2, [4, 5])


def test_copies_of_a_context_do_not_decide_the_key_words():
    def key_words(texts, labels):
        senses = induce(texts, "bank", preset="hermit", language="en")["bank"]
        return [sense.key_words for sense in describe_labels(senses.contexts, senses.vectors, np.array(labels))]

    assert key_words(TEXTS + TEXTS[2:3] * 20, [0, 0, 0, 0, 1, 1] + [0] * 20) == key_words(TEXTS, [0, 0, 0, 0, 1, 1])
