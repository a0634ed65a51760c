# What the scripts that build the ready and the example plugins share. They source it in their workspace.

# Where the .wasm files are left.
built=${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/release

# cargo_wasm COMMAND ARGUMENT...: runs Cargo, always with the same flags, so that nothing is compiled twice.
cargo_wasm() {
  # Panic messages name source files, and a plugin should not tell where it was built.
  local remap registry
  remap="'--remap-path-prefix=$(cd ../.. && pwd -P)=ctxgraph'"
  cargo fetch --locked --quiet
  for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    remap+=",'--remap-path-prefix=$registry=crates'"
  done
  cargo "$1" --release --locked --config "target.wasm32-unknown-unknown.rustflags=[$remap]" "${@:2}"
}
