"""The heavy mathematics of zero-knowledge provers, on CUDA and the CPU.

Ints, lists, NumPy arrays and tensors always hold plain values. Stored forms, such as Montgomery's, pass only
through `from_stored` and `Array.stored`. Every call releases the GIL.
"""

from . import _native, ethereum, groth16, kzg, points, vec
from ._array import Array, Tensor, array, empty, from_stored, random, zeros
from ._context import Context, Device, devices, why_no_cuda
from ._errors import (
    DeviceFailureError,
    DeviceUnavailableError,
    Error,
    InvalidArgumentError,
    OutOfMemoryError,
    SystemFailureError,
    UnsatisfiedError,
)
from ._graph import Graph, memory_needed
from ._hash import Hasher, Sponges, hash_presets
from ._merkle import MerkleTree, MerkleVerifier, Opening
from ._msm import Bases, msm
from ._ntt import Domain
from ._permutation import Permutation, PoseidonShape, grain_poseidon, grain_poseidon2
from ._polynomial import Polynomial
from ._types import BYTE, INDEX, DType, Field, Group, fields, groups

__version__ = _native.version()

__all__ = [
    "BYTE",
    "INDEX",
    "Array",
    "Bases",
    "Context",
    "DType",
    "Device",
    "DeviceFailureError",
    "DeviceUnavailableError",
    "Domain",
    "Error",
    "Field",
    "Graph",
    "Group",
    "Hasher",
    "InvalidArgumentError",
    "MerkleTree",
    "MerkleVerifier",
    "Opening",
    "OutOfMemoryError",
    "Permutation",
    "Polynomial",
    "PoseidonShape",
    "Sponges",
    "SystemFailureError",
    "Tensor",
    "UnsatisfiedError",
    "array",
    "devices",
    "empty",
    "ethereum",
    "fields",
    "from_stored",
    "grain_poseidon",
    "grain_poseidon2",
    "groth16",
    "groups",
    "hash_presets",
    "kzg",
    "memory_needed",
    "msm",
    "points",
    "random",
    "vec",
    "why_no_cuda",
    "zeros",
]
