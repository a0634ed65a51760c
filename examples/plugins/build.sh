#!/usr/bin/env bash
# Builds the named example plugins, or all of them, each as NAME/NAME.wasm.
set -euo pipefail
cd "$(dirname "$0")"
source ../../plugins/cargo-wasm.sh
[ $# -gt 0 ] || set -- tiny faulty go java rust

# One at a time, or each would get the features of all the others.
for name in "$@"; do
  cargo_wasm build --package "$name"
  cp "$built/$name.wasm" "$name/"
done
