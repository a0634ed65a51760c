#!/usr/bin/env bash
# Builds the named example plugins, or all of them, each as NAME/NAME.wasm.
set -euo pipefail
cd "$(dirname "$0")"
[ $# -gt 0 ] || set -- tiny faulty java ruby go

# Panic messages name source files, and a plugin should not tell where it was built.
remap="'--remap-path-prefix=$(cd ../.. && pwd -P)=ctxgraph'"
cargo fetch --locked --quiet
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
  remap+=",'--remap-path-prefix=$registry=crates'"
done

# One at a time, or each would get the SDK features of all the others.
for name in "$@"; do
  cargo build --release --locked -p "$name" --config "target.wasm32-unknown-unknown.rustflags=[$remap]"
  cp "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/release/$name.wasm" "$name/"
done
