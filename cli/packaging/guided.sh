#!/usr/bin/env bash
# Builds ctxgraph with profile-guided optimisation: once to count what runs, and once with the counts.
# Usage: guided.sh [FLAGS FOR CARGO BUILD]. It needs `rustup component add llvm-tools`.
# The parsers gain too if CC is a clang with the same version of LLVM as rustc.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
host=$(rustc --print host-tuple)
binary=${CARGO_TARGET_DIR:-$PWD/target}/$host/dist/ctxgraph

# With --target, the flags do not reach build scripts and macros.
build() {
  RUSTFLAGS="${RUSTFLAGS:-} $1" CFLAGS="${CFLAGS:-} $2" \
    cargo build --profile dist -p ctxgraph --locked --target "$host" "${@:3}"
}

c_flags=("" "")
if "${CC:-cc}" --version | grep -q clang; then
  c_flags=("-fprofile-generate=$scratch/counts" "-fprofile-use=$scratch/all.profdata")
fi

build "-Cprofile-generate=$scratch/counts" "${c_flags[0]}" "$@"

# The repository has code in every built-in language, so it is its own sample.
mkdir "$scratch/sample"
git archive HEAD | tar -xC "$scratch/sample"
for folder in . cli examples tests; do
  mkdir -p "$scratch/sample/$folder/.ctxgraph"
  (cd "$scratch/sample/$folder" && RAYON_NUM_THREADS=1 "$binary" query "error handling" >/dev/null)
done
"$(rustc --print target-libdir)/../bin/llvm-profdata" merge -o "$scratch/all.profdata" "$scratch/counts"

build "-Cprofile-use=$scratch/all.profdata" "${c_flags[1]}" "$@"
echo "$binary"
