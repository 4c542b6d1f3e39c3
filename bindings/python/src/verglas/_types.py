"""The types of an array's elements, and how their values look in Python."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from operator import index
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _native
from ._errors import InvalidArgumentError, choice

Value: TypeAlias = Any
"""One element, always plain: an int, a tuple of coefficients or coordinates, or None for infinity."""

RootPreset: TypeAlias = Literal["standard", "snarkjs", "halo2", "plonky2"]

_FIELD = 2
_AFFINE = 3


class DType:
    """The type of an array's elements: a `Field`, a `Group`, `BYTE` or `INDEX`.

    In NumPy and DLPack, an element is an array of `word` with the shape `word_shape`.
    """

    def __init__(self, name: str) -> None:
        self._id = _native.type_named(name)
        self._info = info = _native.type_describe(self._id)
        self.name = info.name
        self.itemsize = info.itemsize
        self.word: np.dtype[Any] = np.dtype(f"u{min(info.word_bytes, 8)}")
        self._count = info.itemsize // info.word_bytes
        degree = max(info.degree, 1)
        axes = (self._count // degree, degree, info.word_bytes // self.word.itemsize)
        self.word_shape = tuple(axis for axis in axes if axis > 1)
        self._width = info.word_bytes
        self._modulus = int.from_bytes(info.modulus, "little") or 256**self._width
        self._radix = pow(256, self._width, self._modulus) if info.montgomery else 1
        self._inverse_radix = pow(self._radix, -1, self._modulus)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DType) and self._id == other._id

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    def __reduce__(self) -> tuple[type[DType], tuple[str]]:
        return type(self), (self.name,)

    @cached_property
    def _plain(self) -> DType:
        """The same numbers as plain integers."""
        return self if self._info.kind < _FIELD else DType(f"{self.name}/plain")

    def _is_element(self, value: object) -> bool:
        """Otherwise it holds elements."""
        return isinstance(value, int | np.integer)

    def _numbers(self, value: Value) -> Sequence[int]:
        if not 0 <= index(value) < self._modulus:
            raise InvalidArgumentError(f"{value} does not fit {self.name}")
        return (value,)

    def _value(self, numbers: Sequence[int]) -> Value:
        return numbers[0]

    def _encode(self, values: Iterable[Value], factor: int = 1) -> bytes:
        modulus, width = self._modulus, self._width
        return b"".join(
            [
                (index(n) * factor % modulus).to_bytes(width, "little")
                for v in values
                for n in self._numbers(v)
            ]
        )

    def _decode(self, data: bytes, factor: int = 1) -> list[Value]:
        modulus, width, count = self._modulus, self._width, self._count
        numbers = [
            int.from_bytes(data[i : i + width], "little") * factor % modulus
            for i in range(0, len(data), width)
        ]
        return [self._value(numbers[i : i + count]) for i in range(0, len(numbers), count)]

    def _store(self, *values: Value) -> bytes:
        return self._encode(values, self._radix)

    def _load(self, stored: bytes) -> list[Value]:
        return self._decode(stored, self._inverse_radix)


def _parts(value: Value, count: int, whole: str) -> tuple[Value, ...]:
    if not isinstance(value, tuple):
        raise TypeError(f"{whole} is a tuple of {count}, not {type(value).__name__}")
    if len(value) != count:
        raise InvalidArgumentError(f"{whole} is a tuple of {count}, not of {len(value)}")
    return value


class Field(DType):
    """A field by name: a curve's scalars such as "bn254", "babybear", or "babybear-ext4".

    An element is an int, which is read modulo the modulus. In an extension it is a tuple of coefficients
    from the constant up, and an int is read as a constant.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        if self._info.kind != _FIELD or self._info.plain:
            raise InvalidArgumentError(f"{name!r} is not a field: see fields()")
        self.modulus = self._modulus
        self.degree = self._info.degree
        self.two_adicity = self._info.two_adicity

    @cached_property
    def prime(self) -> Field:
        """The prime field under this one, or else itself."""
        return field_of(self._info.scalar)

    @property
    def generator(self) -> int:
        """A generator of the prime field's nonzero elements."""
        return index(self.prime._load(self.prime._info.generator)[0])

    def root_of_unity(self, order: int, preset: RootPreset = "standard") -> int:
        """An ecosystem's root in the prime field, whose order is a power of two."""
        root = bytearray(self.prime.itemsize)
        _native.root_of_unity(self.prime._id, order, choice(preset, RootPreset, "the preset"), root)
        return index(self.prime._load(bytes(root))[0])

    def _is_element(self, value: object) -> bool:
        return super()._is_element(value) or (self.degree > 1 and isinstance(value, tuple))

    def _numbers(self, value: Value) -> Sequence[int]:
        if self.degree == 1:
            return (value,)
        if isinstance(value, int | np.integer):
            return (index(value), *[0] * (self.degree - 1))
        return _parts(value, self.degree, f"an element of {self.name}")

    def _value(self, numbers: Sequence[int]) -> Value:
        return numbers[0] if self.degree == 1 else tuple(numbers)


class Group(DType):
    """A curve's prime-order group by name, such as "bn254-g1", or "bn254-g1/jacobian" in other coordinates.

    A point is a tuple of coordinates, or None for infinity. A coordinate in Fq2 is the tuple (c0, c1).
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        if self._info.kind < _AFFINE or self._info.plain:
            raise InvalidArgumentError(f"{name!r} is not a group: see groups()")
        self.scalars = field_of(self._info.scalar)
        self.order = self.scalars.modulus
        self.coordinate_modulus = self._modulus

    @property
    def affine(self) -> Group:
        return Group(self.name.partition("/")[0])

    @property
    def jacobian(self) -> Group:
        return Group(f"{self.affine.name}/jacobian")

    @property
    def xyzz(self) -> Group:
        return Group(f"{self.affine.name}/xyzz")

    @property
    def homogeneous(self) -> Group:
        return Group(f"{self.affine.name}/homogeneous")

    @property
    def generator(self) -> Value:
        """In affine coordinates."""
        return self.affine._load(self.affine._info.generator)[0]

    def _is_element(self, value: object) -> bool:
        return value is None or isinstance(value, tuple)

    def _numbers(self, value: Value) -> Sequence[int]:
        if value is None:
            return [0] * self._count
        degree = self._info.degree
        coordinates = _parts(value, self._count // degree, f"a point of {self.name}")
        whole = f"a coordinate of {self.name}"
        numbers = coordinates if degree == 1 else [n for c in coordinates for n in _parts(c, degree, whole)]
        if not all(0 <= index(n) < self._modulus for n in numbers):
            raise InvalidArgumentError(f"{whole} must be from 0 to its modulus less one: {value}")
        return numbers

    def _value(self, numbers: Sequence[int]) -> Value:
        degree = self._info.degree
        if not any(numbers if self._info.kind == _AFFINE else numbers[2 * degree : 3 * degree]):
            return None
        if degree == 1:
            return tuple(numbers)
        return tuple(tuple(numbers[i : i + degree]) for i in range(0, len(numbers), degree))


BYTE = DType("u8")
INDEX = DType("u64")


@cache
def field_of(number: int) -> Field:
    return Field(_native.type_describe(number).name)


def _names(kind: int) -> list[str]:
    infos = map(_native.type_describe, range(1, _native.type_count() + 1))
    return [info.name for info in infos if info.kind == kind and not info.plain]


def fields() -> list[Field]:
    """Every field of this build, extensions included."""
    return [Field(name) for name in _names(_FIELD)]


def groups() -> list[Group]:
    """Every group of this build, in affine coordinates."""
    return [Group(name) for name in _names(_AFFINE)]


def as_dtype(dtype: DType) -> DType:
    if not isinstance(dtype, DType):
        raise TypeError(f"a type is a Field or a Group, or else BYTE or INDEX, not {dtype!r}")
    return dtype


def as_field(dtype: DType, argument: str) -> Field:
    if isinstance(dtype, Field):
        return dtype
    raise InvalidArgumentError(f"{argument} must be over a field, not {as_dtype(dtype).name}")


def as_group(dtype: DType, argument: str) -> Group:
    if isinstance(dtype, Group):
        return dtype
    raise InvalidArgumentError(f"{argument} must be in a group, not {as_dtype(dtype).name}")
