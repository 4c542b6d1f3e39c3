"""Operations on arrays of field elements. `Array`'s operators are the first few, without `out`.

An operand may be an array or one element, and may lie in the prime field under the result. Zero inverts to
zero, and division by zero gives zero. Where the work is element by element, `out` may be an input.
"""

from __future__ import annotations

from collections.abc import Callable

from . import _native
from ._array import (
    Array,
    Operand,
    Values,
    as_array,
    combine,
    each,
    empty,
    output,
    power,
    require_array,
    widest_field,
)
from ._context import Context, Resource, run
from ._errors import InvalidArgumentError
from ._memory import HostElements
from ._types import INDEX, Field, Value, as_field

__all__ = [
    "SparseMatrix",
    "add",
    "bit_reverse",
    "divide",
    "gather",
    "inner_product",
    "invert",
    "multiply",
    "negate",
    "power",
    "powers",
    "prefix_product",
    "prefix_sum",
    "product",
    "subtract",
    "sum",
    "transpose",
]


def add(a: Operand, b: Operand, *, out: Array | None = None) -> Array:
    return combine(_native.vec_add, a, b, out)


def subtract(a: Operand, b: Operand, *, out: Array | None = None) -> Array:
    return combine(_native.vec_subtract, a, b, out)


def multiply(a: Operand, b: Operand, *, out: Array | None = None) -> Array:
    return combine(_native.vec_multiply, a, b, out)


def divide(a: Operand, b: Operand, *, out: Array | None = None) -> Array:
    return combine(_native.vec_divide, a, b, out)


def negate(a: Array, *, out: Array | None = None) -> Array:
    return each(_native.vec_negate, a, out)


def invert(a: Array, *, out: Array | None = None) -> Array:
    return each(_native.vec_invert, a, out)


def powers(context: Context, field: Field, base: Value, count: int, *, first: Value = 1) -> Array:
    """first * base**i, for each i below `count`."""
    result = empty(context, field, count)
    run(_native.vec_powers, context, field._store(base), field._store(first), result)
    return result


def _fold(function: Callable[..., None], out: Array | None, a: Array, *others: Array) -> Value:
    field = widest_field(require_array(a, "a"), *others)
    if a.ndim == 1 and out is None:
        total = HostElements.zeros(field, 1)
        run(function, a.context, a, *others, total)
        return total.values()[0]
    result = output(out, a.context, field, a.shape[:-1] or (1,))
    run(function, a.context, a, *others, result)
    return result


def sum(a: Array, *, out: Array | None = None) -> Value:
    """A vector's sum as a value. For a batch or with `out`, an array of each vector's, without waiting."""
    return _fold(_native.vec_sum, out, a)


def product(a: Array, *, out: Array | None = None) -> Value:
    """As `sum`."""
    return _fold(_native.vec_product, out, a)


def inner_product(a: Array, b: Values, *, out: Array | None = None) -> Value:
    """As `sum`, so a batch `a` gives a matrix times the vector `b`."""
    return _fold(_native.vec_inner_product, out, a, as_array(require_array(a, "a").context, a.dtype, b))


def _along(function: Callable[..., None], a: Array, out: Array | None, *options: object) -> Array:
    result = output(out, require_array(a, "a").context, a.dtype, a.shape, a._transposed)
    run(function, a.context, a, *options, result)
    return result


def prefix_sum(a: Array, *, exclusive: bool = False, out: Array | None = None) -> Array:
    """The running sums of one vector. If `exclusive`, each leaves its own element out."""
    return _along(_native.vec_prefix_sum, a, out, exclusive)


def prefix_product(a: Array, *, exclusive: bool = False, out: Array | None = None) -> Array:
    return _along(_native.vec_prefix_product, a, out, exclusive)


def bit_reverse(a: Array, *, out: Array | None = None) -> Array:
    """Permutes each vector, whose length is a power of two."""
    return _along(_native.vec_bit_reverse, a, out)


def transpose(a: Array) -> Array:
    """A copy of `a.T` whose rows are contiguous."""
    if require_array(a, "a").ndim != 2:
        raise InvalidArgumentError(f"a has the shape {a.shape}, and is not a matrix")
    return a.T.copy() if a._transposed else a.T._laid_out(transposed=False)


def gather(a: Array, indices: Values, *, out: Array | None = None) -> Array:
    """a[i] for each of the indices. It checks them, and so waits for the device."""
    places = as_array(require_array(a, "a").context, INDEX, indices)
    result = output(out, a.context, a.dtype, places.shape)
    run(_native.vec_gather, a.context, a, places, result)
    return result


class SparseMatrix(Resource):
    """Compressed sparse rows, kept on the device of `values`. The two arrays of indices are on the host."""

    def __init__(self, values: Array, columns: Values, row_starts: Values, column_count: int) -> None:
        self.field = as_field(require_array(values, "the values").dtype, "the values")
        self.context = values.context
        starts, indices = (as_array(self.context, INDEX, given) for given in (row_starts, columns))
        self._own(run(_native.sparse_matrix_create, self.context, column_count, starts, indices, values))
        self.shape = (starts.size - 1, column_count)

    def multiply(self, x: Values, *, out: Array | None = None) -> Array:
        vector = as_array(self.context, self.field, x)
        result = output(out, vector.context, self.field, self.shape[:1])
        run(_native.sparse_matrix_multiply, vector.context, self, vector, result)
        return result

    def __matmul__(self, x: Values) -> Array:
        return self.multiply(x)
