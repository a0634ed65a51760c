//! Compiles plugins, and keeps the native code in the user's cache under the hash of its source.
//!
//! The cache only saves time: an entry that is missing or damaged is compiled again. So is one that
//! another user could have written, because native code runs outside the sandbox.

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
use crate::home::Home;
use crate::limits::STACK;
use crate::private;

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
    let bytes = private::read(&entry(home, engine, hash))?;
    let (code, checksum) = bytes.split_last_chunk()?;
    if xxh3_128(code) != u128::from_le_bytes(*checksum) {
        return None;
    }
    // SAFETY: these are the bytes that `compile` serialised. Only this user can have written
    // them, they lie outside the repository, and the checksum shows that they are whole.
    unsafe { Component::deserialize(engine, code) }.ok()
}

pub(crate) fn compile(
    binary: &Binary,
    home: Option<&Home>,
    warn: &dyn Fn(&str),
) -> Result<Component> {
    binary.inspect()?;
    let failed = |what: &str, error: &wasmtime::Error| {
        let cause = quoted(&error.root_cause().to_string());
        Error::unusable(&binary.path, format!("{what} ({cause})"))
    };
    let engine = ENGINE.as_ref().map_err(|error| failed("wasmtime cannot start here", error))?;
    let component =
        Component::from_binary(engine, &binary.bytes).map_err(|e| failed("it is damaged", &e))?;
    match home {
        Some(home) if private::is_shared(&home.compiled()) => warn(&format!(
            "another user owns {} or may write to it, so plugins are compiled each time; \
             delete it, or set XDG_CACHE_HOME to a folder of your own",
            home.compiled().display()
        )),
        Some(home) => store(home, &binary.hash, &component),
        None => {}
    }
    Ok(component)
}

fn store(home: &Home, hash: &str, component: &Component) {
    let Ok(mut bytes) = component.serialize() else { return };
    bytes.extend(xxh3_128(&bytes).to_le_bytes());
    let _ = private::write(&entry(home, component.engine(), hash), &bytes);
    prune(&home.compiled());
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
