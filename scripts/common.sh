# shellcheck shell=bash
# What the scripts share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

stage() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS" >&2; }

files() { git ls-files --cached --others --exclude-standard -- "$@"; }

# configure FOLDER CMAKE_OPTION...
# Each target is one translation unit, since most of the time would otherwise go on the same headers over and over.
configure() {
  local folder=$1 options=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
  shift
  if [[ ! -e $folder/CMakeCache.txt ]]; then options+=(-G Ninja); fi
  if command -v ccache >/dev/null; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  cmake -S "$root" -B "$folder" --log-level=WARNING "${options[@]}" "$@"
}

# build FOLDER TARGET...
build() { cmake --build "$1" --parallel "$jobs" --target "${@:2}"; }
