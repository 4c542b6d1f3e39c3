#!/usr/bin/env bash
# Lints and tests the crates against an installed library that has every field.
# Usage: check.sh PREFIX
set -euo pipefail

VERGLAS_PREFIX=$(realpath "${1:?usage: check.sh PREFIX}")
export VERGLAS_PREFIX VERGLAS_SHARED=1
export LD_LIBRARY_PATH=$VERGLAS_PREFIX/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
cd "$(dirname "$0")"

cargo fmt --all --check
# Clippy lints as it compiles, which spares a second pass over the dependencies.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
cargo test --locked --workspace --features verglas/all-fields,verglas/arkworks,verglas/json,verglas/plonky3
cargo check --locked --package verglas
RUSTDOCFLAGS=-Dwarnings cargo doc --locked --no-deps --package verglas --features all-fields,json
