#!/bin/sh
# Lints the Rust and Go runners. Needs neither nvcc nor a build of Verglas.
set -eu

cd "$(dirname "$0")/rust"
cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- -D warnings

cd ../gnark
gofmt -d . | (! grep '')
go vet ./...
