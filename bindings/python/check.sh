#!/usr/bin/env bash
# Lints the Python package, builds it against an installed library that has every field, and tests it.
# Usage: bindings/python/check.sh PREFIX [PYTEST_ARGUMENT...]. PYTHON chooses the interpreter.
set -euo pipefail
prefix=$(realpath "${1:?give the prefix where Verglas is installed}")
shift
cd "$(dirname "$0")/../.."

venv=$PWD/.tools/python
"${PYTHON:-python3}" -m venv --clear "$venv"
export PATH=$venv/bin:$PATH PIP_DISABLE_PIP_VERSION_CHECK=1
grep -E '^(mypy|ruff)==' .ci/linters.txt | xargs pip install --quiet --no-compile ckzg pytest
VERGLAS_PREFIX=$prefix pip install --quiet --no-compile '.[ray]' \
  --config-settings=cmake.define.CMAKE_COMPILE_WARNING_AS_ERROR=ON

ruff format --check bindings/python
ruff check bindings/python
mypy --strict bindings/python/src/verglas bindings/python/{bench_msm.py,examples}
pytest --quiet -p no:cacheprovider "$@"
