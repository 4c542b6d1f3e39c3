from itertools import accumulate

import numpy as np

import verglas as vg
from verglas import vec

from .oracle import Arithmetic, bit_reversed, columns


def test_arithmetic(ctx, field):
    f = Arithmetic.of(field)
    x, y = f.draw(5, seed=2), f.draw(5)
    a, b = vg.array(ctx, field, x), vg.array(ctx, field, y)
    inverses = list(map(f.invert, y))
    assert (a + b).tolist() == list(map(f.add, x, y))
    assert (a - y).tolist() == list(map(f.subtract, x, y))
    assert (b.numpy() * a).tolist() == list(map(f.multiply, x, y))
    assert (a / b).tolist() == list(map(f.multiply, x, inverses))
    assert (7 - a).tolist() == (-a + 7).tolist() == [f.subtract(7, v) for v in x]
    assert (x[0] * b).tolist() == [f.multiply(x[0], v) for v in y]
    assert vec.invert(b).tolist() == (1 / b).tolist() == (b**-1).tolist() == inverses
    for exponent in (0, 5, field.modulus**field.degree - 1, 2**400 + 1):
        assert (b**exponent).tolist() == [f.power(v, exponent) for v in y]
    alias = a
    a *= b
    assert alias.tolist() == list(map(f.multiply, x, y))


def test_operands_in_the_prime_field_and_in_either_layout(ctx, field):
    f = Arithmetic.of(field)
    x, y = [f.draw(3, seed=2), f.draw(3, seed=3)], [[1, 2, 3], [4, 5, 6]]
    a, b = vg.array(ctx, field, x), vg.array(ctx, field.prime, columns(y)).T
    products = [list(map(f.multiply, *rows)) for rows in zip(x, y, strict=True)]
    assert (a * b).tolist() == (b * a).tolist() == (a * b.astype(field)).tolist() == products
    assert vec.inner_product(b, a[0]).tolist() == [f.dot(row, x[0]) for row in y]


def test_folds_and_scans(ctx, field):
    f = Arithmetic.of(field)
    x = f.draw(8, seed=2)
    a = vg.array(ctx, field, x)
    sums, products = list(accumulate(x, f.add)), list(accumulate(x, f.multiply))
    assert (vec.sum(a), vec.product(a), vec.inner_product(a, x)) == (sums[-1], products[-1], f.dot(x, x))
    assert vec.sum(a.reshape(4, 2).T).tolist() == [f.sum(x[::2]), f.sum(x[1::2])]
    assert vec.sum(a, out=vg.empty(ctx, field, 1)).tolist() == sums[-1:]
    assert vec.prefix_sum(a).tolist() == sums
    assert vec.prefix_product(a, exclusive=True).tolist() == [f.one, *products[:-1]]
    assert vec.powers(ctx, field, x[0], 4, first=3).tolist() == [
        f.multiply(3, f.power(x[0], i)) for i in range(4)
    ]


def test_permutations_and_sparse_matrices(ctx, field):
    f = Arithmetic.of(field)
    x = f.draw(8)
    a = vg.array(ctx, field, x)
    assert vec.bit_reverse(a).tolist() == bit_reversed(x)
    assert vec.gather(a, np.array([7, 0, 7])).tolist() == [x[7], x[0], x[7]]
    matrix = vec.SparseMatrix(a[2:5], columns=[1, 7, 3], row_starts=[0, 2, 2, 3], column_count=8)
    assert (matrix @ a).tolist() == [f.dot(x[2:4], [x[1], x[7]]), f.zero, f.multiply(x[4], x[3])]
