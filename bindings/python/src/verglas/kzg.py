"""Pairings and KZG commitments, on BN254, BLS12-381 and BLS12-377. A curve is named by its scalar field."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

from . import _native
from ._array import Array, Operand, Values, allocate, as_array
from ._context import Argument, Context, Resource, limit, run
from ._curves import Curve, StrPath, c_path, host
from ._errors import choice
from ._memory import HostElements
from ._ntt import Form
from ._types import Field, RootPreset, Value, field_of

Keep: TypeAlias = Literal["given", "monomial", "lagrange", "both"]

_MONOMIAL, _LAGRANGE, _G1, _G2 = range(4)


def pairing_check(field: Field, g1: Sequence[Value], g2: Sequence[Value]) -> bool:
    """Whether the product of the pairings of g1[i] and g2[i] is 1. A point outside its group is an error."""
    curve = Curve(field)
    left, right = host(curve.g1, *g1), host(curve.g2, *g2)
    return bool(_native.pairing_check(left._for_c(), right._for_c()))


def _options(
    field: Field,
    keep: Keep = "given",
    domain_size: int | None = None,
    root: int | RootPreset = "standard",
    bit_reversed: bool = False,
    validate: bool = True,
    max_bytes: int | None = None,
) -> tuple[bytes, _native.KzgOptions]:
    preset = choice(root, RootPreset, "the preset") if isinstance(root, str) else 0
    return b"" if isinstance(root, str) else field._store(root), _native.KzgOptions(
        choice(keep, Keep, "keep"),
        limit(domain_size, "domain_size"),
        preset,
        bit_reversed,
        not validate,
        max_bytes is not None,
        max_bytes or 0,
    )


def _points(context: Context, field: Field, points: Operand) -> Argument:
    return (
        HostElements.repeated(field, points) if isinstance(points, int) else as_array(context, field, points)
    )


class Setup(Resource):
    """A ceremony's points on a device. `g2` is the generator and tau times it, and one basis is enough.

    The options are `keep`, which names the bases to hold, computing a missing one; `domain_size`; `root`,
    a number or a preset; `bit_reversed`, for the Lagrange basis and all evaluations; `validate`; and
    `max_bytes`.

    Its methods take one polynomial and return values, or take a batch and return arrays. Either `form` works
    with either basis.
    """

    def __init__(
        self,
        context: Context,
        field: Field,
        g2: Sequence[Value],
        *,
        monomial: Values | None = None,
        lagrange: Values | None = None,
        **options: Value,
    ) -> None:
        curve = Curve(field)
        bases = [
            as_array(context, curve.g1, [] if basis is None else basis) for basis in (monomial, lagrange)
        ]
        handle = run(
            _native.kzg_setup_create, context, *bases, host(curve.g2, *g2), *_options(field, **options)
        )
        self._adopt(context, curve, handle)

    @classmethod
    def from_ptau(cls, context: Context, path: StrPath, powers: int, **options: Value) -> Setup:
        """The first `powers` of one of snarkjs's .ptau files, on that file's curve."""
        field = field_of(_native.ptau_describe(c_path(path)).curve)
        handle = run(
            _native.kzg_setup_load_ptau, context, c_path(path), field._id, powers, *_options(field, **options)
        )
        setup = cls.__new__(cls)
        setup._adopt(context, Curve(field), handle)
        return setup

    def _adopt(self, context: Context, curve: Curve, handle: int) -> None:
        self._own(handle)
        self._curve = curve
        self._info = _native.kzg_setup_describe(handle)
        self.context = context
        self.field = curve.field
        self.domain_size = self._info.domain_size

    def _list(self, which: int, length: int) -> Array:
        points = allocate(self.context, self._curve.g2 if which == _G2 else self._curve.g1, (length,))
        run(_native.kzg_setup_points, self.context, self, which, points)
        return points

    def monomial(self) -> Array:
        """A copy of that basis, which is empty if the setup lacks it."""
        return self._list(_MONOMIAL, self._info.monomial)

    def lagrange(self) -> Array:
        """Likewise."""
        return self._list(_LAGRANGE, self._info.lagrange)

    def verifier(self) -> Verifier:
        return Verifier(self.field, self._list(_G1, 1)[0], self._list(_G2, 2).tolist())

    def commit(self, polynomials: Values, *, form: Form = "coefficients") -> Value:
        batch = as_array(self.context, self.field, polynomials)
        commitments = allocate(batch.context, self._curve.g1, batch.shape[:-1] or (1,))
        run(_native.kzg_commit, batch.context, self, batch, choice(form, Form, "the form"), commitments)
        return commitments if batch.ndim == 2 else commitments[0]

    def _at(self, polynomials: Values, points: Operand, form: Form, *, prove: bool) -> list[Value]:
        batch = as_array(self.context, self.field, polynomials)
        where = _points(batch.context, self.field, points)
        shape = (where.size,) if isinstance(where, Array) else batch.shape[:-1]
        results = [
            allocate(batch.context, dtype, shape or (1,))
            for dtype in (self.field, self._curve.g1)[: 1 + prove]
        ]
        function = _native.kzg_open if prove else _native.kzg_evaluate
        run(function, batch.context, self, batch, choice(form, Form, "the form"), where, *results)
        return results if shape else [result[0] for result in results]

    def open(
        self, polynomials: Values, points: Operand, *, form: Form = "coefficients"
    ) -> tuple[Value, Value]:
        """The values and the proofs. One polynomial, or one point, stands at every index."""
        values, proofs = self._at(polynomials, points, form, prove=True)
        return values, proofs

    def evaluate(self, polynomials: Values, points: Operand, *, form: Form = "coefficients") -> Value:
        """The values of `open`, with no proofs."""
        return self._at(polynomials, points, form, prove=False)[0]

    def open_folded(
        self, polynomials: Values, point: int, challenge: int, *, form: Form = "coefficients"
    ) -> Value:
        """One proof for all the polynomials. Draw the challenge after their commitments and values."""
        batch = as_array(self.context, self.field, polynomials)
        proof, stored = HostElements.zeros(self._curve.g1, 1), map(self.field._store, (point, challenge))
        run(
            _native.kzg_open_folded,
            batch.context,
            self,
            batch,
            choice(form, Form, "the form"),
            *stored,
            proof,
        )
        return proof.values()[0]


class Verifier(Resource):
    """Checks openings, from a setup's generator in G1, and in G2 its generator and tau times that.

    A point outside G1, or an int that is not from 0 to the modulus less one, is an error.
    """

    def __init__(self, field: Field, g1: Value, g2: Sequence[Value]) -> None:
        self._curve = curve = Curve(field)
        self._cpu = Context("cpu")
        self.g1, self.g2 = g1, tuple(g2)
        one, pair = host(curve.g1, g1), host(curve.g2, *g2)
        self._own(_native.kzg_verifier_create(one._for_c(), pair._for_c()))

    def _arguments(self, commitments: Values, values: Values) -> tuple[Context, Array, Array | HostElements]:
        context = commitments.context if isinstance(commitments, Array) else self._cpu
        return context, as_array(context, self._curve.g1, commitments), self._elements(values)

    def _elements(self, values: Value) -> Array | HostElements:
        return values if isinstance(values, Array) else self._curve.elements(values)

    def verify(self, commitment: Value, point: int, value: int, proof: Value) -> bool:
        return self.verify_batch([commitment], [point], [value], [proof])

    def verify_batch(self, commitments: Values, points: Operand, values: Values, proofs: Values) -> bool:
        """Whether every opening holds, for two pairings in all. One point may stand at every index."""
        context, committed, opened = self._arguments(commitments, values)
        where = self._elements([points] * len(committed) if isinstance(points, int) else points)
        return bool(
            run(
                _native.kzg_verify,
                context,
                self,
                committed,
                where,
                opened,
                as_array(context, self._curve.g1, proofs),
            )
        )

    def verify_folded(
        self, commitments: Values, point: int, values: Values, challenge: int, proof: Value
    ) -> bool:
        """Checks a proof of `Setup.open_folded`."""
        context, committed, opened = self._arguments(commitments, values)
        self._curve.elements([point, challenge])
        z, gamma = (self._curve.field._store(number) for number in (point, challenge))
        return bool(
            run(
                _native.kzg_verify_folded,
                context,
                self,
                committed,
                z,
                opened,
                gamma,
                self._curve.g1._store(proof),
            )
        )
