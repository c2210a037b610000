#!/usr/bin/env bash
# Sourced by the other scripts: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# Takes Debian 12's names.
install_packages() {
  local missing=() package as_root=()
  for package in "$@"; do
    if [ "$(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
      missing+=("$package")
    fi
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# Usage: install_from_conda_forge NAME PACKAGE...
# Installs the packages in the user's cache folder, unless they are there, and
# links build/conda/NAME to them. Fails if no conda program is on PATH.
install_from_conda_forge() {
  local name=$1 conda
  shift
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/lanewise-tools/$name
  # Written last, so that an interrupted installation is done again.
  local receipt=$prefix/lanewise-packages
  if [ "$(cat "$receipt" 2>/dev/null)" != "$*" ]; then
    if ! conda=$(type -P micromamba || type -P mamba || type -P conda); then
      echo "To install $* from conda-forge, put micromamba, mamba or conda on PATH" >&2
      return 1
    fi
    echo "Installing $* from conda-forge" >&2
    rm -rf "$prefix"
    "$conda" create --quiet --yes --prefix "$prefix" --override-channels \
      -c conda-forge "$@" >&2 || return
    echo "$*" >"$receipt"
  fi
  mkdir -p "$build/conda"
  ln -sfn "$prefix" "$build/conda/$name"
}

# The runtime looks for SPIRV-LLVM-Translator on PATH and in build/bin.
install_translator() {
  local name names=(llvm-spirv-{22..19})
  for name in "${names[@]}"; do
    ! PATH=$build/bin:$PATH type -P "$name" >/dev/null || return 0
  done
  name=$(apt-cache pkgnames llvm-spirv- | grep -Fx "${names[@]/#/-e}" | sort | tail -1) || true
  if [ -n "$name" ]; then
    install_packages "$name"
  else
    install_from_conda_forge translator llvm-spirv-19 || return
    mkdir -p "$build/bin"
    ln -sf ../conda/translator/bin/llvm-spirv-19 "$build/bin/"
  fi
}

# Usage: build_preset PRESET FOLDER TARGET...
# Standard output is left to the user's program.
build_preset() {
  [ -f "$2/build.ninja" ] || cmake -S "$root" --preset "$1" >&2
  cmake --build "$2" --parallel "$(nproc)" --target "${@:3}" >&2
}

# Builds the named targets.
build_lanewise() {
  install_packages cmake ninja-build g++ python3 clang-22 lld-22 llvm-22-dev \
    llvm-22-tools libclang-22-dev libclang-cpp22-dev liblld-22-dev \
    libpolly-22-dev libclc-22 libsleef-dev libtbb-dev libzstd-dev zlib1g-dev \
    libgtest-dev opencl-c-headers
  install_translator || echo "Lanewise will not be able to read SPIR-V" >&2
  build_preset default "$build" "$@"
}
