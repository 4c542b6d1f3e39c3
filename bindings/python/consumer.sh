#!/usr/bin/env bash
# Outside the checkout, installs the Python package from a source distribution and from a git URL, and runs an MSM
# on two curves with each. The URL gives the last commit. PYTHON chooses the interpreter.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT
cd "$work"

# pip unpacks under TMPDIR and builds within the sources, so ccache sees the same relative paths both times.
export TMPDIR=$work CCACHE_BASEDIR=$work CCACHE_NOHASHDIR=1 SKBUILD_BUILD_DIR=build-wheel
export VERGLAS_FIELDS="pallas;vesta" VERGLAS_CUDA=OFF PIP_DISABLE_PIP_VERSION_CHECK=1
unset VERGLAS_PREFIX

cat >sum.py <<'END'
import verglas as vg

ctx = vg.Context()
assert [group.name for group in vg.groups()] == ["pallas-g1", "vesta-g1"]
for group in vg.groups():
    p, (x, y) = group.coordinate_modulus, group.generator
    slope = 3 * x * x * pow(2 * y, -1, p)
    doubled_x = (slope * slope - 2 * x) % p
    total = vg.msm([2**200 + 2, -(2**200)], vg.array(ctx, group, [(x, y), (x, y)]))
    assert total == (doubled_x, (slope * (x - doubled_x) - y) % p)
    print(group.name, "is right")
END

consume() {
  "${PYTHON:-python3}" -m venv --clear venv
  venv/bin/pip install --quiet --no-compile --no-cache-dir "$1"
  venv/bin/python sum.py
}

"${PYTHON:-python3}" -m venv venv
venv/bin/pip install --quiet --no-compile build
venv/bin/python -m build --sdist --outdir dist "$root" >/dev/null
consume dist/verglas-*.tar.gz
consume "git+file://$root"
