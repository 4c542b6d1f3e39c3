"""Hashes of many messages at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from . import _native
from ._array import Array, Values, allocate, as_array, output
from ._context import Context, Resource, limit, run
from ._errors import InvalidArgumentError, choice
from ._permutation import Permutation, Zeros
from ._types import BYTE, DType, Value, as_dtype, field_of

ByteHash: TypeAlias = Literal[
    "keccak256", "keccak512", "sha3-256", "sha3-512", "sha256", "blake2s", "blake3", "keccak-padding-free"
]
ElementEncoding: TypeAlias = Literal["little", "big", "stored"]
SpongePadding: TypeAlias = Literal["one_zeros", "one_zeros_one", "zeros", "none", "exact"]
Absorption: TypeAlias = Literal["overwrite", "add"]
ByteOrder: TypeAlias = Literal["little", "big"]


def hash_presets(dtype: DType = BYTE) -> list[str]:
    """The names that `Hasher` takes for bytes, or for a prime field."""
    names: list[str] = []
    while name := _native.hash_preset(as_dtype(dtype)._id, len(names)):
        names.append(name)
    return names


def packed(dtype: DType, values: list[Value]) -> Value:
    """A digest or a row as Python holds it: bytes, or a list of ints."""
    return bytes(values) if dtype == BYTE else values


class Hasher(Resource):
    """A named hash of messages of `dtype`: bytes, or a prime field, with extensions as coefficients.

    `inputs` picks among the widths of a preset that has several. A digest is `digest_size` elements of
    `digest_dtype`.
    """

    def __init__(
        self, context: Context, preset: str, dtype: DType = BYTE, *, inputs: int | None = None
    ) -> None:
        self._take(
            context, run(_native.hasher_create, context, as_dtype(dtype)._id, preset, limit(inputs, "inputs"))
        )

    @staticmethod
    def byte_hash(
        context: Context,
        algorithm: ByteHash,
        dtype: DType = BYTE,
        *,
        prefix: bytes = b"",
        digest_size: int | None = None,
        encoding: ElementEncoding = "little",
        keep_short_leaves: bool = False,
    ) -> Hasher:
        """A byte hash with a prefix for every message, a shorter digest, or another encoding of elements."""
        options = _native.ByteHashOptions(
            limit(digest_size, "digest_size"),
            choice(encoding, ElementEncoding, "the encoding"),
            keep_short_leaves,
        )
        number = choice(algorithm, ByteHash, "the algorithm")
        handle = run(
            _native.byte_hasher_create, context, as_dtype(dtype)._id, number, prefix, len(prefix), options
        )
        return Hasher.__new__(Hasher)._take(context, handle)

    @staticmethod
    def sponge(
        permutation: Permutation,
        rate: int,
        *,
        rate_offset: int = 0,
        digest_size: int = 1,
        digest_offset: int = 0,
        absorption: Absorption = "overwrite",
        padding: SpongePadding = "one_zeros",
        tag: int = 0,
        keep_short_leaves: bool = False,
    ) -> Hasher:
        """A sponge, whose state starts as zeros with the tag in the first element outside the rate."""
        options = _native.SpongeOptions(
            rate,
            rate_offset,
            limit(digest_size, "digest_size"),
            digest_offset,
            choice(absorption, Absorption, "the absorption"),
            choice(padding, SpongePadding, "the padding"),
            keep_short_leaves,
        )
        context = permutation.context
        handle = run(
            _native.sponge_hasher_create, context, permutation, options, permutation.field._store(tag)
        )
        return Hasher.__new__(Hasher)._take(context, handle)

    def _take(self, context: Context, handle: int) -> Hasher:
        self._own(handle)
        info = _native.hasher_describe(handle)
        self.context = context
        self.dtype: DType = BYTE if info.input == BYTE._id else field_of(info.input)
        self.digest_dtype: DType = BYTE if info.digest == BYTE._id else field_of(info.digest)
        self.digest_size = info.digest_size
        return self

    def permutation(self) -> Permutation:
        """The permutation under a sponge."""
        handle = _native.hasher_permutation(self._handle)
        return Permutation(self.context, field_of(self.dtype._id), handle)

    def hash(self, messages: Values, *beside: Values, out: Array | None = None) -> Array:
        """The digest of each vector. With more batches, message i is their vectors i end to end."""
        batches = self._batches([messages, *beside])
        return self._digests(_native.hash, batches[0], batches, out)

    def digest(self, message: Values) -> Value:
        """The digest of one message, as bytes or as a list of ints."""
        source = as_array(self.context, self.dtype, message)
        if source.ndim != 1:
            raise InvalidArgumentError(f"a message is one vector, not of the shape {source.shape}: see hash")
        return packed(self.digest_dtype, self.hash(source).tolist())

    def compress(self, children: Values, *, out: Array | None = None) -> Array:
        """The parent of each vector, which holds digests end to end."""
        source = as_array(self.context, self.digest_dtype, children)
        return self._digests(_native.compress, source, source, out)

    def grind(
        self,
        challenge: Values,
        bits: int,
        *,
        zeros: Zeros = "leading",
        nonce_order: ByteOrder = "little",
        digest_order: ByteOrder = "big",
    ) -> int:
        """The least nonce that, after the challenge's bytes, gives a byte hash so many zero bits."""
        source = as_array(self.context, BYTE, challenge)
        orders = (
            choice(nonce_order, ByteOrder, "nonce_order"),
            not choice(digest_order, ByteOrder, "digest_order"),
        )
        puzzle = _native.Puzzle(bits, choice(zeros, Zeros, "zeros"), 0, 0, *orders)
        return run(_native.hasher_grind, source.context, self, source, puzzle)

    def _batches(self, given: Sequence[Values]) -> list[Array]:
        return [as_array(self.context, self.dtype, batch) for batch in given]

    def _digests(
        self, function: Callable[..., None], first: Array, source: object, out: Array | None
    ) -> Array:
        result = output(out, first.context, self.digest_dtype, (*first.shape[:-1], self.digest_size))
        if result._transposed:
            raise InvalidArgumentError("digests follow one another, so the output must not be transposed")
        run(function, first.context, self, source, result._flat())
        return result


class Sponges(Resource):
    """`count` sponges that absorb and squeeze in step, one vector of a batch each."""

    def __init__(self, hasher: Hasher, count: int) -> None:
        self.context = hasher.context
        self.dtype = hasher.dtype
        self.count = count
        self._own(run(_native.sponges_create, self.context, hasher, count))

    def absorb(self, messages: Values) -> None:
        run(_native.sponges_absorb, self.context, self, as_array(self.context, self.dtype, messages))

    def squeeze(self, length: int) -> Array:
        """The next `length` elements of each. The first are the digest."""
        result = allocate(self.context, self.dtype, (self.count, length))
        run(_native.sponges_squeeze, self.context, self, result)
        return result
