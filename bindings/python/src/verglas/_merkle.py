"""Merkle trees over the vectors of batches, and their openings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from . import _native
from ._array import Array, Values, adopt, as_array
from ._context import Resource, limit, run
from ._errors import InvalidArgumentError, choice
from ._hash import Hasher, packed
from ._memory import HostElements
from ._types import INDEX, DType, Value

MerklePadding: TypeAlias = Literal["zero_digests", "zero_subtrees", "zero_leaves"]


@dataclass(frozen=True)
class Opening:
    """A row of each matrix, and the sibling digests from the leaves up. Each is bytes or a list of ints."""

    index: int
    rows: list[Value]
    siblings: list[Value]


def _options(
    arity: int, cap_height: int, padding: MerklePadding, kept_levels: int | None
) -> _native.MerkleOptions:
    number = choice(padding, MerklePadding, "the padding")
    return _native.MerkleOptions(
        limit(arity, "the arity"), cap_height, number, limit(kept_levels, "kept_levels")
    )


class MerkleTree(Resource):
    """Commits to matrices, whose rows are the leaves. It keeps digests on the device, and no leaves.

    `node_hasher` is by default `hasher`. The commitment is the level `cap_height` below the root. With
    `kept_levels` it keeps only so many from the cap down, and `open` rebuilds the rest.
    """

    def __init__(
        self,
        hasher: Hasher,
        leaves: Values,
        *more: Values,
        node_hasher: Hasher | None = None,
        arity: int = 2,
        cap_height: int = 0,
        padding: MerklePadding = "zero_digests",
        kept_levels: int | None = None,
    ) -> None:
        self._hasher = hasher
        matrices = self._matrices([leaves, *more])
        self.context = matrices[0].context
        options = _options(arity, cap_height, padding, kept_levels)
        self._own(run(_native.tree_create, self.context, hasher, node_hasher or hasher, matrices, options))
        info = _native.tree_describe(self._handle)
        self.leaf_count = info.leaf_count
        self.path_length = info.path_length

    def _matrices(self, given: Sequence[Values]) -> list[Array]:
        matrices = self._hasher._batches(given)
        if any(matrix.ndim != 2 for matrix in matrices):
            raise InvalidArgumentError(
                "leaves are the rows of a matrix: reshape(-1, 1) makes each element one"
            )
        return matrices

    def _digests(self, values: list[Value]) -> list[Value]:
        size = self._hasher.digest_size
        return [packed(self._hasher.digest_dtype, values[i : i + size]) for i in range(0, len(values), size)]

    def cap(self) -> list[Value]:
        """The commitment, as a list of digests."""
        stored = adopt(self.context, self._hasher.digest_dtype, run(_native.tree_cap, self.context, self))
        return self._digests(stored.tolist())

    def root(self) -> Value:
        """The one digest of the cap."""
        cap = self.cap()
        if len(cap) != 1:
            raise InvalidArgumentError(f"the cap has {len(cap)} digests, and so there is no root")
        return cap[0]

    def level(self, level: int) -> Array:
        """A read-only view of a kept level, a digest in each row. Level 0 is the leaves' digests."""
        digests = adopt(self.context, self._hasher.digest_dtype, _native.tree_level(self._handle, level))
        return digests.reshape(-1, self._hasher.digest_size)

    def open(self, indices: Values, *leaves: Values) -> list[Opening]:
        """`leaves` hold what the tree was built from. Without them, a whole tree gives siblings alone."""
        wanted = as_array(self.context, INDEX, indices.numpy() if isinstance(indices, Array) else indices)
        parts = iter(run(_native.tree_open, self.context, self, self._matrices(leaves), wanted))
        dtype, digest_dtype = self._hasher.dtype, self._hasher.digest_dtype
        return [
            Opening(
                index,
                [packed(dtype, dtype._load(next(parts))) for _ in leaves],
                self._digests(digest_dtype._load(next(parts))),
            )
            for index in wanted.tolist()
        ]

    def verifier(self) -> MerkleVerifier:
        """A verifier for this tree's shape."""
        return MerkleVerifier.__new__(MerkleVerifier)._take(self._hasher, _native.tree_verifier(self._handle))


class MerkleVerifier(Resource):
    """Checks openings on the host. Take each (height, width) from the protocol, never from the proof.

    A width counts elements of the hasher's input, so an extension's count as their coefficients.
    """

    def __init__(
        self,
        hasher: Hasher,
        *shapes: tuple[int, int],
        node_hasher: Hasher | None = None,
        arity: int = 2,
        cap_height: int = 0,
        padding: MerklePadding = "zero_digests",
    ) -> None:
        matrices = [_native.MatrixShape(*shape) for shape in shapes]
        options = _options(arity, cap_height, padding, None)
        nodes = node_hasher or hasher
        self._take(
            hasher, _native.verifier_create(hasher._handle, nodes._handle, matrices, len(matrices), options)
        )

    def _take(self, hasher: Hasher, handle: int) -> MerkleVerifier:
        self._own(handle)
        self._hasher = hasher
        return self

    def verify(self, cap: Sequence[Value], opening: Opening) -> bool:
        """False also for a wrong length, or a number that is not reduced. Compare the index with your own."""
        dtype, digest_dtype = self._hasher.dtype, self._hasher.digest_dtype
        digests = [*cap, *opening.siblings]
        if not (
            0 <= opening.index < 2**64
            and all(len(digest) == self._hasher.digest_size for digest in digests)
            and _reduced(digest_dtype, digests)
            and _reduced(dtype, opening.rows)
        ):
            return False
        top, siblings = _joined(digest_dtype, cap), _joined(digest_dtype, opening.siblings)
        rows = [_joined(dtype, [row]) for row in opening.rows]
        return bool(
            _native.verify_opening(
                self._handle,
                top._for_c(),
                opening.index,
                [row._for_c() for row in rows],
                len(rows),
                siblings._for_c(),
            )
        )


def _reduced(dtype: DType, lists: Sequence[Value]) -> bool:
    return all(0 <= value < dtype._modulus for values in lists for value in values)


def _joined(dtype: DType, lists: Sequence[Value]) -> HostElements:
    return HostElements(dtype, b"".join(dtype._store(*values) for values in lists))
