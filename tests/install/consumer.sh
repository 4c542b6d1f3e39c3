#!/usr/bin/env bash
# Runs an MSM on two curves from fresh projects outside the checkout: in C++ through find_package and through
# FetchContent, and in C through pkg-config, linked both ways. It tests HEAD, and not uncommitted changes.
# Usage: consumer.sh [PREFIX], where PREFIX holds what two_curves.sh installed. Without one, it builds that.
set -euo pipefail

# shellcheck source=tests/install/scratch.sh
source "$(dirname "$0")/scratch.sh"
prefix=$(realpath --canonicalize-missing "${1:-$scratch/prefix}")
(($# > 0)) || "$checkout/tests/install/two_curves.sh" "$prefix"
cp -r "$checkout/tests/install/consumer" "$checkout/examples/sum.c" "$scratch"
cd "$scratch"

with_cmake() {
  echo "== $1"
  cmake -S consumer -B "$1" "${release[@]}" -DFIRST_CURVE=pallas -DSECOND_CURVE=vesta "${@:2}"
  cmake --build "$1" --target consumer
  "$1/consumer"
}

with_cmake find_package -DCMAKE_PREFIX_PATH="$prefix"
with_cmake FetchContent "${two_curves[@]}" \
  -DVERGLAS_URL="file://$checkout" -DVERGLAS_COMMIT="$(git -C "$checkout" rev-parse HEAD)"

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
read -ra shared < <(pkg-config --cflags --libs verglas)
read -ra static < <(pkg-config --static --cflags --libs verglas)
cc -std=c11 sum.c "${shared[@]}" -o shared
cc -std=c11 -static sum.c "${static[@]}" -o static
echo "== pkg-config, shared and static"
for curve in pallas vesta; do
  LD_LIBRARY_PATH=$prefix/lib ./shared "$curve"
  ./static "$curve"
done
