"""Poseidon and Poseidon2 with the caller's own parameters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from . import _native
from ._array import Array, Values, as_array, output
from ._context import Context, Resource, run
from ._errors import InvalidArgumentError, choice
from ._memory import HostElements
from ._types import Field

Zeros: TypeAlias = Literal["leading", "trailing"]
Poseidon2Block: TypeAlias = Literal["authors", "plonky3"]
GrainFlavour: TypeAlias = Literal["authors", "filecoin"]


class PoseidonShape(NamedTuple):
    width: int
    exponent: int
    full_rounds: int
    partial_rounds: int


class Permutation(Resource):
    """A permutation of `width` elements of a prime field, from a static method or `Hasher.permutation`."""

    def __init__(self, context: Context, field: Field, handle: int) -> None:
        self._own(handle)
        self.context = context
        self.field = field
        self.width = _native.permutation_width(handle)

    @staticmethod
    def poseidon(
        context: Context,
        field: Field,
        shape: PoseidonShape,
        round_constants: Sequence[int],
        mds: Sequence[int],
    ) -> Permutation:
        """As in the paper: `width` constants for every round, and the matrix row by row."""
        arrays = _constants(field, round_constants, mds)
        handle = run(_native.poseidon_create, context, _native.PoseidonShape(*shape), *arrays)
        return Permutation(context, field, handle)

    @staticmethod
    def unchecked_poseidon_from_optimised(
        context: Context,
        field: Field,
        shape: PoseidonShape,
        round_constants: Sequence[int],
        mds: Sequence[int],
        pre_sparse_matrix: Sequence[int],
        sparse_matrices: Sequence[int],
    ) -> Permutation:
        """From the form of Neptune and ICICLE 2. It does not check that the exponent gives a permutation."""
        arrays = _constants(field, round_constants, mds, pre_sparse_matrix, sparse_matrices)
        handle = run(
            _native.unchecked_poseidon_from_optimised, context, _native.PoseidonShape(*shape), *arrays
        )
        return Permutation(context, field, handle)

    @staticmethod
    def poseidon2(
        context: Context,
        field: Field,
        shape: PoseidonShape,
        round_constants: Sequence[int],
        diagonal: Sequence[int],
        *,
        block: Poseidon2Block = "authors",
    ) -> Permutation:
        """One constant for each S-box. The internal layer takes x[i] to diagonal[i] * x[i] + sum(x)."""
        options = _native.PoseidonShape(*shape), choice(block, Poseidon2Block, "the block")
        handle = run(
            _native.poseidon2_create, context, *options, *_constants(field, round_constants, diagonal)
        )
        return Permutation(context, field, handle)

    def __call__(self, states: Values, *, out: Array | None = None) -> Array:
        """Permutes each vector. `out` may be the input."""
        source = as_array(self.context, self.field, states)
        result = output(out, source.context, self.field, source.shape, source._transposed)
        run(_native.permute, source.context, self, source, result)
        return result

    def grind(
        self,
        state: Values,
        bits: int,
        *,
        zeros: Zeros = "leading",
        nonce_index: int = 0,
        response_index: int = 0,
    ) -> int:
        """The least nonce that, written over one element of the state, gives another so many zero bits."""
        source = as_array(self.context, self.field, state)
        puzzle = _native.Puzzle(bits, choice(zeros, Zeros, "zeros"), nonce_index, response_index, 0, 0)
        return run(_native.permutation_grind, source.context, self, source, puzzle)


def _constants(field: Field, *lists: Sequence[int]) -> list[HostElements]:
    return [HostElements(field, field._store(*values)) for values in lists]


def _room_for(field: Field, shape: PoseidonShape, count: int) -> HostElements:
    if min(shape) < 0 or max(shape.width, shape.full_rounds, shape.partial_rounds) > 1023:
        raise InvalidArgumentError(f"{shape} is out of range")
    return HostElements.zeros(field, count)


def grain_poseidon(
    field: Field, shape: PoseidonShape, *, flavour: GrainFlavour = "authors", field_bits: int | None = None
) -> tuple[list[int], list[int]]:
    """Poseidon's round constants and matrix from the Grain generator. It does not judge their security."""
    constants = _room_for(field, shape, shape.width * (shape.full_rounds + shape.partial_rounds))
    mds = _room_for(field, shape, shape.width**2)
    options = _native.PoseidonShape(*shape), choice(flavour, GrainFlavour, "the flavour"), field_bits or 0
    _native.poseidon_grain(*options, constants._for_c(), mds._for_c())
    return constants.values(), mds.values()


def grain_poseidon2(field: Field, shape: PoseidonShape) -> list[int]:
    """Poseidon2's round constants from the Grain generator."""
    constants = _room_for(field, shape, shape.width * shape.full_rounds + shape.partial_rounds)
    _native.poseidon2_grain(_native.PoseidonShape(*shape), constants._for_c())
    return constants.values()
