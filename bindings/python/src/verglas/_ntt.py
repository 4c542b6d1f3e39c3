"""Transforms of field elements and of points."""

from __future__ import annotations

from operator import index
from typing import Literal, TypeAlias

from . import _native
from ._array import Array, Values, as_array, output
from ._context import Context, Resource, run
from ._errors import InvalidArgumentError, choice
from ._types import Field, Group, RootPreset, as_field

Order: TypeAlias = Literal["natural", "to_bit_reversed", "from_bit_reversed", "bit_reversed"]
Form: TypeAlias = Literal["coefficients", "evaluations"]


class Domain(Resource):
    """The tables of a root of unity of order `size`, which serve every power-of-two length up to it.

    It transforms each vector of an array over its prime field, over an extension of that, or of points with
    those scalars (the ECNTT). Plain values are read in `field`. Work runs on the array's context, and `out`
    may be the input.
    """

    def __init__(
        self, context: Context, field: Field, size: int, *, root: int | RootPreset = "standard"
    ) -> None:
        self.context = context
        self.field = as_field(field, "a domain")
        self.size = index(size)
        self.root = field.root_of_unity(size, root) if isinstance(root, str) else index(root) % field.modulus
        self._own(run(_native.domain_create, context, field.prime._id, size, field.prime._store(self.root)))

    def __repr__(self) -> str:
        return f"<verglas.Domain of {self.field.name}, size {self.size}, on {self.context.device}>"

    def ntt(
        self, values: Values, *, order: Order = "natural", coset: int = 1, out: Array | None = None
    ) -> Array:
        """out[k] is the sum of values[i] * (coset * w**k)**i, for the root w whose order is their length."""
        return self._transform(values, order, coset, out, inverse=False)

    def inverse_ntt(
        self, values: Values, *, order: Order = "natural", coset: int = 1, out: Array | None = None
    ) -> Array:
        """Undoes `ntt`, scaling included."""
        return self._transform(values, order, coset, out, inverse=True)

    def _transform(
        self, values: Values, order: Order, coset: int, out: Array | None, *, inverse: bool
    ) -> Array:
        options = _native.NttOptions(choice(order, Order, "the order"), inverse)
        source = as_array(self.context, self.field, values)
        result = output(out, source.context, source.dtype, source.shape, source._transposed)
        function = _native.ecntt if isinstance(source.dtype, Group) else _native.ntt
        run(function, source.context, self, source, result, self.field.prime._store(coset), options)
        return result

    def lde(
        self,
        values: Values,
        blowup: int,
        *,
        form: Form = "coefficients",
        order: Order = "to_bit_reversed",
        coset: int | None = None,
        out: Array | None = None,
    ) -> Array:
        """Evaluates each polynomial on a coset `blowup` times as long, by default the field's generator's.

        The values are coefficients, or evaluations at the roots of unity of their length.
        """
        flags = choice(order, Order, "the order")
        options = _native.LdeOptions(flags & 2, not flags & 1, choice(form, Form, "the form"))
        source = as_array(self.context, self.field, values)
        shape = (*source.shape[:-1], self._require_length(source.shape[-1] * blowup))
        result = output(out, source.context, source.dtype, shape, source._transposed)
        shift = b"" if coset is None else self.field.prime._store(coset)
        run(_native.lde, source.context, self, source, result, shift, options)
        return result

    def convolve(self, a: Values, b: Values, length: int, *, out: Array | None = None) -> Array:
        """The coefficients of a * b modulo x**length - 1, for a power-of-two length."""
        left = as_array(self.context, self.field, a)
        result = output(out, left.context, left.dtype, (self._require_length(length),))
        run(_native.convolve, left.context, self, left, as_array(left.context, left.dtype, b), result)
        return result

    def _require_length(self, length: int) -> int:
        """Refuses an output before it is allocated."""
        if not 0 < index(length) <= self.size or length & (length - 1):
            raise InvalidArgumentError(
                f"the output's length is {length}, not a power of two within the domain's size of {self.size}"
            )
        return index(length)
