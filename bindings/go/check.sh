#!/usr/bin/env bash
# Lints and tests the Go binding, under cgo's strictest checks of pointers.
# Usage: check.sh PREFIX, where PREFIX holds an installed library with every field.
set -euo pipefail

prefix=$(realpath "${1:?usage: check.sh PREFIX}")
cd "$(dirname "$0")"
../../tools/setup.sh pkg-config

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name verglas.pc -print -quit)")
export PKG_CONFIG_PATH GOEXPERIMENT=cgocheck2
export LD_LIBRARY_PATH=$PKG_CONFIG_PATH/..${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
# Go's cache sees neither the headers nor pkg-config's answer, but it does see these flags.
headers=$(cat "$prefix"/include/verglas/capi/*.h | cksum)
export CGO_CPPFLAGS="-I$prefix/include -DHEADERS=${headers% *}"

gofmt -d . | (! grep '')
for module in . gnark; do
  go -C $module mod tidy -diff
  go -C $module vet ./...
  go -C $module test -count=1 -bench=Empty -benchtime=1x ./...
done
