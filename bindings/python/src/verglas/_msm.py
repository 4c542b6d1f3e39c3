"""Multi-scalar multiplication."""

from __future__ import annotations

from . import _native
from ._array import Array, Values, as_scalars, output, require_array
from ._context import Resource, limit, run
from ._errors import InvalidArgumentError
from ._memory import ON_HOST, ROWS, HostElements
from ._types import Value, as_group


class Bases(Resource):
    """Affine points that stay on their context's device, with precomputed multiples.

    `max_bytes` bounds the points and their multiples, and 0 keeps the points alone. A slice shares the
    memory, so closing one closes all.
    """

    def __init__(self, points: Array, *, max_bytes: int | None = None) -> None:
        self.group = as_group(require_array(points, "the points").dtype, "the points")
        self.context = points.context
        options = _native.BasesOptions(max_bytes is not None, max_bytes or 0)
        self._own(run(_native.bases_create, self.context, points, options))
        self._range = range(points.size)

    @property
    def memory_bytes(self) -> int:
        return _native.bases_memory(self._handle)

    def __len__(self) -> int:
        return len(self._range)

    def __getitem__(self, key: slice) -> Bases:
        if not isinstance(key, slice) or key.step not in (None, 1):
            raise InvalidArgumentError("bases are sliced into runs of points, in steps of 1")
        part = Bases.__new__(Bases)
        vars(part).update(vars(self), _range=self._range[key], _whole=self)
        return part

    def _for_c(self) -> _native.Array:
        offset = self._range.start * self.group.itemsize
        return _native.Array(0, self._handle, offset, len(self), 1, 1, self.group._id, ROWS, ON_HOST)


def msm(
    scalars: Values, points: Array | Bases, *, max_scalar_bits: int | None = None, out: Array | None = None
) -> Value:
    """The sum of scalars[i] * points[i], as a point. Every point must be in the group: this does not check.

    For a batch of scalars or with `out`, it returns an array of each vector's sum, without waiting. The
    points are then one vector that all share, or a batch too. `max_scalar_bits` promises small scalars.
    """
    if isinstance(points, Bases):
        group = points.group
    else:
        group = as_group(require_array(points, "the points").dtype, "the points")
    factors = as_scalars(points.context, group.scalars, scalars)
    if isinstance(points, Array) and points.ndim == 2:
        if points.shape != factors.shape:
            raise InvalidArgumentError(
                f"the scalars have the shape {factors.shape}, and the points {points.shape}"
            )
        points = points.reshape(-1)
    options = _native.MsmOptions(limit(max_scalar_bits, "max_scalar_bits"))
    if factors.ndim == 1 and out is None:
        total = HostElements.zeros(group, 1)
        run(_native.msm, factors.context, factors, points, total, options)
        return total.values()[0]
    sums = output(out, factors.context, group, factors.shape[:-1] or (1,))
    run(_native.msm, factors.context, factors, points, sums, options)
    return sums
