#!/usr/bin/env bash
# Runs an MSM on two curves from fresh Go projects outside the checkout. One takes the module from a zip that is
# built here, and one from the checkout's git URL. It tests HEAD, and not uncommitted changes.
# Usage: consumer.sh [PREFIX], where PREFIX holds what tests/install/two_curves.sh installed. Without one, it builds that.
set -euo pipefail

# shellcheck source=/dev/null
source "$(dirname "$0")/../../tests/install/scratch.sh"
prefix=$(realpath --canonicalize-missing "${1:-${scratch:?}/prefix}")
(($# > 0)) || "${checkout:?}/tests/install/two_curves.sh" "$prefix"

module=verglas.invalid/verglas
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib
export GOMODCACHE=$scratch/modules GOFLAGS="-modcacherw -buildvcs=false" GOSUMDB=off GOPROXY=off

# run_project NAME FLAG...: the flags are for `go mod edit`.
run_project() (
  echo "== $1"
  mkdir "$scratch/$1"
  cd "$scratch/$1"
  cp "$checkout/bindings/go/examples/twocurves/main.go" .
  go mod init consumer
  go mod edit -require=$module@v0.1.0 "${@:2}"
  go mod tidy
  go run .
)

# A module's zip leaves out the modules that are nested in it.
versions=$scratch/proxy/$module/@v
mkdir -p "$versions"
git -C "$checkout" archive --prefix=$module@v0.1.0/ --output="$versions/v0.1.0.zip" HEAD:bindings/go -- . ':!gnark'
git -C "$checkout" show HEAD:bindings/go/go.mod >"$versions/v0.1.0.mod"
echo '{"Version": "v0.1.0"}' >"$versions/v0.1.0.info"
GOPROXY=file://$scratch/proxy run_project package

# Go takes a repository by an https name, which git turns into the local URL. Git may use no other protocol.
git clone --quiet --bare "$checkout" "$scratch/verglas.git"
git -C "$scratch/verglas.git" branch --force consumer "$(git -C "$checkout" rev-parse HEAD)"
export GIT_CONFIG_GLOBAL=$scratch/gitconfig
git config --global protocol.allow never
git config --global protocol.file.allow always
git config --global "url.file://$scratch/verglas.git.insteadOf" https://verglas.invalid/checkout
GONOPROXY=verglas.invalid run_project git -replace=$module=verglas.invalid/checkout.git/bindings/go@consumer
