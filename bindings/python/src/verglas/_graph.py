"""Sequences of calls: recorded once and replayed, or rehearsed for the memory that they need."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

from . import _native
from ._context import Capture, Context, Resource, between, current_capture
from ._errors import InvalidArgumentError
from ._memory import ON_HOST

T = TypeVar("T")


class Graph(Resource, Generic[T]):
    """The calls that a function makes on arrays of `context`, which a card launches as one CUDA graph.

    Recording does none of the work. A call that takes host memory or waits for the device is refused. The
    graph keeps the arrays and tables that it uses. The CPU has no launches to save, so there each replay runs
    `calls`, which must make the same calls each time.
    """

    def __init__(self, context: Context, calls: Callable[[], T]) -> None:
        self._capture = _capture(context, calls)
        self._calls: Callable[[], T] | None = None
        if context._card == ON_HOST:
            self._calls = calls
            self._own(0)
            return

        def record() -> None:
            self._result = calls()

        self._own(_native.graph_create(context._for_c(), _redirected(self._capture, record)))

    def replay(self) -> T:
        """Does the work on what the arrays hold now, and returns what `calls` did.

        On a card that is the same arrays each time, with new contents. Integers are as they were recorded.
        """
        if self.closed:
            raise InvalidArgumentError("the graph has been closed")
        if self._calls is not None:
            return self._calls()
        if current_capture.get() is not None:
            raise InvalidArgumentError("a replay cannot be recorded or rehearsed")
        others = [other for other in self._capture.others if not other.closed]
        between(others, self._capture.context, lambda: _native.graph_replay(self._handle))
        return self._result


def memory_needed(context: Context, calls: Callable[[], object]) -> int:
    """The most of a card's memory that the function's calls on `context` would have allocated at once.

    It allocates none and computes nothing, so arrays of any size may be made for the question's sake, and
    what the calls return means nothing. The CPU is refused.
    """
    capture = _capture(context, calls)
    return _native.memory_needed(context._for_c(), _redirected(capture, calls))


def _capture(context: Context, calls: Callable[[], object]) -> Capture:
    if not isinstance(context, Context) or not callable(calls):
        raise TypeError("a Context is needed, and a function that takes no arguments")
    return Capture(context)


def _redirected(capture: Capture, calls: Callable[[], object]) -> Callable[[int], None]:
    def on_stand_in(handle: int) -> None:
        capture.stand_in = handle
        earlier = current_capture.set(capture)
        try:
            calls()
        finally:
            current_capture.reset(earlier)

    return on_stand_in
