import numpy as np
import plain_hermit
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermit_core import HermitError, induce, score
from hermit_core.corpus.text.targets import contexts_of
from hermit_core.corpus.text.tokeniser import word_codes
from hermit_core.senses.fit import Evidence
from hermit_core.senses.induction import fit_word
from hermit_core.senses.methods.hermit import space_of
from hermit_core.senses.params import Params

SIDE = st.lists(st.sampled_from("abcdefgh"), max_size=4)
SENTENCES = st.lists(st.tuples(SIDE, SIDE).map(lambda sides: [*sides[0], "bank", *sides[1]]), min_size=1, max_size=25)
THRESHOLDS = st.sampled_from([0, 0.05, 0.15, 0.5, 0.85, 1])


def contexts(sentences):
    return contexts_of([" ".join(words) for words in sentences], "bank", "en")


@given(
    SENTENCES,
    st.none() | SENTENCES,
    st.integers(1, 4),
    THRESHOLDS,
    st.none() | THRESHOLDS,
    st.sampled_from([1, 3, 15, 20]),
    st.sampled_from(["centroids", "points"]),
    st.sampled_from([50, 5000]),
)
def test_the_engine_agrees_with_the_plain_statement(test, training, window, threshold, merge, most, linkage, size):
    settings = {"merge_threshold": merge, "max_senses": most, "linkage": linkage, "dimensions": size}
    params = Params.of("hermit", window=window, threshold=threshold, **settings)
    names = [*"abcdefgh", "bank"]
    index = dict(zip(names, space_of(params).index_vectors(word_codes(names)).toarray(), strict=True))

    def vectors(sentences):
        return [plain_hermit.context_vector(words, words.index("bank"), window, index.get) for words in sentences]

    clusters = plain_hermit.k_means(vectors(training or test), threshold, most)
    centroids = plain_hermit.average_link(clusters, threshold if merge is None else merge, linkage) or [np.zeros(size)]
    senses = fit_word(Evidence(contexts(test), training and contexts(training)), params).senses(params)

    assert senses.vectors.to_dense() == pytest.approx(np.array(vectors(test)))
    assert len(senses.clustering.centroids) == len(centroids)
    assert all(any(np.allclose(found, plain) for found in senses.clustering.centroids) for plain in centroids)
    cosines = np.array(vectors(test)) @ senses.clustering.centroids.T
    assert senses.labels.tolist() == [plain_hermit.first_highest(row) for row in cosines]
    assert senses.sizes.tolist() == sorted(senses.sizes, reverse=True)


def test_index_vectors_have_their_non_zeros_and_follow_the_seed():
    codes = word_codes([f"w{number}" for number in range(500)])
    first, second = (space_of(Params.of("hermit", seed=seed)).index_vectors(codes).toarray() for seed in (0, 1))
    assert (np.abs(first).sum(axis=1) == 8).all()
    assert abs(first.sum()) < 200
    assert np.abs(np.triu(first @ first.T, 1)).max() <= 2
    assert np.abs(first @ second.T).max() <= 3


def test_a_cosine_of_exactly_a_half_reaches_a_threshold_of_a_half():
    texts = ["a bank b", "a bank c"]
    assert induce(texts, "bank", preset="hermit", threshold=0.5)["bank"].count == 1
    assert induce(texts, "bank", preset="hermit", threshold=0.51)["bank"].count == 2


def test_an_empty_window_takes_the_largest_sense():
    senses = induce(["Bank!", "x bank y", "a bank b", "a bank b"], "bank", preset="hermit")["bank"]
    assert senses.labels.tolist() == [0, 1, 0, 0]


def test_contributions_add_up_to_the_cosine(samples):
    senses = induce(samples / "bank.csv", preset="hermit", window=5)["bank"]
    for row in (0, 7, 99):
        shares = senses.fit.space.explain(senses.contexts, row, senses.clustering.centroids[1])
        assert sum(shares.values()) == pytest.approx(senses.similarity[row, 1], abs=1e-12)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"window": 0}, "Window must be a whole number from 1 to 100, not 0"),
        ({"window": 1.5}, "not 1.5"),
        ({"threshold": float("nan")}, "Threshold must be a number from 0 to 1, not nan"),
        ({"threshold": None}, "cannot choose its own threshold"),
        ({"linkage": "single"}, "centroids or points"),
        ({"dimensions": 4}, "cannot be more than dimensions"),
        ({"windw": 2}, "no setting 'windw'"),
        ({"model": "x"}, "not a setting of the hermit preset"),
    ],
)
def test_a_bad_setting_is_named_with_its_range(settings, message):
    with pytest.raises(HermitError, match=message):
        induce(["a bank b"], "bank", preset="hermit", **settings)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"preset": "hermit"}, (18.7, 28.0, 10.6)),
        ({"preset": "hermit-s"}, (18.6, 29.6, 9.6)),
        ({"preset": "hermit-f"}, (1.3, 66.7, 1.3)),
        ({"preset": "hermit", "linkage": "points"}, (19.5, 25.8, 11.5)),
    ],
)
def test_the_presets_reproduce_the_paper_on_semeval_2010(shared_data, settings, expected):
    data = shared_data / "semeval-2010"
    result = induce(data / "test_data", train=data / "training_data.tar.xz", gold=data / "gold.key", **settings)
    assert len(result.to_key()) == 8915
    assert any(note.startswith("35 of 100 words have no training text") for note in result.notes)
    trained = [word for word, senses in result.items() if senses.fit.trained_on]
    scores = score(result.to_key().only(trained), result.gold_key().only(trained)).all
    assert (100 * scores.v_measure, 100 * scores.f_score) == pytest.approx(expected[:2], abs=2)
    assert scores.senses == pytest.approx(expected[2], abs=1)
