#!/usr/bin/env bash
# build.sh FOLDER [NAME...]: builds the named ready plugins, or all of them, as FOLDER/NAME.wasm.
# It needs Rust's target wasm32-unknown-unknown, clang and llvm-ar.
set -euo pipefail
mkdir -p "${1:?usage: build.sh FOLDER [NAME...]}"
out=$(cd "$1" && pwd)
shift
[ $# -gt 0 ] || set -- c cpp csharp kotlin php ruby
cd "$(dirname "$0")"
source ../cargo-wasm.sh

cargo_wasm build "${@/#/--package=}"
for name in "$@"; do
  cp "$built/$name.wasm" "$out/"
done
