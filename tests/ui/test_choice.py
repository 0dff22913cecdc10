import pytest

from hermit_core.corpus.contexts import Target
from hermit_core.senses.params import Params
from hermit_core.ui.choice import Choice


@pytest.mark.parametrize(
    "choice",
    [
        Choice(),
        Choice("samples", Target("take off", ("taken off",), ("takes off", "took off"), "VERB"), Params.of("hermit-f")),
        Choice(
            "samples", Target("a&b=ü"), Params.of("hermit-s", merge_threshold=None, threshold=0.0, linkage="points")
        ),
        Choice(params=Params.of(threshold=0.046, window=3, seed=7)),
    ],
)
def test_an_address_gives_the_choice_back(choice):
    assert Choice.from_query(choice.to_query()) == (choice, None)


def test_an_address_cannot_name_a_model():
    choice, _ = Choice.from_query({"preset": "contextual", "model": "/some/folder"})
    assert choice.params == Params.of("contextual")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"window": "0"}, "Window must be a whole number from 1 to 100, not 0."),
        ({"window": "wide"}, "Window must be a whole number from 1 to 100, not 'wide'."),
        ({"threshold": "nan"}, "Threshold must be a number from 0 to 1, not nan."),
        ({"preset": "best"}, "There is no preset 'best'."),
    ],
)
def test_a_bad_setting_is_named_and_the_word_kept(query, cause):
    choice, complaint = Choice.from_query({"word": "bank", **query})
    assert choice == Choice(target=Target("bank"))
    assert complaint.startswith(cause)
