"""What KZG, Ethereum's blobs and Groth16 share."""

from __future__ import annotations

import os
from collections.abc import Iterable
from operator import index
from typing import TypeAlias

from ._errors import InvalidArgumentError
from ._memory import HostElements
from ._types import DType, Field, Group, Value, as_field

StrPath: TypeAlias = str | os.PathLike[str]


def c_path(path: StrPath) -> str:
    if "\0" in os.fspath(path):
        raise InvalidArgumentError("the path holds a null character")
    return os.fspath(path)


def host(dtype: DType, *values: Value) -> HostElements:
    return HostElements(dtype, dtype._store(*values))


class Curve:
    """The types of a curve with a pairing."""

    def __init__(self, field: Field) -> None:
        self.field = as_field(field, "a curve's scalars")
        self.g1 = Group(f"{field.name}-g1")
        self.g2 = Group(f"{field.name}-g2")

    def elements(self, numbers: Iterable[int]) -> HostElements:
        """A verifier must not reduce what it is sent, or one proof would serve many numbers."""
        checked = list(map(index, numbers))
        for number in checked:
            if not 0 <= number < self.field.modulus:
                raise InvalidArgumentError(f"{number} is not from 0 to the modulus less one")
        return host(self.field, *checked)
