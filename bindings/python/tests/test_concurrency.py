import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import verglas as vg

F = vg.Field("bn254")


def round_trip(ctx, seed):
    """Large enough for the CPU's pool of threads."""
    domain, a = vg.Domain(ctx, F, 2**14), vg.random(ctx, F, 2**14, seed=seed)
    transformed = domain.ntt(a)
    return transformed[0] == sum(a) % F.modulus and domain.inverse_ntt(transformed) == a


def test_threads_share_a_context(ctx):
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda seed: round_trip(ctx, seed), range(8)))


def test_arrays_of_two_streams_are_ordered(ctx):
    a = vg.zeros(ctx.fork(), F, 2**16)
    total = vg.zeros(ctx, F, 2**16)
    for _ in range(20):
        a += 1
        total += a
    assert vg.vec.sum(total) == 210 * 2**16


def test_the_gil_is_released():
    """With no switches on a timer, the other thread runs only if a call lets it."""
    ctx = vg.Context("cpu", max_threads=1)
    polynomial = vg.Polynomial(vg.zeros(ctx, F, 2**16))
    allowed, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: allowed.wait() and ran.set())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        allowed.set()
        assert any(polynomial.degree() == -1 and ran.is_set() for _ in range(10_000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def exit_code_of_child(work):
    child = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(not work()), daemon=True)
    child.start()
    child.join(60)
    return child.exitcode


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_finishes_cpu_calls():
    ctx = vg.Context("cpu")
    assert round_trip(ctx, 1)
    assert exit_code_of_child(lambda: round_trip(ctx, 2) and round_trip(vg.Context("cpu"), 3)) == 0


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_gets_an_error_from_its_parents_card(cuda):
    def refused():
        try:
            round_trip(cuda, 2)
        except vg.Error:
            return True
        return False

    assert round_trip(cuda, 1)
    assert exit_code_of_child(refused) == 0
