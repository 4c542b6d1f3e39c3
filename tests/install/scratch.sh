# What the checks of outside projects share: `checkout`, a `scratch` folder that is removed at exit, and CMake's
# options for a `release` build of `two_curves`. Builds of one commit share their objects through ccache.
# shellcheck shell=bash disable=SC2034

checkout=$(git -C "$(dirname "${BASH_SOURCE[0]}")" rev-parse --show-toplevel)
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT

"$checkout/tools/setup.sh" make pkg-config ccache
export PATH=$checkout/.tools/bin:$PATH
export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER:-ccache} CCACHE_BASEDIR=$scratch CCACHE_NOHASHDIR=1
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# Make compiles in each target's own folder, so relative paths do not depend on the project that holds Verglas.
release=(-G "Unix Makefiles" -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF --log-level=WARNING
  -DCMAKE_BUILD_TYPE=Release)
two_curves=(-DVERGLAS_CUDA=OFF "-DVERGLAS_FIELDS=pallas;vesta")
