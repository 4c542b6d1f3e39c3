#!/usr/bin/env bash
# Gets what the build needs and the machine lacks: Debian or Ubuntu packages, with any named as arguments, and a
# recent CMake, which goes into .tools/. It never installs CUDA.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(g++ ninja-build python3 libbenchmark-dev libcli11-dev libgmp-dev libgtest-dev libyaml-cpp-dev
  nlohmann-json3-dev "$@")
oldest_cmake=3.25.2

install_missing() {
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>&1) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Verglas: installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

cmake_is_recent() {
  [[ $(cmake --version 2>&1) =~ version\ ([0-9.]+) ]] &&
    printf '%s\n' "$oldest_cmake" "${BASH_REMATCH[1]}" | sort --version-sort --check=quiet
}

if ! command -v apt-get >/dev/null; then
  echo "Verglas: this is not Debian or Ubuntu, so nothing is installed. docs/building.md lists what is needed."
  exit
fi

install_missing "${packages[@]}"
if ! cmake_is_recent; then
  echo "Verglas: CMake $oldest_cmake or later was not found; installing one from PyPI into .tools/"
  install_missing python3-venv ca-certificates
  python3 -m venv .tools
  .tools/bin/pip install --quiet --disable-pip-version-check "cmake>=$oldest_cmake"
fi
