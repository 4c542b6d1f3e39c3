#!/usr/bin/env bash
# Runs an MSM on two curves in fresh projects outside the checkout: one on the packaged crates, and one on the
# checkout's last commit. Each builds the C++ itself, for the CPU.
set -euo pipefail
cd "$(dirname "$0")"

checkout=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset VERGLAS_PREFIX VERGLAS_SHARED
export CARGO_TARGET_DIR=$scratch/target

# Usage: consume NAME SOURCE [MORE], where SOURCE says where verglas is, and MORE ends the manifest.
consume() {
  mkdir -p "$scratch/$1/src"
  cp verglas/examples/two_curves.rs "$scratch/$1/src/main.rs"
  cat >"$scratch/$1/Cargo.toml" <<END
[package]
name = "$1"
edition = "2024"

[dependencies]
verglas = { $2, features = ["pallas", "vesta"] }

${3:-}
END
  (cd "$scratch/$1" && cargo run)
}

cargo package --locked --allow-dirty --no-verify --package verglas-sys --package verglas
for name in verglas-sys verglas; do
  mkdir "$scratch/$name"
  tar --extract --strip-components=1 --directory "$scratch/$name" --file "$CARGO_TARGET_DIR/package/$name"-[0-9]*.crate
done
consume from-package 'path = "../verglas"' $'[patch.crates-io]\nverglas-sys = { path = "../verglas-sys" }'
consume from-git "git = \"file://$checkout\", rev = \"$(git rev-parse HEAD)\""
