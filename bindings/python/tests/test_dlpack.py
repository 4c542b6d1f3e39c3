import gc
import weakref

import numpy as np
import pytest

import verglas as vg
from verglas import _native

BABYBEAR = vg.Field("babybear")
GOLDILOCKS = vg.Field("goldilocks")


@pytest.fixture
def cpu():
    return vg.Context("cpu")


class OldProducer:
    """Not NumPy's type, and from before `max_version`."""

    def __init__(self, words):
        self.words = words

    def __dlpack__(self, stream=None):
        return self.words.__dlpack__(stream=stream)

    def __dlpack_device__(self):
        return self.words.__dlpack_device__()


class OnCard:
    """Says that host memory is on card 0, and notes the stream that it is asked to order."""

    def __init__(self, words):
        self.lent = _native.lend(words.ctypes.data, [len(words)], [1], 64, 0, False, words)
        self.streams = []

    def __dlpack__(self, *, stream, max_version):
        self.streams.append(stream)
        return self.lent.__dlpack__(max_version=max_version)

    def __dlpack_device__(self):
        return 2, 0


def test_exports_share_memory_in_every_layout(cpu, field):
    a = vg.random(cpu, field, 12, seed=1)
    whole = np.from_dlpack(a.stored())
    for view in (a[1::3], a.reshape(3, 4), a.reshape(3, 4).T, a[::2].reshape(2, 3).T, a.reshape(1, 12).T):
        words = np.from_dlpack(view.stored())
        assert np.shares_memory(words, whole)
        assert vg.from_stored(cpu, field, words) == vg.from_stored(cpu, field, words.copy()) == view
    whole[:] = 0
    assert a == vg.zeros(cpu, field, 12)
    assert not np.shares_memory(np.from_dlpack(a.stored(), copy=True), whole)


def test_empty_arrays_are_exchanged(cpu, field):
    words = np.from_dlpack(vg.empty(cpu, field, 0).stored())
    assert words.shape == (0, *field.word_shape)
    assert vg.from_stored(cpu, field, words).tolist() == []


def test_host_memory_is_worked_on_in_place(ctx):
    words = np.arange(8, dtype=np.int64)
    a = vg.from_stored(ctx, GOLDILOCKS, OldProducer(words[::2]))
    a += 100
    assert words.tolist() == [100, 1, 102, 3, 104, 5, 106, 7]
    assert vg.array(ctx, BABYBEAR, OldProducer(words)).tolist() == words.tolist()


def test_each_side_keeps_the_other_alive(cpu):
    words = np.from_dlpack(vg.array(cpu, GOLDILOCKS, [1, 2, 3]).stored())
    assert cpu.memory_in_use >= 24
    alive = weakref.ref(words)
    a = vg.from_stored(cpu, GOLDILOCKS, words)[1:]
    del words
    gc.collect()
    assert a.tolist() == [2, 3]
    del a
    assert (alive(), cpu.memory_in_use) == (None, 0)


def test_read_only_memory_stays_so(cpu):
    a = vg.from_stored(cpu, GOLDILOCKS, np.frombuffer(bytes(16), np.uint64))
    coefficients = vg.Polynomial(a).coefficients()
    for frozen in (a, coefficients):
        assert (frozen + 1).tolist() == [1, 1]
        assert not np.from_dlpack(frozen.stored()).flags.writeable
        with pytest.raises(ValueError, match="read-only"):
            frozen[0] = 1
        with pytest.raises(BufferError, match="read-only"):
            frozen.stored().__dlpack__()


@pytest.mark.parametrize(
    ("words", "error", "message"),
    [
        (np.zeros((2, 4), np.float64), TypeError, "are uint64"),
        (np.zeros((2, 8), np.uint32), TypeError, "are uint64"),
        (np.zeros((2, 3), np.uint64), ValueError, r"shape \(n, 4\)"),
        (np.zeros((4, 2), np.uint64).T, ValueError, "must be whole"),
        (np.zeros((2, 5), np.uint64)[:, :4], ValueError, "must be whole"),
        (np.zeros((2, 4), np.uint64)[::-1], ValueError, "evenly spaced"),
        (np.zeros((2, 3, 4), np.uint64)[:, :2], ValueError, "evenly spaced"),
        (np.broadcast_to(np.zeros(4, np.uint64), (2, 4)), ValueError, "evenly spaced"),
        ([1, 2], TypeError, "not list"),
    ],
)
def test_unfit_tensors_are_refused(cpu, words, error, message):
    with pytest.raises(error, match=message):
        vg.from_stored(cpu, vg.Field("bn254"), words)


def test_a_tensor_from_another_device_is_refused(cpu):
    for way_in in (vg.array, vg.from_stored):
        with pytest.raises(vg.InvalidArgumentError, match="is on cuda:0, but the context works on cpu"):
            way_in(cpu, GOLDILOCKS, OnCard(np.zeros(2, np.uint64)))


def test_a_cards_tensor_is_ordered_and_given_back_late():
    """What the package asks of streams, seen through a CPU context that poses as a card's."""
    events = []

    class Posing(vg.Context):
        stream = 0x5EED

        def synchronize(self):
            events.append("synchronize")

    context = Posing("cpu")
    context._card = 0
    words = np.zeros(2, np.uint64)
    weakref.finalize(words, events.append, "released")
    producer = OnCard(words)
    a = vg.from_stored(context, GOLDILOCKS, producer)
    assert (a.device, producer.streams) == ("cuda:0", [0x5EED])
    with pytest.raises(vg.InvalidArgumentError, match="is on cuda:0, but the context works on cpu"):
        vg.vec.sum(a)
    del words, producer
    assert events == []
    del a
    gc.collect()
    assert events == ["synchronize", "released"]


def test_a_cards_array_is_refused_on_the_cpu(cuda, cpu):
    with pytest.raises(vg.InvalidArgumentError, match=r"is on cuda:\d+, but the context works on cpu"):
        vg.zeros(cpu, BABYBEAR, 2) + vg.zeros(cuda, BABYBEAR, 2)


# Below, each side has much work queued when the other reads, so a missing wait gives old values.
LENGTH = 2**24
ROUNDS = 100


def counted_up(array):
    for _ in range(ROUNDS):
        array += 1
    return array


@pytest.mark.parametrize("side_stream", [False, True])
def test_cupy(cuda, side_stream):
    cupy = pytest.importorskip("cupy")
    with cupy.cuda.Stream(non_blocking=True) if side_stream else cupy.cuda.Stream.null:
        tensor = counted_up(cupy.zeros(LENGTH, cupy.uint64))
        shared = counted_up(vg.from_stored(cuda, GOLDILOCKS, tensor))
        back = cupy.from_dlpack(shared.stored())
        assert back.data.ptr == tensor.data.ptr
        assert bool((back == 2 * ROUNDS).all())
        copied = counted_up(vg.array(cuda, BABYBEAR, counted_up(cupy.zeros(LENGTH, cupy.uint32))))
        plain = cupy.from_dlpack(copied.plain())
        assert bool((plain == 2 * ROUNDS).all())


@pytest.mark.parametrize("side_stream", [False, True])
def test_pytorch(cuda, side_stream):
    torch = pytest.importorskip("torch")
    with torch.cuda.stream(torch.cuda.Stream() if side_stream else None):
        tensor = counted_up(torch.zeros(LENGTH, dtype=torch.int64, device=cuda.device))
        shared = counted_up(vg.from_stored(cuda, GOLDILOCKS, tensor))
        back = torch.from_dlpack(shared.stored()).view(torch.int64)
        assert back.data_ptr() == tensor.data_ptr()
        assert bool((back == 2 * ROUNDS).all())
        copied = counted_up(vg.array(cuda, GOLDILOCKS, counted_up(tensor).view(torch.uint64)))
        plain = torch.from_dlpack(copied.plain()).view(torch.int64)
        assert bool((plain == 4 * ROUNDS).all())
