"""Devices and contexts, the handles that the library gives out, and how calls reach it."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Collection
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

from . import _native
from ._errors import DeviceUnavailableError, InvalidArgumentError

T = TypeVar("T")
R = TypeVar("R", bound="Resource")


class Argument:
    """What `run` translates for the C interface. It belongs to this process, and cannot be pickled."""

    def _for_c(self) -> object:
        raise NotImplementedError

    def _used_on(self, context: Context) -> Context | None:
        """Notes that `context` is about to work on it, and returns the one that orders it otherwise."""
        return None

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"this {type(self).__name__} lives in one process: pickle or copy its values instead")


def finally_call(
    owner: object, action: Callable[..., object], *arguments: object
) -> weakref.finalize[..., object]:
    """Acts once `owner` is collected, but not at exit, when other libraries may still be using its memory."""
    finalizer = weakref.finalize(owner, action, *arguments)
    finalizer.atexit = False
    return finalizer


class Resource(Argument):
    """Owns a handle until it is collected or closed, or its `with` block ends."""

    def _own(self, handle: int) -> None:
        self._handle = handle
        self._release = finally_call(self, _native.close, handle)

    def _for_c(self) -> object:
        return self._handle

    @property
    def closed(self) -> bool:
        return not self._release.alive

    def close(self) -> None:
        """Work that has been started finishes. Later uses raise `InvalidArgumentError`."""
        self._release()

    def __enter__(self: R) -> R:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def device_name(card: int) -> str:
    return "cpu" if card < 0 else f"cuda:{card}"


@dataclass(frozen=True)
class Device:
    name: str
    model: str
    processors: int
    memory_bytes: int
    compute_capability: int


def devices() -> list[Device]:
    """The CPU, and then the cards that this build has code for."""
    return [
        Device(
            device_name(info.card), info.model, info.processors, info.memory_bytes, info.compute_capability
        )
        for info in map(_native.device_describe, range(_native.device_count()))
    ]


def why_no_cuda() -> str | None:
    """Why `devices()` lists no card, or None if it lists one."""
    try:
        _native.require_cuda()
    except DeviceUnavailableError as error:
        return str(error)
    return None


class Context(Resource):
    """A stream of work on one device, with a memory pool. Any thread may use it.

    `device` is "cpu", "cuda" or "cuda:N", and by default the best there is. `stream` is the address of your
    own CUDA stream, which must outlive the context and all that is made through it.
    """

    def __init__(
        self,
        device: str | None = None,
        *,
        memory_budget: int | None = None,
        max_threads: int | None = None,
        stream: int | None = None,
    ) -> None:
        options = _native.ContextOptions(
            limit(max_threads, "max_threads"),
            limit(memory_budget, "memory_budget"),
            stream is not None,
            stream or 0,
        )
        self._own(
            _native.best_context_create(options)
            if device is None
            else _native.context_create(device, options)
        )

    def _own(self, handle: int) -> None:
        super()._own(handle)
        self._card = self._describe().card

    def _for_c(self) -> int:
        capture = capture_of(self)
        return self._handle if capture is None else capture.stand_in

    def _describe(self) -> _native.ContextInfo:
        return _native.context_describe(self._handle)

    def __repr__(self) -> str:
        return f"Context({self.device!r})"

    @property
    def device(self) -> str:
        return device_name(self._card)

    @property
    def stream(self) -> int:
        """The address of its CUDA stream. It is 0 on the CPU."""
        return self._describe().stream

    @property
    def max_threads(self) -> int:
        return self._describe().max_threads

    @property
    def memory_budget(self) -> int | None:
        return self._describe().memory_budget or None

    @property
    def memory_in_use(self) -> int:
        """The bytes allocated now, by this context and its forks together."""
        return self._describe().memory_in_use

    @property
    def peak_memory(self) -> int:
        return self._describe().peak_memory

    def fork(self) -> Context:
        """A context with its own stream, on the same pool and budget."""
        fork = Context.__new__(Context)
        fork._own(_native.context_fork(self._handle))
        return fork

    def wait_for(self, other: Context) -> None:
        """Later work on this context starts after all that `other` has been given so far."""
        _native.context_wait_for(self._handle, other._handle)

    def synchronize(self) -> None:
        """Blocks until the work so far has finished."""
        _native.context_synchronize(self._handle)

    def close(self) -> None:
        """Waits for its work. Its arrays can then be used only through `Array.on`, or by other contexts."""
        try:
            if not self.closed:
                self.synchronize()
        finally:
            super().close()


@dataclass
class Capture:
    """While it is current, calls on `context` go to the handle `stand_in`, which does not run them."""

    context: Context
    stand_in: int = 0
    others: set[Context] = field(default_factory=set)
    """The contexts of arrays that those calls took."""
    borrowed: set[object] = field(default_factory=set)
    """Other libraries' memory, likewise."""


current_capture: ContextVar[Capture | None] = ContextVar("current_capture", default=None)


def capture_of(context: Context) -> Capture | None:
    capture = current_capture.get()
    return capture if capture is not None and capture.context is context else None


def limit(given: int | None, argument: str) -> int:
    """C writes "no limit" as 0, which a caller must not get by asking for a limit of 0."""
    if given is not None and given <= 0:
        raise InvalidArgumentError(f"{argument} must be positive or None, not {given}")
    return given or 0


def run(function: Callable[..., T], context: Context, *arguments: object) -> T:
    """Calls function(context, *arguments). A list of arrays is passed with its length."""
    if not isinstance(context, Context):
        raise TypeError(f"a Context is needed, not {type(context).__name__}")
    return run_ordered(context, function, context, *arguments)


def run_ordered(context: Context, function: Callable[..., T], *arguments: object) -> T:
    """The work, on `context`, follows what the arrays' own contexts have so far, and precedes the rest."""
    others: set[Context] = set()

    def translate(argument: object) -> object:
        if not isinstance(argument, Argument):
            return argument
        other = argument._used_on(context)
        if other is not None and other is not context and not other.closed:
            others.add(other)
        return argument._for_c()

    translated: list[object] = []
    for argument in arguments:
        if isinstance(argument, list):
            translated += [list(map(translate, argument)), len(argument)]
        else:
            translated.append(translate(argument))
    capture = current_capture.get()
    if capture is None or context._card < 0:
        return between(others, context, lambda: function(*translated))
    if capture.context is not context:
        raise InvalidArgumentError("only calls on the given context can be recorded or rehearsed")
    capture.others |= others
    return function(*translated)


def between(others: Collection[Context], context: Context, work: Callable[[], T]) -> T:
    for other in others:
        context.wait_for(other)
    result = work()
    for other in others:
        other.wait_for(context)
    return result
