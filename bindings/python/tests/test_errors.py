import pickle

import numpy as np
import pytest

import verglas as vg
from verglas import vec

F, G = vg.Field("bn254"), vg.Group("bn254-g1")

INVALID = {
    "is not a type in this build": lambda ctx, a: vg.Field("secp256k1"),
    "is not a field": lambda ctx, a: vg.Field("bn254/plain"),
    "is not a group": lambda ctx, a: vg.Group("bn254"),
    "tpu": lambda ctx, a: vg.Context("tpu"),
    "memory_budget must be positive": lambda ctx, a: vg.Context("cpu", memory_budget=0),
    "-1 is not from 0 to": lambda ctx, a: vg.random(ctx, F, 2, seed=-1),
    "one or two lengths": lambda ctx, a: vg.empty(ctx, F, -1),
    "at least one vector": lambda ctx, a: vec.sum(vg.empty(ctx, F, (0, 4))),
    "shapes .* differ": lambda ctx, a: a + a[1:],
    "do not have the shape": lambda ctx, a: a.reshape(3, -1),
    "equally long": lambda ctx, a: vg.array(ctx, F, [[1, 2], [3]]),
    "a tuple of 2, not of 3": lambda ctx, a: vg.array(ctx, G, [(1, 2, 1)]),
    "a coordinate of bn254-g1 must": lambda ctx, a: vg.array(ctx, G, [(0, G.coordinate_modulus)]),
    "256 does not fit u8": lambda ctx, a: vg.array(ctx, vg.BYTE, [256]),
    "-1 does not fit u64": lambda ctx, a: vec.gather(a, np.array([-1])),
    "gather": lambda ctx, a: vec.gather(a, [4]),
    "babybear, not bn254": lambda ctx, a: vec.add(a, vg.zeros(ctx, vg.Field("babybear"), 4), out=a),
    "overlaps": lambda ctx, a: vec.negate(a[1:], out=a[:-1]),
    "output has the shape": lambda ctx, a: vec.negate(a[1:], out=a),
    "msm": lambda ctx, a: vg.msm(a, vg.zeros(ctx, G, 3)),
    "must be in a group": lambda ctx, a: vg.msm(a, a),
    "power of two": lambda ctx, a: vg.Domain(ctx, F, 4).ntt(a[1:], out=a[1:]),
    "within the domain": lambda ctx, a: vg.Domain(ctx, F, 4).lde(a, 2**40),
    "not one of 'natural'": lambda ctx, a: vg.Domain(ctx, F, 4).ntt(a, order="reversed", out=a),
    "zero polynomial": lambda ctx, a: vg.Polynomial(a) // vg.Polynomial(a * 0),
    "md5": lambda ctx, a: vg.Hasher(ctx, "md5"),
    "rows of a matrix": lambda ctx, a: vg.MerkleTree(vg.Hasher(ctx, "sha256", F), a),
}

MISTYPED = {
    "a Context is needed": lambda ctx, a: vg.zeros(None, F, 1),
    "a Field or a Group": lambda ctx, a: vg.array(ctx, "bn254", [1]),
    "must be a verglas.Array": lambda ctx, a: vg.msm(a, None),
    "not NoneType": lambda ctx, a: a + None,
    "'float' object": lambda ctx, a: vg.array(ctx, F, [1.0]),
    "integers, not float64": lambda ctx, a: a * np.ones(4),
    "are uint64, not int64": lambda ctx, a: vg.array(ctx, F, np.ones((2, 4), np.int64)),
    "not in a list of them": lambda ctx, a: vg.array(ctx, F, list(a.numpy())),
    "cannot be interpreted": lambda ctx, a: vg.array(ctx, vg.Field("babybear"), np.array([1.5], object)),
    "bytes are not values": lambda ctx, a: vg.array(ctx, F, bytes(32)),
    "the Array itself": lambda ctx, a: vg.array(ctx, F, a.stored()),
    "lives in one process": lambda ctx, a: pickle.dumps(a),
}


@pytest.mark.parametrize("message", [*INVALID, *MISTYPED])
def test_bad_input_is_named_and_changes_nothing(ctx, message):
    a = vg.array(ctx, F, [1, 2, 3, 4])
    with pytest.raises(vg.InvalidArgumentError if message in INVALID else TypeError, match=message):
        (INVALID | MISTYPED)[message](ctx, a)
    assert a.tolist() == [1, 2, 3, 4]


def test_closed_handles(ctx):
    with vg.Domain(ctx, F, 2) as domain, ctx.fork() as fork:
        a = vg.array(fork, F, [1, 2])
    domain.close()
    with pytest.raises(vg.InvalidArgumentError, match="the domain has been closed"):
        domain.ntt([1, 2])
    with pytest.raises(vg.InvalidArgumentError, match="the context has been closed"):
        a.tolist()
    assert a.on(ctx).tolist() == [1, 2]


def test_the_budget(ctx):
    small = vg.Context(ctx.device, memory_budget=2**20, max_threads=1)
    with pytest.raises(MemoryError) as raised:
        vg.empty(small, F, 2**16)
    assert isinstance(pickle.loads(pickle.dumps(raised.value)), vg.OutOfMemoryError)
    assert vg.zeros(small, F, 2).tolist() == [0, 0]
    assert (small.memory_budget, small.max_threads, small.memory_in_use) == (2**20, 1, 0)
    assert small.peak_memory >= 64


def test_a_missing_card_or_driver():
    assert vg.devices()[0].name == "cpu"
    assert (vg.why_no_cuda() is None) == (len(vg.devices()) > 1)
    with pytest.raises(vg.DeviceUnavailableError, match="CUDA"):
        vg.Context("cuda" if vg.why_no_cuda() else "cuda:99")
