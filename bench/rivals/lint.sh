#!/bin/sh
# Lints the Rust and Go runners. Needs neither nvcc nor a build of Verglas.
set -eu

cd "$(dirname "$0")/rust"
cargo fmt --check
cargo clippy --locked --all-targets -- -D warnings

cd ../gnark
gofmt -d . | (! grep '')
go vet ./...
