import pickle

import numpy as np
import pytest

import verglas as vg

from .oracle import Arithmetic, columns

BN254 = vg.Field("bn254")
BABYBEAR = vg.Field("babybear")


def test_known_constants():
    assert BN254.modulus == 21888242871839275222246405745257275088548364400416034343698204186575808495617
    assert (BABYBEAR.modulus, BABYBEAR.generator, BABYBEAR.two_adicity) == (2**31 - 2**27 + 1, 31, 27)
    assert vg.Group("BN254-G1").generator == (1, 2)
    assert vg.Group("bn254-g2").word_shape == (2, 2, 4)
    assert pickle.loads(pickle.dumps([BN254, vg.BYTE])) == [BN254, vg.BYTE]


def test_values_round_trip(ctx, field):
    values = Arithmetic.of(field).draw(6)
    a = vg.array(ctx, field, values)
    assert a.tolist() == list(a) == values
    assert a[-1] == values[-1]
    words = a.numpy()
    assert (words.shape, words.dtype) == ((6, *field.word_shape), field.word)
    assert vg.array(ctx, field, words) == a
    assert vg.array(ctx, field, [-1, field.modulus + 2]) == vg.array(ctx, field, [field.modulus - 1, 2])
    assert vg.array(ctx, field, []).tolist() == []
    assert vg.zeros(ctx, field, 2) == vg.array(ctx, field, [0, 0]) != vg.array(ctx, field, [0, 1])


def test_numpy_is_plain_and_stored_is_montgomery(ctx):
    a = vg.array(ctx, BN254, [1, 2**64 + 5])
    assert np.asarray(a).tolist() == [[1, 0, 0, 0], [5, 1, 0, 0]]
    stored = np.from_dlpack(a.stored(), device="cpu")
    assert int.from_bytes(stored[0].tobytes(), "little") == 2**256 % BN254.modulus
    assert vg.from_stored(ctx, BN254, stored) == a
    assert np.from_dlpack(a.plain(), device="cpu").tolist() == a.numpy().tolist()
    with pytest.raises(BufferError, match=r"plain\(\) or array.stored\(\)"):
        np.from_dlpack(a)


@pytest.mark.parametrize("dtype", [np.int8, np.int64, object])
def test_numpy_integers_are_values(ctx, prime, dtype):
    assert vg.array(ctx, prime, np.array([-2, 0, 7, 9], dtype)).tolist() == [prime.modulus - 2, 0, 7, 9]


@pytest.mark.parametrize("dtype", [np.int64, object])
def test_an_extensions_last_axis_is_its_coefficients(ctx, dtype):
    a = vg.array(ctx, vg.Field("babybear-ext4"), np.array([[1, 2, 3, -1]], dtype))
    assert a.tolist() == [(1, 2, 3, BABYBEAR.modulus - 1)]


def test_numpy_words_are_reduced_in_any_layout(ctx):
    words = np.array([[2**32 - 1, 1, 2], [3, 4, 5]], np.uint32)
    for view in (
        words,
        words.T,
        words[:, ::-2],
        words.astype(np.uint64) << np.uint64(20),
        words.astype(">u4"),
    ):
        assert vg.array(ctx, BABYBEAR, view).tolist() == (view % BABYBEAR.modulus).tolist()


def test_views_share_memory(ctx, field):
    values = Arithmetic.of(field).draw(12)
    rows = [values[:4], values[4:8], values[8:]]
    a = vg.array(ctx, field, values)
    m = a.reshape(-1, 4)
    assert a[1::2][1:5:3].tolist() == values[1::2][1:5:3]
    assert a[20:].tolist() == []
    assert [row.tolist() for row in m] == m.tolist() == rows
    assert (m[1:].tolist(), m[2, 1], m.T[3].tolist()) == (rows[1:], rows[2][1], columns(rows)[3])
    assert m.T.tolist() == m.T.copy().tolist() == vg.vec.transpose(m).tolist() == columns(rows)
    assert m.T.reshape(-1).tolist() == [value for column in columns(rows) for value in column]
    m.T[0] = values[9:]
    a[1] = values[5]
    assert (a[::4].tolist(), m[0, 1]) == (values[9:], values[5])
    before = a.tolist()
    a[1:] = a[:-1]
    assert a.tolist() == before[:1] + before[:-1]


def test_bytes_change_layout(ctx):
    m = vg.array(ctx, vg.BYTE, [b"abc", b"def"])
    assert bytes(m.T.reshape(-1)) == bytes(m.T) == b"adbecf"


def test_seeds_name_the_same_elements_on_every_device(ctx, field):
    cpu = vg.Context("cpu")
    a = vg.random(ctx, field, 5, seed=3)
    assert a == vg.random(cpu, field, 5, seed=3) != vg.random(ctx, field, 5, seed=4)
    assert a.copy(cpu).copy(ctx) == a


def test_pinned_memory(ctx):
    pinned = vg.empty(ctx, BABYBEAR, 3, pinned=True)
    vg.vec.add(vg.array(ctx, BABYBEAR, [1, 2, 3]), 1, out=pinned)
    assert vg.from_stored(ctx, BABYBEAR, np.from_dlpack(pinned.stored())).tolist() == [2, 3, 4]
