"""Points in bulk: products, checks and compression. `Array.astype` changes coordinates.

Products are right only for points of the group, so `validate` those that come from outside.
"""

from __future__ import annotations

import enum
from typing import Literal, TypeAlias

from . import _native
from ._array import (
    Array,
    Operand,
    Values,
    allocate,
    as_array,
    as_scalars,
    flat_like,
    output,
    require_array,
)
from ._context import Argument, Context, Resource, limit, run
from ._errors import InvalidArgumentError, choice
from ._memory import HostElements
from ._types import BYTE, Group, Value, as_group

__all__ = [
    "Encoding",
    "FixedBase",
    "Flaw",
    "Within",
    "check",
    "compress",
    "compressed_size",
    "decompress",
    "first_flaw",
    "multiply",
    "validate",
]

Within: TypeAlias = Literal["subgroup", "curve"]
Encoding: TypeAlias = Literal["zcash", "arkworks", "gnark"]


class Flaw(enum.IntEnum):
    NONE = 0
    FLAGS = 1
    COORDINATE = 2
    OFF_CURVE = 3
    OUTSIDE_SUBGROUP = 4


def _group_of(points: Array) -> Group:
    return as_group(require_array(points, "the points").dtype, "the points")


def multiply(scalars: Operand, points: Array, *, out: Array | None = None) -> Array:
    """scalars[i] * points[i], or one scalar times each. `out` may have other coordinates."""
    group = _group_of(points)
    result = output(out, points.context, group, points.shape, points._transposed)
    given: Value = scalars
    factors: Argument
    if group.scalars._is_element(given):
        factors = HostElements.repeated(group.scalars, given)
    else:
        factors = flat_like(as_scalars(points.context, group.scalars, given), result)
    run(_native.points_multiply, points.context, factors, flat_like(points, result), result._flat())
    return result


class FixedBase(Resource):
    """A table of the multiples of one point, no larger than `expected_scalars` products pay back."""

    def __init__(
        self,
        context: Context,
        group: Group,
        base: Value,
        *,
        expected_scalars: int | None = None,
        max_bytes: int | None = None,
    ) -> None:
        self.context = context
        self.group = as_group(group, "the base")
        expected = limit(expected_scalars, "expected_scalars")
        options = _native.FixedBaseOptions(max_bytes is not None, max_bytes or 0, expected)
        self._own(run(_native.fixed_base_create, context, group._id, group._store(base), options))

    def multiply(self, scalars: Values, *, out: Array | None = None) -> Array:
        factors = as_scalars(self.context, self.group.scalars, scalars)
        result = output(out, factors.context, self.group, factors.shape, factors._transposed)
        run(_native.fixed_base_multiply, factors.context, flat_like(factors, result), self, result._flat())
        return result


def check(points: Array, within: Within = "subgroup") -> Array:
    """The `Flaw` of each affine point, as bytes."""
    _group_of(points)
    flaws = allocate(points.context, BYTE, points.shape, points._transposed)
    run(_native.points_check, points.context, points._flat(), choice(within, Within, "within"), flaws._flat())
    return flaws


def first_flaw(points: Array, within: Within = "subgroup") -> tuple[int, Flaw] | None:
    """The index and the flaw of the first bad point of a vector, if it has one."""
    _group_of(points)
    flaw, index = run(_native.points_first_flaw, points.context, points, choice(within, Within, "within"))
    return (index, Flaw(flaw)) if flaw else None


def validate(points: Array, within: Within = "subgroup") -> Array:
    """Returns the points, or raises `InvalidArgumentError` for the first bad one."""
    if found := first_flaw(points, within):
        raise InvalidArgumentError(f"point {found[0]} has the flaw {found[1].name}")
    return points


def compressed_size(group: Group, encoding: Encoding) -> int:
    """The bytes of one point."""
    return _native.points_compressed_size(group._id, choice(encoding, Encoding, "the encoding"))


def compress(points: Array, encoding: Encoding) -> bytes:
    """The encodings of a vector of affine points, end to end."""
    data = allocate(points.context, BYTE, (compressed_size(_group_of(points), encoding) * points.size,))
    run(_native.points_compress, points.context, points, choice(encoding, Encoding, "the encoding"), data)
    return bytes(data)


def decompress(
    context: Context, group: Group, data: Values, encoding: Encoding, within: Within = "subgroup"
) -> Array:
    """Undoes `compress`, or raises `InvalidArgumentError` for the first bad point."""
    source = as_array(context, BYTE, data).reshape(-1)
    size = compressed_size(group, encoding)
    if source.size % size:
        raise InvalidArgumentError(f"{source.size} bytes are not whole points of {size} bytes each")
    points = allocate(context, group, (source.size // size,))
    options = choice(encoding, Encoding, "the encoding"), choice(within, Within, "within")
    run(_native.points_decompress, context, source, *options, points)
    return points
