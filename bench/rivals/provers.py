#!/usr/bin/env python3
"""Times the CPU's blob functions beside ckzg, and its Groth16 beside ark-groth16."""

import argparse
import json
import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import ckzg
import verglas as vg
from compare import BUILD, build_with_cargo, hardware, output_of

# Each of ckzg's `precompute` levels, and the bytes of its table: 2^(level - 1) multiples of 8192 points.
TABLES = {0: 0, 8: 96 << 20}


def print_row(case: str, rival: str, theirs: float, ours: float) -> None:
    print(f"| {case} | {rival} | {theirs:.1f} | {ours:.1f} | {theirs / ours:.2f} |", flush=True)


def race(case: str, theirs: Callable[[], bytes], ours: Callable[[], bytes]) -> None:
    if theirs() != ours():
        sys.exit(f"{case}: the results differ")
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(9):
        for work, record in zip((theirs, ours), times, strict=True):
            start = time.perf_counter()
            work()
            record.append(1e3 * (time.perf_counter() - start))
    print_row(case, "ckzg", *map(statistics.median, times))


def race_blobs(setup: Path, level: int) -> None:
    draw, modulus = random.Random(1), vg.Field("bls12-381").modulus
    blob = b"".join(draw.randrange(modulus).to_bytes(32, "big") for _ in range(4096))
    theirs = ckzg.load_trusted_setup(str(setup), level)
    ours = vg.ethereum.Setup(vg.Context("cpu", max_threads=1), setup, max_bytes=TABLES[level])
    setting = f"one thread, {TABLES[level] >> 20} MiB for tables"
    race(
        f"A commitment, {setting}",
        lambda: ckzg.blob_to_kzg_commitment(blob, theirs),
        lambda: ours.blob_to_kzg_commitment(blob),
    )
    race(
        f"Cells and proofs, {setting}",
        lambda: b"".join(map(b"".join, ckzg.compute_cells_and_kzg_proofs(blob, theirs))),
        lambda: b"".join(ours.compute_cells_and_kzg_proofs(blob)),
    )


def race_groth16(bench: Path) -> None:
    build_with_cargo("groth16", BUILD)
    theirs = statistics.median(json.loads(output_of(BUILD / "groth16-runner", "18")))
    case = "groth16/bn254/18"
    report = output_of(bench, "--device", "cpu", f"--benchmark_filter={case}", "--benchmark_format=json")
    [ours] = (run for run in json.loads(report)["benchmarks"] if run.get("aggregate_name") == "median")
    print_row(f"`{case}`", "ark-groth16", theirs, ours["real_time"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup", type=Path, help="trusted_setup.txt")
    parser.add_argument("bench", type=Path, help="the program verglas-bench")
    arguments = parser.parse_args()
    print(f"Milliseconds on {hardware('cpu')}:\n")
    print("| Case | Rival | Its time | Verglas | Its time over ours |\n|---|---|---:|---:|---:|")
    for level in TABLES:
        race_blobs(arguments.setup, level)
    race_groth16(arguments.bench.resolve())


if __name__ == "__main__":
    main()
