//! Compiles plugins, and keeps the native code in the user's cache under the hash of its source.
//!
//! The cache only saves time: an entry that is missing, damaged or unwritable is compiled again.

use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use wasmtime::component::Component;
use wasmtime::{Config, Engine};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::binary::Binary;
use crate::error::{Error, Result};
use crate::fault::quoted;
use crate::home::{Home, write_private};
use crate::limits::STACK;

/// How many compiled plugins the cache holds. The oldest make room.
const KEPT: usize = 32;

static ENGINE: LazyLock<wasmtime::Result<Engine>> = LazyLock::new(|| {
    let mut config = Config::new();
    config.consume_fuel(true).max_wasm_stack(STACK).async_stack_size(2 * STACK);
    config.cranelift_nan_canonicalization(true).relaxed_simd_deterministic(true);
    config.wasm_backtrace_max_frames(None).generate_address_map(false);
    Engine::new(&config)
});

pub(crate) fn cached(home: &Home, hash: &str) -> Option<Component> {
    let engine = ENGINE.as_ref().ok()?;
    let bytes = fs::read(entry(home, engine, hash)).ok()?;
    let (code, checksum) = bytes.split_last_chunk()?;
    if xxh3_128(code) != u128::from_le_bytes(*checksum) {
        return None;
    }
    // SAFETY: these are the bytes that `compile` serialised. Only this user can write the folder,
    // it lies outside the repository, and the checksum shows that they are whole.
    unsafe { Component::deserialize(engine, code) }.ok()
}

pub(crate) fn compile(binary: &Binary, home: Option<&Home>) -> Result<Component> {
    binary.inspect()?;
    let failed = |what: &str, error: &wasmtime::Error| {
        let cause = quoted(&error.root_cause().to_string());
        Error::unusable(&binary.path, format!("{what} ({cause})"))
    };
    let engine = ENGINE.as_ref().map_err(|error| failed("wasmtime cannot start here", error))?;
    let component =
        Component::from_binary(engine, &binary.bytes).map_err(|e| failed("it is damaged", &e))?;
    if let Some(home) = home
        && let Ok(mut bytes) = component.serialize()
    {
        bytes.extend(xxh3_128(&bytes).to_le_bytes());
        let _ = write_private(&entry(home, engine, &binary.hash), &bytes);
        prune(&home.compiled());
    }
    Ok(component)
}

fn entry(home: &Home, engine: &Engine, hash: &str) -> PathBuf {
    let mut settings = Xxh3::new();
    engine.precompile_compatibility_hash().hash(&mut settings);
    home.compiled().join(format!("{hash}-{:016x}", settings.finish()))
}

fn prune(folder: &Path) {
    let dated = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
    let mut entries: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(dated).collect();
    entries.sort();
    for (_, path) in entries.iter().rev().skip(KEPT) {
        let _ = fs::remove_file(path);
    }
}
