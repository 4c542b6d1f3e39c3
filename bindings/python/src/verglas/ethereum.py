"""Ethereum's blobs and cells: EIP-4844 and EIP-7594, byte for byte and under the specification's names.

An argument is its items end to end, or a list of them, so a call takes one blob or a batch. A result is its
items end to end. A wrong length, an element that is not below the modulus, or a point outside G1 is an error.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from . import _native
from ._array import Array, as_array, plain_view
from ._context import Context, Resource, run, run_ordered
from ._curves import StrPath, c_path, host
from ._errors import InvalidArgumentError
from ._memory import HostElements
from ._types import BYTE, INDEX

BYTES_PER_ELEMENT = 32
BYTES_PER_POINT = 48
BYTES_PER_CELL = 2048
BYTES_PER_BLOB = 131072
CELLS_PER_BLOB = 128

Items: TypeAlias = bytes | bytearray | memoryview | Sequence[bytes] | Array

_CELLS_AND_PROOFS = (CELLS_PER_BLOB * BYTES_PER_CELL, CELLS_PER_BLOB * BYTES_PER_POINT)


class Setup(Resource):
    """The ceremony's points on a device, from trusted_setup.txt, which it checks.

    Without `cell_proofs` it loads sooner, and cannot prove cells. `max_bytes` bounds the points and their
    multiples.
    """

    def __init__(
        self, context: Context, path: StrPath, *, cell_proofs: bool = True, max_bytes: int | None = None
    ) -> None:
        self.context = context
        options = _native.EthereumOptions(not cell_proofs, max_bytes is not None, max_bytes or 0)
        self._own(run(_native.ethereum_setup_load, context, c_path(path), options))

    def _items(self, items: Items, each: int) -> Array:
        if isinstance(items, list | tuple):
            for i, item in enumerate(items):
                if len(item) != each:
                    raise InvalidArgumentError(f"item {i} has {len(item)} bytes, not {each}")
            items = b"".join(items)
        return as_array(self.context, BYTE, items).reshape(-1)

    def _produce(
        self, function: Callable[..., None], blobs: int, sizes: Sequence[int], *inputs: object
    ) -> list[bytes]:
        results = [HostElements.zeros(BYTE, blobs * size) for size in sizes]
        run(function, self.context, self, *inputs, *results)
        return [bytes(result) for result in results]

    def _from_blobs(
        self, function: Callable[..., None], blobs: Items, sizes: Sequence[int], *more: Array
    ) -> list[bytes]:
        batch = self._items(blobs, BYTES_PER_BLOB)
        return self._produce(function, batch.size // BYTES_PER_BLOB, sizes, batch, *more)

    def blob_to_kzg_commitment(self, blobs: Items) -> bytes:
        return self._from_blobs(_native.blob_to_kzg_commitment, blobs, [BYTES_PER_POINT])[0]

    def compute_kzg_proof(self, blobs: Items, zs: Items) -> tuple[bytes, bytes]:
        """The proofs, and the values, of each blob at its own z."""
        sizes = (BYTES_PER_POINT, BYTES_PER_ELEMENT)
        proofs, ys = self._from_blobs(
            _native.compute_kzg_proof, blobs, sizes, self._items(zs, BYTES_PER_ELEMENT)
        )
        return proofs, ys

    def compute_blob_kzg_proof(self, blobs: Items, commitments: Items) -> bytes:
        """It does not check that the commitments are those of the blobs."""
        given = self._items(commitments, BYTES_PER_POINT)
        return self._from_blobs(_native.compute_blob_kzg_proof, blobs, [BYTES_PER_POINT], given)[0]

    def verify_kzg_proof(self, commitment: bytes, z: bytes, y: bytes, proof: bytes) -> bool:
        parts = [plain_view(self.context, BYTE, part) for part in (commitment, z, y, proof)]
        return bool(run_ordered(self.context, _native.verify_kzg_proof, self, *parts))

    def verify_blob_kzg_proof_batch(self, blobs: Items, commitments: Items, proofs: Items) -> bool:
        """For one blob, or any number."""
        points = [self._items(part, BYTES_PER_POINT) for part in (commitments, proofs)]
        return bool(
            run(
                _native.verify_blob_kzg_proof_batch,
                self.context,
                self,
                self._items(blobs, BYTES_PER_BLOB),
                *points,
            )
        )

    def compute_cells(self, blobs: Items) -> bytes:
        return self._from_blobs(_native.compute_cells, blobs, _CELLS_AND_PROOFS[:1])[0]

    def compute_cells_and_kzg_proofs(self, blobs: Items) -> tuple[bytes, bytes]:
        cells, proofs = self._from_blobs(_native.compute_cells_and_kzg_proofs, blobs, _CELLS_AND_PROOFS)
        return cells, proofs

    def recover_cells_and_kzg_proofs(self, cell_indices: Sequence[int], cells: Items) -> tuple[bytes, bytes]:
        """From half of the cells or more, whose indices rise. In a batch, every blob has those same cells."""
        known = self._items(cells, BYTES_PER_CELL)
        blobs = known.size // BYTES_PER_CELL // max(len(cell_indices), CELLS_PER_BLOB // 2)
        whole, proofs = self._produce(
            _native.recover_cells_and_kzg_proofs, blobs, _CELLS_AND_PROOFS, host(INDEX, *cell_indices), known
        )
        return whole, proofs

    def verify_cell_kzg_proof_batch(
        self, commitments: Items, cell_indices: Sequence[int], cells: Items, proofs: Items
    ) -> bool:
        """Each cell has its own commitment, index and proof."""
        claims = (
            self._items(commitments, BYTES_PER_POINT),
            host(INDEX, *cell_indices),
            self._items(cells, BYTES_PER_CELL),
            self._items(proofs, BYTES_PER_POINT),
        )
        return bool(run(_native.verify_cell_kzg_proof_batch, self.context, self, *claims))
