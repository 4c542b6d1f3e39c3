"""Starting or joining Ray, and where workers go."""

from __future__ import annotations

import atexit
import os
import shutil
import site
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal
from unittest.mock import patch

import ray

from .._errors import InvalidArgumentError


@contextmanager
def confined_to_this_machine() -> Iterator[None]:
    """A Ray that starts within this listens on loopback alone, and calls no other host.

    Even with its usage reports off, Ray asks the clouds' metadata addresses where it runs, unless its home
    folder describes a cluster. So its processes get a home of their own.
    """
    home = tempfile.mkdtemp(prefix="verglas-ray-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    Path(home, "ray_bootstrap_config.yaml").write_text("{}")
    settings = {
        "HOME": home,
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Despite its name, the switch for loopback on Linux too.
        "RAY_USAGE_STATS_ENABLED": "0",
    }
    with patch.dict(os.environ, settings), patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False):
        yield


def connect(address: str | None = None) -> None:
    """Joins the cluster at `address`, or starts one on this machine with no dashboard and no usage reports.

    A pool does the second by itself, unless this process has Ray already. `ray.shutdown()` ends either.
    """
    if ray.is_initialized():
        if address is not None:
            raise InvalidArgumentError(f"this process has Ray already, so it cannot join {address}")
    elif address is not None:
        ray.init(address)
    else:
        with confined_to_this_machine():
            ray.init("local", include_dashboard=False)


@dataclass(frozen=True)
class Placement:
    """By default there is a worker for each card of the cluster or, with none, for each machine.

    A worker on a card has that to itself. `cpus` is what each reserves, and on the CPU also its threads: by
    default 1 beside a card, and otherwise an equal share of a machine.
    """

    workers: int | None = None
    device: Literal["cpu", "cuda"] | None = None
    cpus: int | None = None
    memory_budget: int | None = None

    def resolved(self) -> Placement:
        """With the defaults that the cluster implies. It refuses what the cluster could never hold."""
        machines = ray.nodes()  # type: ignore[no-untyped-call]
        nodes = [node["Resources"] for node in machines if node["Alive"] and "CPU" in node["Resources"]]
        cards = [int(node.get("GPU", 0)) for node in nodes]
        device = self.device or ("cuda" if any(cards) else "cpu")
        if device not in ("cpu", "cuda") or any(n is not None and n < 1 for n in (self.workers, self.cpus)):
            raise InvalidArgumentError(f'{self} needs positive counts, and the device "cpu" or "cuda"')
        if not nodes or (device == "cuda" and not any(cards)):
            raise InvalidArgumentError(f"the cluster has no machine with {device}")
        workers = self.workers or (sum(cards) if device == "cuda" else len(nodes))
        each_node = -(-workers // len(nodes))
        share = max(int(min(node["CPU"] for node in nodes)) // each_node, 1)
        cpus = self.cpus or (1 if device == "cuda" else share)
        room = sum(
            min(int(node["CPU"]) // cpus, count if device == "cuda" else workers)
            for node, count in zip(nodes, cards, strict=True)
        )
        if room < workers:
            raise InvalidArgumentError(f"the cluster has room for {room} such workers, not {workers}")
        return replace(self, workers=workers, device=device, cpus=cpus)
