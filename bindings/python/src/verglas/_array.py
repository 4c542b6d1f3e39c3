"""Typed arrays on a device, and the ways in and out of them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from operator import index
from typing import Any, NoReturn, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._context import Argument, Context, device_name, run
from ._errors import InvalidArgumentError
from ._memory import (
    COLUMNS,
    CPU,
    CUDA,
    ON_HOST,
    ROWS,
    Borrowed,
    Buffer,
    HostElements,
    Loan,
    Memory,
    SupportsDLPack,
    card_of,
    hold_back,
    host_memory,
)
from ._types import BYTE, DType, Field, Group, Value, as_dtype, as_field

Shape: TypeAlias = int | Sequence[int]
Values: TypeAlias = "Array | Sequence[Value] | SupportsDLPack | memoryview"
"""An `Array`, or plain values: a list, a list of lists, a NumPy array or a DLPack tensor."""
Operand: TypeAlias = "Values | int"

_DEVICE, _PINNED = 1, 2
_SIGNED, _UNSIGNED = 0, 1


class Array(Argument):
    """A vector of elements, or a batch of them, whose work is ordered on `context`.

    In two dimensions each row is a vector, and `T` makes the columns the vectors with no copy. The memory
    holds stored forms, which only `stored` and `from_stored` show. All else takes and gives plain values.
    """

    __array_ufunc__ = None  # NumPy leaves `ndarray + Array` to us.

    def __init__(
        self,
        context: Context,
        dtype: DType,
        shape: tuple[int, ...],
        memory: Memory,
        offset: int = 0,
        stride: int = 1,
        transposed: bool = False,
    ) -> None:
        """Private: use `array`, `empty`, `zeros`, `random` or `from_stored`."""
        self._context = context
        self._dtype = dtype
        self._shape = shape
        self._memory = memory
        self._offset = offset
        self._stride = stride
        self._transposed = transposed and len(shape) == 2
        memory.used_on(context)

    @property
    def context(self) -> Context:
        return self._context

    @property
    def dtype(self) -> DType:
        return self._dtype

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape

    @property
    def ndim(self) -> int:
        return len(self._shape)

    @property
    def size(self) -> int:
        return math.prod(self._shape)

    @property
    def device(self) -> str:
        """Where the memory lies, which may be the host although the context works on a card."""
        return device_name(self._memory.card)

    def __len__(self) -> int:
        return self._shape[0]

    def __repr__(self) -> str:
        return f"<verglas.Array of {self._dtype.name}, shape {self._shape}, on {self.device}>"

    def _used_on(self, context: Context) -> Context:
        self._memory.used_on(context)
        return self._context

    def _for_c(self) -> _native.Array:
        vectors = self._shape[0] if self.ndim == 2 else 1
        if vectors == 0:
            raise InvalidArgumentError("a batch must have at least one vector")
        memory = self._memory
        offset = self._offset * self._dtype.itemsize if self.size else 0
        layout = COLUMNS if self._transposed else ROWS
        return _native.Array(
            memory.address,
            memory.handle,
            offset,
            self.size,
            self._stride,
            vectors,
            self._dtype._id,
            layout,
            memory.card,
        )

    # Views.

    def _view(self, shape: tuple[int, ...], first: int = 0, step: int = 1, transposed: bool = False) -> Array:
        offset = self._offset + first * self._stride
        return Array(self._context, self._dtype, shape, self._memory, offset, self._stride * step, transposed)

    def _flat(self) -> Array:
        """In the order of memory."""
        return self if self.ndim == 1 else self._view((self.size,))

    def _steps(self) -> tuple[int, ...]:
        """Along each axis, in elements of `_flat()`."""
        if self.ndim == 1:
            return (1,)
        return (1, max(self._shape[0], 1)) if self._transposed else (max(self._shape[1], 1), 1)

    @property
    def T(self) -> Array:  # noqa: N802
        """A view whose vectors are this one's columns."""
        return self._view(self._shape[::-1], transposed=not self._transposed)

    def reshape(self, *shape: int) -> Array:
        """The same elements, row by row. One length may be -1. It is a view unless this one is transposed."""
        known = -math.prod(shape)
        lengths = _checked_shape([self.size // known if n == -1 and known > 0 else n for n in shape])
        if math.prod(lengths) != self.size:
            raise InvalidArgumentError(f"{self.size} elements do not have the shape {shape}")
        return self._laid_out(transposed=False)._view(lengths)

    def on(self, context: Context) -> Array:
        """A view whose work is ordered on another context, after what this one's has been given so far."""
        if self._memory.card not in (ON_HOST, context._card):
            raise InvalidArgumentError(
                f"the array is on {self.device}, but the context works on {context.device}"
            )
        if not self._context.closed:
            context.wait_for(self._context)
        return Array(
            context, self._dtype, self._shape, self._memory, self._offset, self._stride, self._transposed
        )

    def _part(self, key: int | slice) -> Array:
        """An element is a view of length 1."""
        rows = range(len(self))[key]
        steps = self._steps()
        if isinstance(rows, int):
            return self._view(self._shape[1:] or (1,), rows * steps[0], steps[-1])
        step = rows.step if len(rows) > 1 else 1
        if step < 0:
            raise InvalidArgumentError("a slice must step forwards")
        if self.ndim == 1:
            return self._view((len(rows),), rows.start, step)
        if len(rows) == len(self):
            return self
        if step != 1 or self._transposed:
            raise InvalidArgumentError("a slice of a batch must be vectors that follow one another in memory")
        return self._view((len(rows), self._shape[1]), rows.start * steps[0])

    @overload
    def __getitem__(self, key: slice) -> Array: ...
    @overload
    def __getitem__(self, key: int | tuple[int, int | slice]) -> Value: ...
    def __getitem__(self, key: int | slice | tuple[int, int | slice]) -> Value:
        """An element's value, or a view of a row or a slice."""
        if isinstance(key, tuple):
            return self._row_of(key)[key[1]]
        part = self._part(key)
        return part if self.ndim == 2 or isinstance(key, slice) else part.tolist()[0]

    def __setitem__(self, key: int | slice | tuple[int, int | slice], values: Value) -> None:
        if isinstance(key, tuple):
            self._row_of(key)[key[1]] = values
            return
        part = self._part(key)
        source = as_array(
            self._context, self._dtype, values if self.ndim == 2 or isinstance(key, slice) else [values]
        )
        if source._memory is self._memory:
            source = source.copy()
        output(part, self._context, self._dtype, source.shape)._assign(source)

    def _row_of(self, key: tuple[int, int | slice]) -> Array:
        if self.ndim != 2 or len(key) != 2 or isinstance(key[0], slice):
            raise IndexError(
                "a pair of indices is one row of a batch, and then its elements: use T for a column"
            )
        return self._part(key[0])

    def __iter__(self) -> Iterator[Value]:
        return iter(self.tolist()) if self.ndim == 1 else map(self._part, range(len(self)))

    # Copies.

    def _assign(self, source: Array) -> None:
        if source._transposed == self._transposed:
            run(_native.copy, self._context, source._flat(), self._flat())
        elif isinstance(self._dtype, Field) and self.size:
            rows = source._shape[source._transposed]
            run(_native.vec_transpose, self._context, source._flat(), rows, self._flat())
        else:
            target, source = (self, source) if len(self) <= self._shape[1] else (self.T, source.T)
            for i in range(len(target)):
                target._part(i)._assign(source._part(i))

    def _laid_out(self, *, transposed: bool) -> Array:
        if self.ndim == 1 or self._transposed == transposed:
            return self
        result = allocate(self._context, self._dtype, self._shape, transposed)
        result._assign(self)
        return result

    def _downloaded(self) -> tuple[Array, NDArray[Any]]:
        """Its words on the host, as both kinds of array."""
        dtype = self._dtype
        lengths = self._shape[::-1] if self._transposed else self._shape
        words = np.empty(lengths + dtype.word_shape, dtype.word)
        host = Array(self._context, dtype, self._shape, host_memory(words), transposed=self._transposed)
        host._assign(self)
        return host, words.swapaxes(0, 1) if self._transposed else words

    def copy(self, context: Context | None = None) -> Array:
        """A new array on its own context, or on another, which may be on any device."""
        context = context or self._context
        result = allocate(context, self._dtype, self._shape, self._transposed)
        result._assign(self if self._memory.card in (ON_HOST, context._card) else self._downloaded()[0])
        return result

    def astype(self, dtype: DType) -> Array:
        """A copy in an extension of its prime field, or in other coordinates of its group."""
        if dtype == self._dtype:
            return self.copy()
        result = allocate(self._context, dtype, self._shape, self._transposed)
        if isinstance(dtype, Field):
            run(_native.vec_add, self._context, self._flat(), HostElements.repeated(dtype, 0), result._flat())
        else:
            run(_native.convert, self._context, self._flat(), result._flat())
        return result

    # Ways out.

    def stored(self) -> Tensor:
        """Its own memory for `from_dlpack`, with no copy: the stored forms, Montgomery's included."""
        return Tensor(self)

    def plain(self) -> Tensor:
        """A copy on the context's device for `from_dlpack`, holding plain values below the modulus."""
        return Tensor(self.astype(self._dtype._plain))

    def numpy(self) -> NDArray[Any]:
        """A copy on the host, holding plain values, of the shape `shape + dtype.word_shape`."""
        return self.astype(self._dtype._plain)._downloaded()[1]

    def tolist(self) -> list[Value]:
        """Its values, or a list of them for each vector."""
        words = self.numpy()
        if not self._dtype.word_shape:
            return list(words.tolist())
        if self.ndim == 1:
            return self._dtype._decode(words.tobytes())
        return [self._dtype._decode(row.tobytes()) for row in words]

    def __array__(self, dtype: Value = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise InvalidArgumentError("plain values are a copy: stored() shares the memory")
        return np.asarray(self.numpy(), dtype)

    def __bytes__(self) -> bytes:
        """The plain values, little-endian and row by row."""
        return self.numpy().tobytes()

    def __dlpack__(self, **options: object) -> NoReturn:
        raise BufferError("say which form to export: array.plain() or array.stored()")

    def __dlpack_device__(self) -> tuple[int, int]:
        return (CPU, 0) if self._memory.card == ON_HOST else (CUDA, self._memory.card)

    def __eq__(self, other: object) -> bool:
        """Whether the types, shapes and all values are equal. Points are compared, and not coordinates."""
        if not isinstance(other, Array):
            return NotImplemented
        if self._dtype != other._dtype:
            return False
        if isinstance(self._dtype, Group) and self._dtype != self._dtype.affine:
            return self.astype(self._dtype.affine) == other.astype(self._dtype.affine)
        return np.array_equal(self.numpy(), other.numpy())

    # Arithmetic, element by element.

    def __add__(self, other: Operand) -> Array:
        return combine(_native.vec_add, self, other)

    def __radd__(self, other: Operand) -> Array:
        return combine(_native.vec_add, other, self)

    def __iadd__(self, other: Operand) -> Array:
        return combine(_native.vec_add, self, other, self)

    def __sub__(self, other: Operand) -> Array:
        return combine(_native.vec_subtract, self, other)

    def __rsub__(self, other: Operand) -> Array:
        return combine(_native.vec_subtract, other, self)

    def __isub__(self, other: Operand) -> Array:
        return combine(_native.vec_subtract, self, other, self)

    def __mul__(self, other: Operand) -> Array:
        return combine(_native.vec_multiply, self, other)

    def __rmul__(self, other: Operand) -> Array:
        return combine(_native.vec_multiply, other, self)

    def __imul__(self, other: Operand) -> Array:
        return combine(_native.vec_multiply, self, other, self)

    def __truediv__(self, other: Operand) -> Array:
        return combine(_native.vec_divide, self, other)

    def __rtruediv__(self, other: Operand) -> Array:
        return combine(_native.vec_divide, other, self)

    def __itruediv__(self, other: Operand) -> Array:
        return combine(_native.vec_divide, self, other, self)

    def __neg__(self) -> Array:
        return each(_native.vec_negate, self, None)

    def __pow__(self, exponent: int) -> Array:
        return power(self, exponent)


class Tensor:
    """An array's words, for the `from_dlpack` of NumPy, CuPy or PyTorch, whose stream then follows ours."""

    def __init__(self, array: Array) -> None:
        self._array = array

    def __dlpack_device__(self) -> tuple[int, int]:
        return self._array.__dlpack_device__()

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Value:
        array = self._array
        if dl_device not in (None, self.__dlpack_device__()):
            if dl_device != (CPU, 0) or copy is False:
                raise BufferError(f"the array is on {array.device}, and can only be copied to the host")
            array = array._downloaded()[0]
        elif copy:
            array = array._downloaded()[0] if array._memory.card == ON_HOST else array.copy()

        dtype, memory, context = array.dtype, array._memory, array.context
        if memory.read_only and (max_version or (0, 0)) < (1, 0):
            raise BufferError("the array is read-only, which DLPack cannot say before 1.0: export a copy")
        if memory.card == ON_HOST:
            context.synchronize()
        else:
            hold_back(stream, context)
        words = math.prod(dtype.word_shape)
        lent = _native.lend(
            memory.address + array._offset * dtype.itemsize,
            [*array.shape, *dtype.word_shape],
            [*(step * array._stride * words for step in array._steps()), *_word_strides(dtype)],
            8 * dtype.word.itemsize,
            memory.card,
            memory.read_only,
            Loan(memory, context),
        )
        return lent.__dlpack__(max_version=max_version)


# Ways in.


def array(context: Context, dtype: DType, values: Values) -> Array:
    """Copies plain values to the context's device. It does not check that points are in their group.

    Lists are dimensions, and in an extension or a group a tuple is an element. NumPy arrays and tensors
    end in `dtype.word_shape`, though a NumPy vector of integers suits any prime field.
    """
    source = values if isinstance(values, Array) else plain_view(context, as_dtype(dtype), values)
    if source.dtype == as_dtype(dtype):
        return source.copy(context)
    if isinstance(values, Array):
        raise InvalidArgumentError(f"the array holds {values.dtype.name}, not {dtype.name}: see Array.astype")
    result = allocate(context, dtype, source.shape, source._transposed)
    run(_native.convert, context, source._flat(), result._flat())
    return result


def from_stored(context: Context, dtype: DType, tensor: SupportsDLPack) -> Array:
    """Shares the memory of a NumPy array or DLPack tensor that holds stored forms, on the host or the card.

    Its integers are as wide as `dtype.word`, and its shape ends in `dtype.word_shape`. The context's work
    follows what the tensor's library has queued so far.
    """
    if isinstance(tensor, Array) or not hasattr(tensor, "__dlpack__"):
        raise TypeError(f"stored forms come in a NumPy array or a DLPack tensor, not {type(tensor).__name__}")
    return _borrow(context, as_dtype(dtype), tensor, (_SIGNED, _UNSIGNED))


def empty(context: Context, dtype: DType, shape: Shape, *, pinned: bool = False) -> Array:
    """Uninitialised memory on the context's device, or pinned on the host, where a card copies it fastest."""
    return allocate(context, dtype, _checked_shape(shape), memory=_PINNED if pinned else _DEVICE)


def zeros(context: Context, dtype: DType, shape: Shape) -> Array:
    """Zero in every field, and infinity in every group."""
    result = empty(context, dtype, shape)
    run(_native.fill_zero, context, result._flat())
    return result


def random(context: Context, dtype: Field | Group, shape: Shape, *, seed: int) -> Array:
    """Elements, or distinct points, that `seed` names on every device. Never use them for secrets or keys."""
    result = empty(context, dtype, shape)
    run(_native.fill_random, context, seed, result._flat())
    return result


def _checked_shape(shape: Shape) -> tuple[int, ...]:
    lengths = tuple(map(index, shape)) if isinstance(shape, Sequence) else (index(shape),)
    if len(lengths) not in (1, 2) or min(lengths) < 0:
        raise InvalidArgumentError(f"a shape is one or two lengths, not {shape}")
    return lengths


def allocate(
    context: Context, dtype: DType, shape: tuple[int, ...], transposed: bool = False, memory: int = _DEVICE
) -> Array:
    handle = run(_native.buffer_create, context, math.prod(shape) * as_dtype(dtype).itemsize, memory)
    return Array(context, dtype, shape, Buffer(handle), transposed=transposed)


def adopt(context: Context, dtype: DType, returned: _native.Array) -> Array:
    """Takes over the read-only buffer that a C function returned."""
    return Array(context, dtype, (returned.length,), Buffer(returned.owner), stride=max(returned.stride, 1))


def _word_strides(dtype: DType) -> list[int]:
    return [math.prod(dtype.word_shape[axis + 1 :]) for axis in range(len(dtype.word_shape))]


def _element_shape(dtype: DType, shape: Sequence[int]) -> tuple[int, ...]:
    axes = len(shape) - len(dtype.word_shape)
    if axes not in (1, 2) or tuple(shape[axes:]) != dtype.word_shape:
        ending = "".join(f", {n}" for n in dtype.word_shape)
        raise InvalidArgumentError(
            f"an array of {dtype.name} has the shape (n{ending or ','}) or (m, n{ending}), not {tuple(shape)}"
        )
    return tuple(shape[:axes])


def _borrow(context: Context, dtype: DType, producer: SupportsDLPack, codes: tuple[int, ...]) -> Array:
    memory = Borrowed(context, producer)
    tensor = memory.tensor
    if tensor.dtype not in [(code, 8 * dtype.word.itemsize, 1) for code in codes]:
        raise TypeError(f"the words of {dtype.name} are {dtype.word}, and the tensor's are not")
    shape = _element_shape(dtype, tensor.shape)

    def fits(view: Array) -> bool:
        expected = [step * view._stride * words for step in view._steps()] + _word_strides(dtype)
        axes = zip(tensor.shape, tensor.strides, expected, strict=True)
        return view.size == 0 or all(length == 1 or stride == wanted for length, stride, wanted in axes)

    words = math.prod(dtype.word_shape)
    strides = [stride // words for length, stride in zip(shape, tensor.strides, strict=False) if length > 1]
    for transposed in (False, True):
        view = Array(context, dtype, shape, memory, 0, max(min(strides, default=1), 1), transposed)
        if fits(view):
            return view
    raise InvalidArgumentError("the tensor's elements must be whole, and evenly spaced by rows or by columns")


def _words_of_array(dtype: DType, values: NDArray[Any]) -> NDArray[Any]:
    if values.dtype.kind not in "iuO" and values.size:
        raise TypeError(f"values of {dtype.name} are integers, not {values.dtype}")
    wide = dtype._width > dtype.word.itemsize
    if values.dtype.kind == "O":
        whole_values = wide or any(isinstance(value, tuple) for value in values.flat)
    else:
        whole_values = wide and dtype._count == 1 and values.ndim == 1
    if whole_values:
        return _words_of_list(dtype, values.tolist())
    _element_shape(dtype, values.shape)
    if values.dtype != dtype.word and values.size:
        if wide:
            raise TypeError(
                f"the words of {dtype.name} are uint64, not {values.dtype}: pass whole values in lists"
            )
        if values.dtype.kind == "O":
            values = np.frompyfunc(index, 1, 1)(values)
        least, most = int(values.min()), int(values.max())
        if least < 0 or most > np.iinfo(dtype.word).max:
            dtype._encode([least, most])  # Only a field reduces them.
            values = values.astype(object) % dtype._modulus
    by_columns = values.flags.f_contiguous and not dtype.word_shape
    return np.require(values, dtype.word, ["F" if by_columns else "C", "A"])


def _words_of_list(dtype: DType, values: Sequence[Value]) -> NDArray[Any]:
    shape: tuple[int, ...] = (len(values),)
    if (
        len(values)
        and not dtype._is_element(values[0])
        and isinstance(values[0], Sequence | np.ndarray | Array)
    ):
        shape += (len(values[0]),)
        if any(len(row) != shape[1] for row in values):
            raise InvalidArgumentError("the vectors of a batch must be equally long")
        if dtype == BYTE and all(isinstance(row, bytes) for row in values):
            return np.frombuffer(b"".join(values), np.uint8).reshape(shape)
        if dtype.word_shape and any(isinstance(row, np.ndarray) for row in values):
            raise TypeError(f"the words of {dtype.name} come in one NumPy array, not in a list of them")
        values = [value for row in values for value in row]
    return np.frombuffer(dtype._encode(values), dtype.word).reshape(shape + dtype.word_shape)


def plain_view(context: Context, dtype: DType, values: Values) -> Array:
    """Plain values as an array of the plain type, where they lie if their words are right."""
    if isinstance(values, Tensor):
        raise TypeError("pass the Array itself, and not its plain() or stored()")
    if isinstance(values, bytes | bytearray | memoryview):
        if dtype != BYTE:
            raise TypeError(f"bytes are not values of {dtype.name}: use int.from_bytes or numpy.frombuffer")
        words = np.frombuffer(values, np.uint8)
    elif isinstance(values, np.ndarray):
        words = _words_of_array(dtype, values)
    elif isinstance(values, Sequence) and not dtype._is_element(values):
        words = _words_of_list(dtype, values)
    elif isinstance(values, Sequence) or not hasattr(values, "__dlpack__"):
        raise TypeError(f"values of {dtype.name} come in a list or an array, not {type(values).__name__}")
    elif card_of(values) == ON_HOST:
        words = _words_of_array(dtype, np.from_dlpack(values))
    else:
        return _borrow(context, dtype._plain, values, (_UNSIGNED,))
    shape = _element_shape(dtype, words.shape)
    return Array(context, dtype._plain, shape, host_memory(words), transposed=not words.flags.c_contiguous)


# What the operations share.


def as_array(context: Context, dtype: DType, values: Values) -> Array:
    """An Array as it is, whatever its type, and plain values as `dtype`."""
    if isinstance(values, Array):
        return values
    return plain_view(context, dtype, values) if dtype._plain is dtype else array(context, dtype, values)


def as_scalars(context: Context, field: Field, values: Values) -> Array:
    """For the functions that read plain integers as they are."""
    return values if isinstance(values, Array) else plain_view(context, field, values)


def require_array(given: Array, argument: str) -> Array:
    if not isinstance(given, Array):
        raise TypeError(f"{argument} must be a verglas.Array, not {type(given).__name__}: see verglas.array")
    return given


def output(
    out: Array | None, context: Context, dtype: DType, shape: tuple[int, ...], transposed: bool = False
) -> Array:
    """The caller's `out`, of any type and layout, or else a new array."""
    if out is None:
        return allocate(context, dtype, shape, transposed)
    if require_array(out, "out").shape != shape:
        raise InvalidArgumentError(f"the output has the shape {out.shape}, but the result has {shape}")
    if out._memory.read_only:
        raise InvalidArgumentError("the output is read-only")
    return out


def flat_like(source: Array, result: Array) -> Array:
    """The source's elements, in the order of the result's memory."""
    if source.shape != result.shape:
        raise InvalidArgumentError(f"the shapes {source.shape} and {result.shape} differ")
    return source._laid_out(transposed=result._transposed)._flat()


def each(function: Callable[..., None], a: Array, out: Array | None, *options: object) -> Array:
    """function(a, *options, out), element by element."""
    result = output(out, require_array(a, "a").context, a.dtype, a.shape, a._transposed)
    run(function, a.context, flat_like(a, result), *options, result._flat())
    return result


def widest_field(*arrays: Array) -> Field:
    return max((as_field(each.dtype, "an operand") for each in arrays), key=lambda field: field.degree)


def combine(function: Callable[..., None], a: Operand, b: Operand, out: Array | None = None) -> Array:
    arrays = [given for given in (a, b, out) if isinstance(given, Array)]
    if not arrays:
        raise TypeError("an operand or out must be a verglas.Array, which gives the field and the context")
    first, field = arrays[0], widest_field(*arrays)
    result = output(out, first.context, field, first.shape, first._transposed)

    def operand(given: Value) -> Argument:
        if field._is_element(given):
            return HostElements.repeated(field if isinstance(given, tuple) else field.prime, given)
        return flat_like(as_array(first.context, field, given), result)

    run(function, first.context, operand(a), operand(b), result._flat())
    return result


def power(a: Array, exponent: int, *, out: Array | None = None) -> Array:
    """Each element to the power of any integer. Zero to a negative power is zero."""
    field = as_field(require_array(a, "a").dtype, "a")
    # Modulo the order of the nonzero elements, but kept above 0 so that zero stays zero.
    reduced = index(exponent) and (index(exponent) - 1) % (field.modulus**field.degree - 1) + 1
    return each(_native.vec_power, a, out, reduced.to_bytes(field.itemsize, "little"), field.itemsize)
