"""What stands in for a library because it is much quicker must go on doing what the library does."""

import io
import subprocess
import sys
import tarfile

import numpy as np
import pytest
from scipy import sparse
from scipy.linalg import subspace_angles
from scipy.sparse.linalg import svds

from hermit_core.base.columns import number_words
from hermit_core.corpus.readers import archives
from hermit_core.corpus.text.suggestions import _leading_subspace

LOAD_A_KERNEL = """
import sys
from hermit_core.corpus.text.tokeniser import word_codes
print(word_codes(["a"])[0], "numba.np.linalg" in sys.modules)
"""


def test_a_compiled_kernel_loads_without_numbas_compiler():
    outputs = [subprocess.check_output([sys.executable, "-c", LOAD_A_KERNEL], text=True) for _ in range(2)]
    assert outputs[1].split() == [str(ord("a")), "False"]


@pytest.mark.parametrize("size", [0, 1, 1000, 200_000])
def test_words_are_numbered_as_numpy_would(size):
    words = np.random.default_rng(0).integers(size + 1, size=size).astype(np.uint64) << np.uint64(20)
    numbers, firsts = number_words(words)
    assert (firsts == np.sort(np.unique(words, return_index=True)[1])).all()
    assert (words[firsts][numbers] == words).all()


def test_the_leading_subspace_is_scipys():
    matrix = sparse.csr_array(np.random.default_rng(0).standard_normal((200, 20)) * 0.5 ** np.arange(20))
    assert subspace_angles(_leading_subspace(matrix, 3), svds(matrix, 3)[2].T).max() < 0.01


@pytest.mark.parametrize("dialect", [tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_tar_headers_are_read_as_tarfile_writes_them(dialect, monkeypatch):
    stream, sizes, seen = io.BytesIO(), (0, 1, 512, 513), []
    with tarfile.open(fileobj=stream, mode="w", format=dialect) as tar:
        for size in sizes:
            member = tarfile.TarInfo(f"{size}.txt")
            member.size = size
            tar.addfile(member, io.BytesIO(b"a" * size))
    monkeypatch.setattr(archives, "check_unpacked", lambda name, size, files=1: seen.append((size, files)))
    archives.check_archive("a.tar", "tar", stream.getvalue())
    assert seen[-1] == (sum(sizes), len(sizes))
