"""One multi-scalar multiplication, split across machines."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from typing import Any, cast

import numpy.typing as npt
import ray

from .._array import Array, Values, array, as_array, require_array
from .._context import Context
from .._errors import InvalidArgumentError
from .._msm import Bases, msm
from .._types import Group, Value, as_group
from ._cluster import Placement, connect
from ._pool import Pool


def _load(context: Context, group: Group, points: npt.NDArray[Any], max_bytes: int | None) -> Bases:
    return Bases(array(context, group, points), max_bytes=max_bytes)


def _sum(bases: Bases, scalars: npt.NDArray[Any]) -> Value:
    return msm(scalars, bases)


class ShardedBases:
    """Points of which each worker keeps an equal part, with multiples within `max_bytes`.

    Ray's object store keeps the parts too, so that a lost worker's can be loaded again. The other options are
    those of a `Pool`.
    """

    def __init__(
        self,
        points: Array,
        *,
        max_bytes: int | None = None,
        placement: Placement | None = None,
        attempts: int = 3,
        timeout: float = 600,
    ) -> None:
        self.group = as_group(require_array(points, "the points").dtype, "the points")
        self._context = Context("cpu")
        connect()
        whole = (placement or Placement()).resolved()
        count, words = cast("int", whole.workers), points.reshape(-1).numpy()
        self._parts = [slice(*ends) for ends in pairwise(i * points.size // count for i in range(count + 1))]

        def start(part: slice) -> Pool[Bases]:
            arguments = (self.group, ray.put(words[part]), max_bytes)
            return Pool(
                _load, *arguments, placement=replace(whole, workers=1), attempts=attempts, timeout=timeout
            )

        with ThreadPoolExecutor(count) as threads:
            started = [threads.submit(start, part) for part in self._parts]
        self._pools = [future.result() for future in started if future.exception() is None]
        for future in started:
            if error := future.exception():
                self.close()
                raise error

    def __len__(self) -> int:
        return int(self._parts[-1].stop)

    def msm(self, scalars: Values) -> Value:
        """The sum of scalars[i] * points[i]. Each worker is sent its part of the scalars."""
        factors = as_array(self._context, self.group.scalars, scalars)
        if factors.shape != (len(self),):
            raise InvalidArgumentError(
                f"there are {len(self)} points for scalars of the shape {factors.shape}"
            )
        words = factors.numpy()

        def partial_sum(pool: Pool[Bases], part: slice) -> Value:
            [outcome] = pool.map(_sum, [words[part]])
            return outcome.result()

        with ThreadPoolExecutor(len(self._pools)) as threads:
            sums = list(threads.map(partial_sum, self._pools, self._parts))
        return msm([1] * len(sums), array(self._context, self.group, sums))

    def close(self) -> None:
        for pool in self._pools:
            pool.close()

    def __enter__(self) -> ShardedBases:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
