#!/usr/bin/env bash
# Builds a source package of HEAD for Pallas and Vesta, without CUDA, and installs it. The outside projects use it.
# Usage: two_curves.sh PREFIX
set -euo pipefail

prefix=$(realpath --canonicalize-missing "${1:?usage: two_curves.sh PREFIX}")
# shellcheck source=tests/install/scratch.sh
source "$(dirname "$0")/scratch.sh"

# These are FetchContent's names for the two folders, so that ccache sees the same commands in both builds.
git -C "$checkout" archive --prefix=verglas-src/ HEAD | tar --extract --directory="$scratch"
cmake -S "$scratch/verglas-src" -B "$scratch/verglas-build" "${release[@]}" "${two_curves[@]}" \
  -DVERGLAS_TOOLS=OFF -DVERGLAS_TESTS=OFF -DCMAKE_INSTALL_LIBDIR=lib
cmake --build "$scratch/verglas-build"
cmake --install "$scratch/verglas-build" --prefix "$prefix" >/dev/null
