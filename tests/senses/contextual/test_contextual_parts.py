"""What can be shown without a model."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from hermit_core.corpus.text.targets import contexts_of
from hermit_core.senses.cluster.tree import SenseTree
from hermit_core.senses.methods.contextual import count_senses
from hermit_core.senses.vectors.contextual import reader
from hermit_core.senses.vectors.contextual.clozes import clozes_of
from hermit_core.senses.vectors.contextual.features import SUBSTITUTE_SHARE
from hermit_core.senses.vectors.contextual.model_folder import fingerprint
from hermit_core.senses.vectors.contextual.reading import Cloze, Reading
from hermit_core.senses.vectors.matrix import Vectors


def test_a_context_is_read_with_a_gap_beside_the_target_and_in_its_place():
    contexts = contexts_of(["We sat on the muddy banks, fishing all day long."], "bank", "en")
    assert clozes_of(contexts, 2) == (
        [Cloze("the muddy banks (or even", "), fishing all", (10, 15))],
        [Cloze("the muddy", ", fishing all")],
    )


def test_other_languages_get_a_bare_bracket():
    beside, _ = clozes_of(contexts_of(["Die Bank zahlt."], "Bank", "de"), 5)
    assert beside == [Cloze("Die Bank (", ") zahlt.", (4, 8))]


def test_how_a_file_was_saved_does_not_reach_the_model():
    clean = contexts_of(["The café in New York is by the bank of the river."], "bank", "en")
    saved = contexts_of(["  The cafe\u0301 in New_York is by the\xa0bank  of the\tri\xadver. "], "bank", "en")
    assert clozes_of(saved, 20) == clozes_of(clean, 20)


def test_a_target_that_was_not_found_heads_its_text():
    contexts = replace(contexts_of(["Bank shut."], "bank", "en"), word="lender.n", found=np.array([False]))
    assert clozes_of(contexts, 5)[0] == [Cloze("lender (or even", "): Bank shut.", (0, 6))]


@pytest.mark.parametrize("substitutes", [[], ["берег", "shore", "岸"]])
def test_a_reading_is_stored_whole(substitutes):
    state = np.frombuffer(b"\n" * 8, np.float16)
    reading = Reading(state, -state, substitutes, np.arange(len(substitutes), dtype=np.float16))
    np.testing.assert_equal(tuple(reader._unpack(reader._pack(reading))), tuple(reading))


def test_a_model_that_was_trained_further_is_another_model(tmp_path):
    (tmp_path / "model.safetensors").write_text("weights")
    before = fingerprint(tmp_path)
    (tmp_path / "notes.txt").write_text("no part of the model")
    assert fingerprint(tmp_path) == before
    (tmp_path / "model.safetensors").write_text("other weights")
    assert fingerprint(tmp_path) != before


@pytest.mark.parametrize(
    ("states", "substitutes", "senses"),
    [
        ([0, 1, 2], [0, 1, 2], 3),
        ([0, 1, 1], [0, 1, 1], 2),
        ([0, 1, 2], [0, 0, 0], 1),
        ([0, 0, 0], [0, 0, 0], 1),
        ([0] * 9 + [1], [0] * 9 + [1], 2),
    ],
)
def test_branches_are_senses_only_if_their_substitutes_differ(states, substitutes, senses):
    parts = np.eye(3)[states] * np.sqrt(1 - SUBSTITUTE_SHARE), np.eye(3)[substitutes] * np.sqrt(SUBSTITUTE_SHARE)
    vectors = np.repeat(np.hstack(parts), 5, axis=0)
    tree = SenseTree(Vectors(vectors[:, :3], csr_array(vectors[:, 3:])), vectors @ vectors.T, count_senses)
    assert tree.automatic_count == senses


def run_without_the_extra(*arguments):
    script = "import sys; sys.modules.update(torch=None, transformers=None)\n"
    script += "from hermit_core.cli.main import run; run()"
    return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)


@pytest.mark.slow
def test_without_the_extra_one_message_says_how_to_get_it_and_the_rest_works(samples):
    refused = run_without_the_extra("induce", samples, "--preset", "contextual")
    assert (refused.returncode != 0, refused.stdout) == (True, "")
    assert len(refused.stderr.splitlines()) == 1
    assert 'pip install ".[neural]"' in refused.stderr
    assert run_without_the_extra("induce", samples / "bank.csv").returncode == 0
