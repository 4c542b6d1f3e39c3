import pytest

import verglas as vg
from verglas import points

from .oracle import Arithmetic, Curve

LOGS = [1, 0, 5, 5, 9, 2, 14, 3]


def known_points(ctx, group, logs=LOGS):
    return vg.array(ctx, group, list(map(Curve(group).times, logs)))


def test_msm(ctx, group):
    curve, f = Curve(group), Arithmetic.of(group.scalars)
    scalars, bases = f.draw(8), known_points(ctx, group)
    resident = vg.array(ctx, group.scalars, scalars)
    expected = curve.times(f.dot(scalars, LOGS))
    assert vg.msm(scalars, bases) == vg.msm(resident, bases) == vg.msm(resident.numpy(), bases) == expected
    assert vg.msm(resident, bases, out=vg.empty(ctx, group, 1)).tolist() == [expected]
    assert vg.msm([], bases[:0]) is None
    assert vg.msm([1, -1], bases[2:4]) is None


def test_batches_and_prepared_bases(ctx, group):
    curve, bases = Curve(group), known_points(ctx, group)
    scalars = [[1, 2], [3, 4], [5, 6], [7, 8]]
    shared = [curve.times(9 * a + 2 * b) for a, b in scalars]
    assert vg.msm(scalars, bases[4:6], max_scalar_bits=4).tolist() == shared
    prepared = vg.Bases(bases)
    assert prepared.memory_bytes >= vg.Bases(bases, max_bytes=0).memory_bytes >= 8 * group.itemsize
    assert vg.msm(scalars, prepared[3:][1:3]).tolist() == shared
    own = [curve.times(a * LOGS[i] + b * LOGS[i + 4]) for i, (a, b) in enumerate(scalars)]
    assert vg.msm(scalars, bases.reshape(2, 4).T).tolist() == own


def test_products_and_coordinates(ctx, group):
    curve, bases = Curve(group), known_points(ctx, group)
    assert bases.tolist() == list(map(curve.times, LOGS))
    assert points.multiply(LOGS, bases) == known_points(ctx, group, [k * k for k in LOGS])
    assert points.FixedBase(ctx, group, group.generator, expected_scalars=8).multiply(LOGS) == bases
    for other in (group.jacobian, group.xyzz, group.homogeneous):
        tripled = points.multiply(3, bases, out=vg.empty(ctx, other, 8))
        assert tripled[1] is None
        assert vg.array(ctx, other, tripled.tolist()).astype(group).tolist() == [
            curve.times(3 * k) for k in LOGS
        ]
        assert bases.astype(other) != tripled


def test_ecntt(ctx, group):
    n = min(4, 2**group.scalars.two_adicity)
    domain = vg.Domain(ctx, group.scalars, n)
    bases = known_points(ctx, group, LOGS[:n])
    transformed = domain.ntt(bases, coset=7)
    logs = [Arithmetic.of(group.scalars).evaluate(LOGS[:n], 7 * domain.root**k) for k in range(n)]
    assert transformed == known_points(ctx, group, logs)
    assert domain.inverse_ntt(transformed, coset=7) == bases


def test_checks_and_compression(ctx, group):
    bases = points.validate(vg.random(ctx, group, 4, seed=1))
    data = points.compress(bases, "arkworks")
    assert len(data) == 4 * points.compressed_size(group, "arkworks")
    assert points.decompress(ctx, group, data, "arkworks") == bases
    bases[2] = (bases[2][0], bases[1][1])
    assert points.first_flaw(bases) == (2, points.Flaw.OFF_CURVE)
    assert points.check(bases, "curve").tolist() == [0, 0, points.Flaw.OFF_CURVE, 0]
    with pytest.raises(ValueError, match="point 2 has the flaw OFF_CURVE"):
        points.validate(bases)
    with pytest.raises(ValueError, match="not whole points"):
        points.decompress(ctx, group, data[1:], "arkworks")


def test_each_encoding_of_a_generator(ctx):
    bls, bn = (known_points(ctx, vg.Group(name), [1]) for name in ("bls12-381-g1", "bn254-g1"))
    assert points.compress(bls, "zcash").hex().startswith("97f1d3a73197d794")
    assert points.compress(bn, "arkworks") == b"\x01" + bytes(31)
    assert points.compress(bn, "gnark") == b"\x80" + bytes(30) + b"\x01"
