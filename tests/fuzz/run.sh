#!/usr/bin/env bash
# Builds fuzzers with clang, under the address and undefined-behaviour sanitizers, and runs each in turn.
# Usage: tests/fuzz/run.sh (--seconds N | --runs N) [NAME...], for all of them by default.
# --runs starts from the test vectors alone, with a fixed seed. --seconds also keeps what it finds for the next time.
# An input that fails is saved in build-fuzz/.
set -euo pipefail
cd "$(dirname "$0")/../.."

case ${1-}:${2-} in
  --seconds:[0-9]*) limit=(-max_total_time="$2") ;;
  --runs:[0-9]*) limit=(-runs="$2" -seed=1) ;;
  *) echo "usage: $0 (--seconds N | --runs N) [NAME...]" >&2 && exit 2 ;;
esac
mode=$1
shift 2

vectors=${VERGLAS_VECTORS:-../shared/vectors}
build='build-fuzz'
cmake --preset cpu -B $build -DCMAKE_CXX_COMPILER="${FUZZ_CXX:-clang++-16}" -DVERGLAS_TOOLS=OFF -DVERGLAS_ICICLE=OFF \
  >/dev/null
if (($# == 0)); then
  mapfile -t names < <(basename --suffix .seeds $build/tests/fuzz/*.seeds)
  set -- "${names[@]}"
fi
cmake --build $build --target "${@/#/fuzz-}"

for name; do
  corpus=$build/corpus/$name$mode
  [[ $mode == --seconds ]] || rm -rf "$corpus"
  mkdir -p "$corpus"
  while read -r pattern; do
    for seed in "$vectors"/$pattern; do
      install -m 644 "$seed" "$corpus/$(sha1sum <"$seed" | cut -c -40)"
    done
  done <"$build/tests/fuzz/$name.seeds"

  log=$build/$name.log
  if ! "$build/bin/fuzz-$name" "${limit[@]}" -timeout=20 -malloc_limit_mb=256 -artifact_prefix="$build/$name-" \
    "$corpus" 2>"$log"; then
    tail -n 60 "$log" >&2
    exit 1
  fi
  echo "$name: $(tail -n 1 "$log")"
done
