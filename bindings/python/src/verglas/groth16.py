"""Groth16 proofs from snarkjs's files. Proofs, public inputs and keys are its JSON, as `json` holds it."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from . import _native
from ._array import Values, as_scalars, plain_view
from ._context import Argument, Context, Resource, run, run_ordered
from ._curves import Curve, StrPath, c_path, host
from ._errors import InvalidArgumentError
from ._memory import HostElements
from ._types import BYTE, Field, Group, Value, field_of

_CURVES = {"bn128": "bn254", "bls12381": "bls12-381", "bls12377": "bls12-377"}


def _curve_name(curve: Curve) -> str:
    return next(theirs for theirs, ours in _CURVES.items() if ours == curve.field.name)


def _decimal(value: Value) -> Value:
    return list(map(_decimal, value)) if isinstance(value, tuple) else str(value)


def _numbers(value: Value, name: str) -> Value:
    if isinstance(value, list | tuple):
        return tuple(_numbers(item, name) for item in value)
    if type(value) is int or (isinstance(value, str) and value.isascii() and value.isdigit()):
        return int(value)
    raise InvalidArgumentError(f"{name} is missing, or is not decimal numbers")


def _zero_and_one(group: Group) -> tuple[Value, Value]:
    return (0, 1) if group._info.degree == 1 else ((0, 0), (1, 0))


def _to_json(group: Group, point: Value) -> Value:
    zero, one = _zero_and_one(group)
    return _decimal((zero, one, zero) if point is None else (*point, one))


def _from_json(group: Group, value: Value, name: str) -> Value:
    zero, one = _zero_and_one(group)
    point = _numbers(value, name)
    if point == (zero, one, zero):
        return None
    if not isinstance(point, tuple) or point[2:] not in ((), (one,)) or point[:2] == (zero, zero):
        raise InvalidArgumentError(f"{name} is neither infinity nor a point whose z is 1")
    return point[:2]


def _require_groth16(file: Mapping[str, Any], curve: Curve) -> None:
    """rapidsnark leaves the curve out."""
    for key, expected in (("protocol", "groth16"), ("curve", _curve_name(curve))):
        if file.get(key, expected) != expected:
            raise InvalidArgumentError(f"the {key} is {file[key]!r}, not {expected}")


class Prover(Resource):
    """A .zkey file's key on a device.

    `max_bytes` bounds its points and their multiples, and 0 suits a few proofs. `validate` checks that every
    point lies in its group.
    """

    def __init__(
        self, context: Context, zkey: StrPath, *, max_bytes: int | None = None, validate: bool = True
    ) -> None:
        info = _native.zkey_describe(c_path(zkey))
        self.context = context
        self.field = field_of(info.curve)
        self.signals = info.signals
        self.public_input_count = info.public_inputs
        self._curve = Curve(self.field)
        options = _native.Groth16Options(not validate, max_bytes is not None, max_bytes or 0)
        self._own(run(_native.groth16_prover_load, context, c_path(zkey), info.curve, options))

    def _witness(self, witness: StrPath | Values) -> Argument:
        if isinstance(witness, str | os.PathLike):
            witness = Path(witness).read_bytes()
        if not isinstance(witness, bytes):
            return as_scalars(self.context, self.field, witness)
        values = HostElements.zeros(self.field._plain, self.signals)
        run_ordered(
            self.context, _native.groth16_witness_read, plain_view(self.context, BYTE, witness), values
        )
        return values

    def prove(self, witness: StrPath | Values, *, verify: bool = True) -> tuple[dict[str, Any], list[str]]:
        """The proof and the public inputs, from a .wtns file, its contents, or every signal's value.

        The blinding comes from the operating system. With `verify`, a bad proof is an `UnsatisfiedError`.
        """
        curve = self._curve
        g1, g2 = HostElements.zeros(curve.g1, 2), HostElements.zeros(curve.g2, 1)
        inputs = HostElements.zeros(self.field, self.public_input_count)
        options = _native.Groth16ProveOptions(not verify)
        run(_native.groth16_prove, self.context, self, self._witness(witness), options, g1, g2, inputs)
        a, c = (_to_json(curve.g1, point) for point in g1.values())
        b = _to_json(curve.g2, g2.values()[0])
        proof = {"pi_a": a, "pi_b": b, "pi_c": c, "protocol": "groth16", "curve": _curve_name(curve)}
        return proof, list(map(str, inputs.values()))

    def verification_key(self) -> dict[str, Any]:
        """What snarkjs exports, but for `vk_alphabeta_12`, which its verifier does not read."""
        curve = self._curve
        g1, g2 = HostElements.zeros(curve.g1, self.public_input_count + 2), HostElements.zeros(curve.g2, 3)
        run_ordered(self.context, _native.groth16_verification_key, self, g1, g2)
        alpha, *ic = (_to_json(curve.g1, point) for point in g1.values())
        beta, gamma, delta = (_to_json(curve.g2, point) for point in g2.values())
        return {
            "protocol": "groth16",
            "curve": _curve_name(curve),
            "nPublic": self.public_input_count,
            "vk_alpha_1": alpha,
            "vk_beta_2": beta,
            "vk_gamma_2": gamma,
            "vk_delta_2": delta,
            "IC": ic,
        }


class Verifier(Resource):
    """Checks proofs against a verification key, on the calling thread."""

    def __init__(self, key: Mapping[str, Any]) -> None:
        if key.get("curve") not in _CURVES:
            raise InvalidArgumentError(
                f"the key's curve is {key.get('curve')!r}, not one of {', '.join(_CURVES)}"
            )
        self._curve = curve = Curve(Field(_CURVES[key["curve"]]))
        _require_groth16(key, curve)
        ic = [_from_json(curve.g1, point, "a point of IC") for point in key.get("IC", [])]
        g1 = host(curve.g1, _from_json(curve.g1, key.get("vk_alpha_1"), "vk_alpha_1"), *ic)
        names = ("vk_beta_2", "vk_gamma_2", "vk_delta_2")
        g2 = host(curve.g2, *(_from_json(curve.g2, key.get(name), name) for name in names))
        self._own(_native.groth16_verifier_create(g1._for_c(), g2._for_c()))

    def verify(self, public_inputs: Sequence[str | int], proof: Mapping[str, Any]) -> bool:
        """It raises for a wrong count of inputs, one not below the modulus, or a point outside its group."""
        curve = self._curve
        _require_groth16(proof, curve)
        inputs = curve.elements(_numbers(list(public_inputs), "a public input"))
        g1 = host(curve.g1, *(_from_json(curve.g1, proof.get(name), name) for name in ("pi_a", "pi_c")))
        g2 = host(curve.g2, _from_json(curve.g2, proof.get("pi_b"), "pi_b"))
        return bool(_native.groth16_verify(self._handle, inputs._for_c(), g1._for_c(), g2._for_c()))
