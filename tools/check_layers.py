#!/usr/bin/env python3
"""Checks that includes point downwards only, between the layers of docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Optional

# Lowest first. A file may include those of its own layer and of the layers before it.
ARITHMETIC = ["base", "field", "curve", "build"]
PRIMITIVES = ["vector", "ntt", "msm", "points", "pairing", "polynomial", "hash", "merkle"]
PROTOCOLS = ["files", "kzg", "ethereum", "groth16", "fri", "plonky2"]
FRONT_ENDS = ["testkit", "capi", "compat", "cli", "bench", "examples"]
LAYERS = [*ARITHMETIC, "runtime", "lanes", *PRIMITIVES, *PROTOCOLS, "verglas", *FRONT_ENDS]

SEARCH_PATH = [Path("include"), Path("src"), Path()]
SOURCE_FOLDERS = ["include", "src", "testkit", "compat", "cli", "bench", "examples"]
SOURCE_SUFFIXES = {".hpp", ".cpp", ".cuh", ".cu", ".h", ".c"}
INCLUDE = re.compile(r'\s*#\s*include\s*["<](.+?)[">]')
CUDA_HEADER = re.compile(r"cuda|cub/|thrust/|nvtx|cooperative_groups")


def layer(file: Path) -> str:
    """src/msm/cpu.cpp and include/verglas/msm.hpp are both in "msm"."""
    if file == Path("include/verglas.h"):
        return "capi"
    name = Path(file.parts[{"include": 2, "src": 1}.get(file.parts[0], 0)]).stem
    return {"build_options": "build", "ecntt": "points"}.get(name, name)


def resolve(header: str, includer: Path) -> Optional[Path]:
    """The project's file that an include names, if any. Headers under verglas/ may be generated."""
    if header.startswith("verglas/"):
        return Path("include", header)
    candidates = (folder / header for folder in [includer.parent, *SEARCH_PATH])
    return next((file.resolve().relative_to(Path.cwd()) for file in candidates if file.is_file()), None)


def objection(file: Path, header: str) -> Optional[str]:
    own = layer(file)
    public = file.parts[0] == "include"
    target = resolve(header, file)
    if target is None:
        banned = CUDA_HEADER.match(header) and (public or own in PROTOCOLS)
        return "public headers and protocols are free of CUDA's headers" if banned else None
    if layer(target) not in LAYERS or LAYERS.index(layer(target)) > LAYERS.index(own):
        return f"{own} is below {layer(target)}"
    if target.parts[0] == "src" and (public or own in FRONT_ENDS) and layer(target) != own:
        return "only the library's own sources may include from src/"
    if public and target.parts[0] != "include":
        return "a public header includes public headers alone"
    return None


def violations() -> Iterator[str]:
    for file in sorted(file for folder in SOURCE_FOLDERS for file in Path(folder).rglob("*")):
        if file.suffix not in SOURCE_SUFFIXES or file.is_relative_to("bench/rivals"):
            continue
        if layer(file) not in LAYERS:
            yield f"{file}: '{layer(file)}' is not among the layers"
            continue
        for number, line in enumerate(file.read_text().splitlines(), start=1):
            if (match := INCLUDE.match(line)) and (reason := objection(file, match[1])):
                yield f"{file}:{number}: must not include {match[1]}: {reason}"


if __name__ == "__main__":
    sys.exit("\n".join(violations()) or None)
