"""Memory that the library allocated, or that another library lent, and the order of their streams."""

from __future__ import annotations

from functools import cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._context import Argument, Context, capture_of, device_name, finally_call
from ._errors import InvalidArgumentError
from ._types import DType, Value

ROWS, COLUMNS, REPEATED = range(3)
ON_HOST = -1

# DLPack's numbers for devices, and CUDA's for its legacy default stream.
CPU, CUDA, CUDA_HOST, CUDA_MANAGED = 1, 2, 3, 13
LEGACY_STREAM = 1


class SupportsDLPack(Protocol):
    @property
    def __dlpack__(self) -> Value: ...
    def __dlpack_device__(self) -> tuple[Any, int]: ...


class Memory:
    """Bytes at an address, which `keeper` keeps alive."""

    handle = 0

    def __init__(self, address: int, card: int, read_only: bool, keeper: object) -> None:
        self.address = address
        self.card = card
        self.read_only = read_only
        self.keeper = keeper

    def used_on(self, context: Context) -> None:
        """Notes that `context` may have work on it from now on."""


class Buffer(Memory):
    """The library's own memory, which it reuses only after its last work on it."""

    def __init__(self, handle: int) -> None:
        finally_call(self, _native.close, handle)
        info = _native.buffer_describe(handle)
        super().__init__(info.address, info.card, bool(info.read_only), None)
        self.handle = handle


def host_memory(words: NDArray[Any]) -> Memory:
    return Memory(words.ctypes.data, ON_HOST, not words.flags.writeable, words)


def card_of(producer: SupportsDLPack) -> int:
    kind, number = producer.__dlpack_device__()
    if kind not in (CPU, CUDA, CUDA_HOST, CUDA_MANAGED):
        raise InvalidArgumentError(f"the tensor is on DLPack's device type {kind}, not on the CPU or CUDA")
    return number if kind in (CUDA, CUDA_MANAGED) else ON_HOST


class Borrowed(Memory):
    """Another library's tensor. Work on `context` follows what that library has queued so far."""

    def __init__(self, context: Context, producer: SupportsDLPack) -> None:
        card = card_of(producer)
        if card not in (ON_HOST, context._card):
            raise InvalidArgumentError(
                f"the tensor is on {device_name(card)}, but the context works on {context.device}"
            )
        stream = None if card == ON_HOST else context.stream or LEGACY_STREAM
        try:
            capsule = producer.__dlpack__(stream=stream, max_version=(1, 0))
        except TypeError:  # A producer from before DLPack 1.0.
            capsule = producer.__dlpack__(stream=stream)
        self.tensor = _native.Borrowed(capsule)
        super().__init__(self.tensor.address, card, self.tensor.read_only, None)
        self._users: set[Context] = set()
        if card != ON_HOST:
            finally_call(self, _give_back, self._users, self.tensor)

    def used_on(self, context: Context) -> None:
        self._users.add(context)
        if capture := capture_of(context):
            capture.borrowed.add(self)


def _give_back(users: set[Context], _tensor: _native.Borrowed) -> None:
    """The tensor's allocator knows nothing of our streams, so they finish before it is released."""
    for context in users:
        if not context.closed:
            context.synchronize()


@cache
def _on_legacy_stream(device: str) -> Context:
    return Context(device, stream=LEGACY_STREAM)


def hold_back(stream: int | None, context: Context) -> None:
    """Orders a consumer's stream, as `__dlpack__` names it, after the work of a context on a card."""
    if stream in (None, 0, LEGACY_STREAM):
        _on_legacy_stream(context.device).wait_for(context)
    elif stream not in (-1, context.stream):
        consumer = Context(context.device, stream=stream)
        consumer.wait_for(context)
        consumer._release()  # close() would block.


class Loan:
    """Lives as long as a consumer's tensor.

    When that goes, the consumer may still have kernels queued on it, and its stream may have been destroyed.
    So the memory is held back behind the legacy default stream, which also follows every blocking stream.
    """

    def __init__(self, memory: Memory, context: Context) -> None:
        self.memory = memory
        if memory.card != ON_HOST:
            finally_call(self, _take_back, memory, context)


def _take_back(_memory: Memory, context: Context) -> None:
    consumers = _on_legacy_stream(context.device)
    if context.closed:
        consumers.synchronize()
    else:
        context.wait_for(consumers)


class HostElements(Argument):
    """A few stored elements on the host, which belong to no context."""

    def __init__(self, dtype: DType, stored: bytes, layout: int = ROWS) -> None:
        self.dtype = dtype
        self._bytes = np.frombuffer(stored, np.uint8).copy()
        self._layout = layout

    @staticmethod
    def zeros(dtype: DType, count: int) -> HostElements:
        return HostElements(dtype, bytes(count * dtype.itemsize))

    @staticmethod
    def repeated(dtype: DType, value: Value) -> HostElements:
        return HostElements(dtype, dtype._store(value), REPEATED)

    def __bytes__(self) -> bytes:
        return self._bytes.tobytes()

    def values(self) -> list[Value]:
        return self.dtype._load(self._bytes.tobytes())

    def _for_c(self) -> _native.Array:
        length = len(self._bytes) // self.dtype.itemsize
        return _native.Array(
            self._bytes.ctypes.data, 0, 0, length, 1, 1, self.dtype._id, self._layout, ON_HOST
        )
