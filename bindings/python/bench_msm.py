#!/usr/bin/env python3
"""Times an MSM of resident scalars and points whose sum comes to the host, as verglas-bench does."""

import argparse
import statistics
import sys
import time
from collections.abc import Callable

import verglas as vg

WARM_UP_SECONDS = 0.2


def seconds_of(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", help="by default, the best")
    parser.add_argument("--group", type=vg.Group, default="bn254-g1")
    parser.add_argument("--log-length", type=int, default=20)
    parser.add_argument("--repetitions", type=int, default=15)
    arguments = parser.parse_args()

    ctx, group, length = vg.Context(arguments.device), arguments.group, 2**arguments.log_length
    scalars, logarithms = (vg.random(ctx, group.scalars, length, seed=seed) for seed in (1, 2))
    generator = vg.points.FixedBase(ctx, group, group.generator, expected_scalars=length)
    points = generator.multiply(logarithms)
    if vg.msm(scalars, points) != generator.multiply([vg.vec.inner_product(scalars, logarithms)])[0]:
        sys.exit("the result is wrong")

    warm = time.perf_counter() + WARM_UP_SECONDS
    while time.perf_counter() < warm:
        vg.msm(scalars, points)
    times = [seconds_of(lambda: vg.msm(scalars, points)) for _ in range(arguments.repetitions)]
    curve, _, name = group.name.rpartition("-")
    print(
        f"msm/{curve}/{name}/{arguments.log_length} on {ctx.device}: {1e3 * statistics.median(times):.3f} ms"
    )


if __name__ == "__main__":
    main()
