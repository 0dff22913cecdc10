import numpy as np
from plotly.graph_objects import Figure

from hermit_core.corpus.text.targets import contexts_of
from hermit_core.output.palette import carry_slots
from hermit_core.output.scatter import hover_texts, scatter


def test_colours_follow_overlap_when_senses_change_rank():
    old, new = np.array([0, 0, 0, 0, 0, 1, 1, 1, 1]), np.array([1, 1, 1, 2, 2, 0, 0, 0, 0])
    assert carry_slots(old, [0, 1], new, 3) == [1, 0, 2]
    assert carry_slots(new, [1, 0, 2], old, 2) == [0, 1]


def test_a_merged_sense_takes_the_colour_of_its_larger_part():
    assert carry_slots(np.array([0, 1, 1, -1]), [4, 7], np.array([0, 0, 0, 0]), 1) == [7]


def test_a_hover_marks_the_target_and_keeps_text_as_text():
    contexts = contexts_of(['The "bank" <b>paid</b> $5 & \x1b[31m.'], "bank", "en")
    expected = 'The "<b><u>bank</u></b>" &lt;b&gt;paid&lt;/b&gt; $5 &amp;<br>␛[31m.'
    assert hover_texts(contexts, np.arange(1)).tolist() == [expected]


def test_every_point_is_drawn_once_and_every_sense_named():
    points, rows = np.random.default_rng(0).random((6, 2)), np.arange(10, 16)
    labels = np.array([1, 0, -1, 0, 1, 1])
    figure = Figure(scatter(points, rows, rows.astype(str), labels, ["1 <a>", "2 b"], selected=rows > 13))
    assert {trace.name: trace.customdata for trace in figure.data} == {
        "1 &lt;a&gt;": (11, 13),
        "2 b": (10, 14, 15),
        "noise": (12,),
    }
    assert [trace.selectedpoints for trace in figure.data] == [(), (1, 2), ()]
    assert [tag.text for tag in figure.layout.annotations] == ["1 &lt;a&gt;", "2 b"]
