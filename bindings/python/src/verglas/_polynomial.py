"""Immutable polynomials on a device."""

from __future__ import annotations

from collections.abc import Callable

from . import _native
from ._array import Array, Values, adopt, as_array, flat_like, output, require_array, widest_field
from ._context import Context, Resource, run, run_ordered
from ._errors import InvalidArgumentError
from ._memory import HostElements
from ._ntt import Domain, Form
from ._types import Field, Value, field_of


class Polynomial(Resource):
    """A copy of coefficients from the constant up, with Python's arithmetic, `divmod` and calls.

    The other operand is a polynomial or an element. Products build a domain unless they have one that is
    large enough. Work runs on the left operand's context.
    """

    __array_ufunc__ = None

    def __init__(self, coefficients: Array, domain: Domain | None = None) -> None:
        context = require_array(coefficients, "the coefficients").context
        self._take(context, run(_native.polynomial_from_coefficients, context, domain or 0, coefficients))

    @staticmethod
    def from_evaluations(
        domain: Domain, values: Values, *, coset: int = 1, bit_reversed: bool = False
    ) -> Polynomial:
        """The polynomial of degree below n with these n values at coset * w**i."""
        source = as_array(domain.context, domain.field, values)
        shift = domain.field.prime._store(coset)
        handle = run(_native.polynomial_from_evaluations, source.context, domain, source, shift, bit_reversed)
        return Polynomial.__new__(Polynomial)._take(source.context, handle)

    def _take(self, context: Context, handle: int) -> Polynomial:
        self._own(handle)
        info = _native.polynomial_describe(handle)
        self.context = context
        self.field = field_of(info.type)
        self.form: Form = "evaluations" if info.as_evaluations else "coefficients"
        self._length = info.length
        return self

    def _derived(self, handle: int) -> Polynomial:
        return Polynomial.__new__(Polynomial)._take(self.context, handle)

    def __repr__(self) -> str:
        held = f"{self._length} {self.form}"
        return f"<verglas.Polynomial over {self.field.name}, {held}, on {self.context.device}>"

    def __len__(self) -> int:
        """How many coefficients or evaluations it holds, which bounds the degree."""
        return self._length

    def __bool__(self) -> bool:
        return self.degree() >= 0

    def degree(self) -> int:
        """-1 for zero. It waits for the device."""
        return _native.polynomial_degree(self._handle)

    def elements(self) -> Array:
        """A read-only view of what it holds, in its `form`."""
        return adopt(self.context, self.field, _native.polynomial_elements(self._handle))

    def to_coefficients(self) -> Polynomial:
        return self._derived(_native.polynomial_to_coefficients(self._handle))

    def coefficients(self) -> Array:
        """Read-only, from the constant up. Those on top may be zero."""
        return self.to_coefficients().elements()

    def astype(self, field: Field) -> Polynomial:
        """The same polynomial over an extension of its prime field."""
        return (
            self if field == self.field else self._derived(_native.polynomial_embed(self._handle, field._id))
        )

    def __getitem__(self, key: int | slice) -> Value:
        """A coefficient, or the polynomial of some: p[::2] and p[1::2] are the even and odd parts."""
        chosen = range(len(self))[key]
        if isinstance(chosen, int):
            return self.coefficients()[chosen]
        if chosen.step < 0:
            raise InvalidArgumentError("a slice must step forwards")
        return self._derived(_native.polynomial_slice(self._handle, chosen.start, len(chosen), chosen.step))

    def _with(self, other: Polynomial) -> tuple[Polynomial, Polynomial]:
        """Both, over one field."""
        if self.field.prime != other.field.prime:
            raise InvalidArgumentError(f"the polynomials are over {self.field.name} and {other.field.name}")
        field = max(self.field, other.field, key=lambda each: each.degree)
        return self.astype(field), other.astype(field)

    def _combine(self, function: Callable[[int, int], int], other: Polynomial) -> Polynomial:
        a, b = self._with(other)
        return self._derived(function(a._handle, b._handle))

    def __add__(self, other: Polynomial | Value) -> Polynomial:
        if isinstance(other, Polynomial):
            return self._combine(_native.polynomial_add, other)
        return self._derived(_native.polynomial_add_element(self._handle, self.field._store(other)))

    __radd__ = __add__

    def __sub__(self, other: Polynomial | Value) -> Polynomial:
        if isinstance(other, Polynomial):
            return self._combine(_native.polynomial_subtract, other)
        negated = self.field._encode([other], -self.field._radix)
        return self._derived(_native.polynomial_add_element(self._handle, negated))

    def __rsub__(self, other: Value) -> Polynomial:
        return (-self).__add__(other)

    def __mul__(self, other: Polynomial | Value) -> Polynomial:
        if isinstance(other, Polynomial):
            return self._combine(_native.polynomial_multiply, other)
        return self._derived(_native.polynomial_multiply_element(self._handle, self.field._store(other)))

    __rmul__ = __mul__

    def __neg__(self) -> Polynomial:
        return self * -1

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Polynomial):
            return NotImplemented
        return self.field == other.field and not self - other

    def _quotient_and_remainder(self, handles: tuple[int, int]) -> tuple[Polynomial, Polynomial]:
        return self._derived(handles[0]), self._derived(handles[1])

    def __divmod__(self, other: Polynomial) -> tuple[Polynomial, Polynomial]:
        if not isinstance(other, Polynomial):
            return NotImplemented
        a, b = self._with(other)
        return self._quotient_and_remainder(_native.polynomial_divide(a._handle, b._handle))

    def __floordiv__(self, other: Polynomial) -> Polynomial:
        return divmod(self, other)[0]

    def __mod__(self, other: Polynomial) -> Polynomial:
        return divmod(self, other)[1]

    def divide_by_linear(self, z: Value) -> tuple[Polynomial, Polynomial]:
        """By x - z, in linear time from either form. The remainder is the constant p(z)."""
        return self._quotient_and_remainder(
            _native.polynomial_divide_by_linear(self._handle, self.field._store(z))
        )

    def divide_by_vanishing(self, n: int, coset: int = 1) -> tuple[Polynomial, Polynomial]:
        """By x**n - coset**n."""
        shift = self.field.prime._store(coset)
        return self._quotient_and_remainder(_native.polynomial_divide_by_vanishing(self._handle, n, shift))

    def __call__(self, x: Value, field: Field | None = None) -> Value:
        """Its value at one element of its own field, or of the extension `field`."""
        field = field or self.field
        value = HostElements.zeros(field, 1)
        run_ordered(self.context, _native.polynomial_evaluate, self, HostElements.repeated(field, x), value)
        return value.values()[0]

    def evaluate(self, points: Values, *, out: Array | None = None) -> Array:
        """Its value at each point. Either it or they may be over an extension."""
        at = as_array(self.context, self.field, points)
        field = self.field if self.field.degree > 1 else widest_field(at)
        result = output(out, self.context, field, at.shape, at._transposed)
        run_ordered(self.context, _native.polynomial_evaluate, self, flat_like(at, result), result._flat())
        return result

    def evaluate_on(
        self,
        domain: Domain,
        length: int | None = None,
        *,
        coset: int = 1,
        bit_reversed: bool = False,
        out: Array | None = None,
    ) -> Array:
        """Its values at coset * w**i, for a power-of-two length that is by default the domain's size."""
        shape = (domain._require_length(domain.size if length is None else length),)
        result = output(out, self.context, self.field, shape)
        shift = self.field.prime._store(coset)
        run_ordered(self.context, _native.polynomial_evaluate_on, self, domain, shift, bit_reversed, result)
        return result
