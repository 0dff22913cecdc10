from contextlib import suppress

import numpy as np
import pytest
from documents import pdf
from hypothesis import given, settings
from hypothesis import strategies as st
from writers import USES, WRITERS, upload

from hermit_core.base.errors import HermitError
from hermit_core.corpus.readers import read_corpus
from hermit_core.corpus.readers.options import FORMATS
from hermit_core.corpus.text.targets import find_contexts

words = st.text("aeoxzéñß字я😀&<>\"',;$=#(]\\", min_size=1, max_size=6) | st.sampled_from(
    ["NA", "01", "e\u0301", "हिंदी"]
)
sides = st.lists(words, min_size=2, max_size=6).map(" ".join)
use = st.tuples(sides.map("So {} ".format), st.sampled_from(["bank", "Bank", "banks"]), sides.map(" {} too.".format))
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4)), min_size=1, max_size=3)


def parts(file):
    contexts = find_contexts(read_corpus(file, language="en"), "bank")
    return [contexts.parts(row) for row in range(len(contexts))]


def check_corpus_or_message(file, **options):
    with suppress(HermitError):
        for batch in read_corpus(file, **options).batches:
            assert len(batch.passages) == len(batch) > 0
            batch.passages.spell(np.arange(len(batch.passages.words)))
            for row, (start, end) in enumerate([] if batch.marked is None else batch.marked):
                assert start == -1 or batch.passages.read(row, start, end)


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("suffix", [True, False])
def test_the_content_decides_the_format(name, suffix):
    assert parts((name if suffix else "file", upload(name)[1])) == USES


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=12)
@given(uses=st.lists(use, min_size=1, max_size=4))
def test_left_target_and_right_join_up_to_the_source(name, uses):
    assert parts(upload(name, uses)) == uses


@pytest.mark.parametrize("name", [*WRITERS, "plain.pdf"])
@settings(max_examples=20)
@given(edits=edits)
def test_a_damaged_file_gives_a_corpus_or_a_message(name, edits):
    data = bytearray(upload(name)[1] if name in WRITERS else pdf([list(map("".join, USES))]))
    for place, cut, insert in edits:
        at = int(place * len(data))
        data[at : at + cut] = insert
    check_corpus_or_message((name, bytes(data)))


@pytest.mark.parametrize("kind", [None, *FORMATS])
@settings(max_examples=20)
@given(data=st.binary(max_size=200) | st.text(max_size=100).map(str.encode))
def test_any_bytes_give_a_corpus_or_a_message(kind, data):
    check_corpus_or_message(("file", data), format=kind)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_wrongly_chosen_format_gives_a_corpus_or_a_message(kind):
    for name in WRITERS:
        check_corpus_or_message(upload(name), format=kind)
