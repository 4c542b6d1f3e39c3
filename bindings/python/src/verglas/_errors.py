"""The exceptions, one for each status of the C interface."""

from typing import get_args


class Error(Exception):
    """Any failure that the library reports."""


class InvalidArgumentError(Error, ValueError):
    """The call can never succeed with these arguments."""


class OutOfMemoryError(Error, MemoryError):
    """The budget or the device has too little room. The context stays usable."""


class DeviceUnavailableError(Error, RuntimeError):
    """No driver, no such card, no code for it, or a build without CUDA."""


class DeviceFailureError(Error, RuntimeError):
    """The CUDA runtime reported a fault."""


class SystemFailureError(Error, RuntimeError):
    """The operating system refused something, such as a thread."""


class UnsatisfiedError(Error, ValueError):
    """No valid proof came of the witness."""


_BY_CODE = {
    1: InvalidArgumentError,
    2: OutOfMemoryError,
    3: DeviceUnavailableError,
    4: DeviceFailureError,
    5: SystemFailureError,
    6: UnsatisfiedError,
}


def error_of(code: int, message: bytes) -> Error:
    """The extension calls this for every failure."""
    return _BY_CODE.get(code, Error)(message.decode(errors="replace"))


def choice(given: str, literal: object, argument: str) -> int:
    """The place of `given` in a Literal, which lists its names in the order of a C enum."""
    names = get_args(literal)
    if given not in names:
        raise InvalidArgumentError(f"{argument} is {given!r}, not one of {', '.join(map(repr, names))}")
    return names.index(given)
