#!/usr/bin/env python3
"""Runs clang-tidy once on each C++ source of some configured builds, for one instance if it has several."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def commands(builds: list[Path], pattern: str) -> dict[str, dict[str, str]]:
    """The first command for each file that nvcc does not compile and the build did not generate."""
    chosen: dict[str, dict[str, str]] = {}
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            generated = Path(entry["file"]).is_relative_to(build.resolve())
            if pattern in entry["file"] and " -x cu " not in entry["command"] and not generated:
                chosen.setdefault(entry["file"], entry)
    return chosen


def is_clean(file: str, database: str) -> bool:
    tidy = ["clang-tidy", "--quiet", "-p", database, "--extra-arg=-Wno-unknown-warning-option", file]
    done = subprocess.run(tidy, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+", type=Path, metavar="BUILD")
    parser.add_argument("--only", default="", metavar="TEXT", help="just the files whose path contains this")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()

    chosen = commands(arguments.builds, arguments.only)
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(arguments.jobs) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(chosen.values())))
        clean = sum(pool.map(lambda file: is_clean(file, database), chosen))
    print(f"clang-tidy: {clean} of {len(chosen)} files are clean")
    return 0 if 0 < clean == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
