import pytest

import verglas as vg

from .oracle import Arithmetic, bit_reversed, columns


def size_for(field):
    return min(16, 2**field.two_adicity)


def values_on(field, coefficients, length, coset=1):
    root = pow(field.generator, (field.modulus - 1) // length, field.modulus)
    return [Arithmetic.of(field).evaluate(coefficients, coset * root**k) for k in range(length)]


@pytest.mark.parametrize("order", ["natural", "to_bit_reversed", "from_bit_reversed", "bit_reversed"])
def test_ntt(ctx, field, order):
    n = size_for(field)
    domain = vg.Domain(ctx, field, n)
    x = Arithmetic.of(field).draw(n)
    y = values_on(field, x, n, coset=5)
    read = bit_reversed if order in ("from_bit_reversed", "bit_reversed") else list
    write = bit_reversed if order in ("to_bit_reversed", "bit_reversed") else list
    assert domain.ntt(read(x), order=order, coset=5).tolist() == write(y)
    a = vg.array(ctx, field, read(y))
    assert domain.inverse_ntt(a, order=order, coset=5, out=a) is a
    assert a.tolist() == write(x)


def test_batches_and_lde(ctx, field):
    f, size = Arithmetic.of(field), size_for(field)
    n = size // 2
    domain = vg.Domain(ctx, field, size)
    polynomials = [f.draw(n, seed) for seed in (2, 3, 4)]
    evaluations = [values_on(field, p, n) for p in polynomials]
    trace = vg.array(ctx, field, columns(evaluations))
    assert domain.ntt(polynomials).tolist() == evaluations
    assert domain.inverse_ntt(trace.T).tolist() == polynomials
    extended = [bit_reversed(values_on(field, p, size, field.generator)) for p in polynomials]
    assert domain.lde(polynomials, 2).tolist() == extended
    assert domain.lde(trace.T, 2, form="evaluations").T.tolist() == columns(extended)
    shuffled = bit_reversed(polynomials[0])
    assert domain.lde(shuffled, 2, order="from_bit_reversed", coset=3).tolist() == values_on(
        field, polynomials[0], size, 3
    )
    assert domain.convolve(*polynomials[:2], size).tolist() == [*f.convolve(*polynomials[:2]), f.zero]


def test_roots(ctx):
    field = vg.Field("bn254")
    root = pow(7, (field.modulus - 1) // 1024, field.modulus)
    assert root != field.root_of_unity(1024)
    for domain in (vg.Domain(ctx, field, 1024, root="halo2"), vg.Domain(ctx, field, 1024, root=root)):
        assert domain.ntt([0, 1] + [0] * 1022)[1] == domain.root == root


def test_polynomial_arithmetic(ctx, field):
    f = Arithmetic.of(field)
    x, y, (z,) = f.draw(7, seed=2), f.draw(3, seed=3), f.draw(1, seed=4)
    p, q = (vg.Polynomial(vg.array(ctx, field, values)) for values in (x, y))
    assert (len(p), p.degree(), p.form, p[2], (p - p).degree()) == (7, 6, "coefficients", x[2], -1)
    assert (p * q).coefficients().tolist() == f.convolve(x, y)
    assert (p + q)(z) == f.add(f.evaluate(x, z), f.evaluate(y, z))
    assert (5 - 2 * p - z)(z) == f.subtract(f.subtract(5, f.multiply(2, p(z))), z)
    assert p.evaluate(y).tolist() == [f.evaluate(x, v) for v in y]
    assert p[1::2].coefficients().tolist() == x[1::2]
    quotient, remainder = divmod(p, q)
    assert quotient * q + remainder == p != q
    assert (p // q, p % q, remainder.degree()) == (quotient, remainder, 1)
    quotient, remainder = p.divide_by_linear(z)
    assert remainder.coefficients().tolist() == [f.evaluate(x, z)]
    assert quotient * (vg.Polynomial(vg.array(ctx, field.prime, [0, 1])).astype(field) - z) + remainder == p
    quotient, remainder = p.divide_by_vanishing(2, coset=3)
    assert quotient * vg.Polynomial(vg.array(ctx, field.prime, [-9, 0, 1])) + remainder == p


def test_polynomials_in_evaluations(ctx, field):
    f, n = Arithmetic.of(field), size_for(field)
    domain = vg.Domain(ctx, field, n)
    x, (z,) = f.draw(n), f.draw(1, seed=2)
    y = bit_reversed(values_on(field, x, n, coset=3))
    p = vg.Polynomial.from_evaluations(domain, y, coset=3, bit_reversed=True)
    assert (p.form, p.elements().tolist(), p.coefficients().tolist()) == ("evaluations", y, x)
    assert p(z) == f.evaluate(x, z)
    assert p.evaluate_on(domain).tolist() == values_on(field, x, n)
    assert vg.Polynomial(vg.array(ctx, field.prime, [1, 2, 3]), domain)(z, field) == f.evaluate([1, 2, 3], z)
