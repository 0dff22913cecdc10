import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pytest

from hermit_core.base.columns import strings
from hermit_core.ui.cache import Cache

MB = 1 << 20


def block(megabytes=1):
    return np.zeros(int(megabytes * MB), np.uint8)


def held(cache, key):
    def missing():
        raise LookupError

    try:
        cache.get(key, missing)
    except LookupError:
        return False
    return True


def test_the_least_recently_used_goes_first():
    cache = Cache(0, int(2.5 * MB))
    for name in "abcad":
        cache.get(("corpus", name), block)
    assert [name for name in "abcd" if held(cache, ("corpus", name))] == ["a", "c", "d"]


def test_results_leave_with_their_corpus_and_keep_it_in_use():
    cache = Cache(int(1.5 * MB), 100 * MB)
    for key in [("a",), ("a", "word"), ("b",), ("b", "word"), ("a", "word"), ("c",)]:
        cache.get(key, block)
    assert [held(cache, key) for key in [("a",), ("a", "word"), ("b",), ("b", "word")]] == [True, True, False, False]


def test_one_outsize_corpus_stays_beside_small_ones():
    cache = Cache(3 * MB, 0)
    cache.get(("large",), lambda: block(20))
    cache.get(("small",), block)
    assert held(cache, ("large",))


@dataclass
class Holder:
    content: object


@pytest.mark.parametrize(
    "make",
    [
        lambda: Holder({"deep": (block(),)}),
        lambda: block()[:10],
        lambda: np.frombuffer(bytes(MB), np.uint8),
        lambda: strings(f"{number:1000}" for number in range(1000)),
        lambda: [f"{number:1000}" for number in range(1000)],
    ],
)
def test_a_megabyte_is_counted_wherever_it_lies(make):
    cache = Cache(0, int(1.5 * MB))
    for name in "abc":
        cache.get(("corpus", name), make)
    assert [name for name in "abc" if held(cache, ("corpus", name))] == ["b", "c"]


def test_a_result_is_not_charged_for_the_corpus_that_it_points_to():
    cache = Cache(0, MB)
    corpus = cache.get(("corpus",), lambda: block(10))
    for name in "abc":
        cache.get(("corpus", name), lambda: Holder(corpus))
    assert all(held(cache, ("corpus", name)) for name in "abc")


def test_simultaneous_askers_share_one_computation():
    cache, calls, together = Cache(MB, MB), [], threading.Barrier(8)

    def ask(_):
        together.wait()
        return cache.get(("corpus",), lambda: calls.append(threading.Event().wait(0.05)) or object())

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ask, range(8)))) == 1
    assert len(calls) == 1
