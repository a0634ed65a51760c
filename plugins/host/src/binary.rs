//! A plugin's file: its hash, and what can be told of it without compiling it.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use wasmparser::{Parser, Payload};

use crate::contract::{EXPORT, VERSIONS};
use crate::error::{Error, Result};
use crate::fault::quoted;
use crate::limits::{FILE_SIZE, MIB};

const PACKAGE: &str = "ctxgraph:plugin/";

pub(crate) struct Binary {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
    pub(crate) hash: String,
}

impl Binary {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        // Opening a FIFO would block.
        if !fs::metadata(path).map_err(Error::io("read", path))?.is_file() {
            return Err(Error::unusable(path, "it is not a regular file"));
        }
        let mut bytes = Vec::new();
        let read = |file: File| file.take(FILE_SIZE as u64 + 1).read_to_end(&mut bytes);
        File::open(path).and_then(read).map_err(Error::io("read", path))?;
        if bytes.len() > FILE_SIZE {
            return Err(Error::unusable(path, format!("it is over {} MiB", FILE_SIZE / MIB)));
        }
        Ok(Self { path: path.into(), hash: sha256(&bytes), bytes })
    }

    /// Refuses all but a component that has a known version of our world, and no other import.
    pub(crate) fn inspect(&self) -> Result<()> {
        refusal(&self.bytes).map_or(Ok(()), |reason| Err(Error::unusable(&self.path, reason)))
    }
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn refusal(bytes: &[u8]) -> Option<String> {
    if Parser::is_core_wasm(bytes) {
        return Some(
            "it is a plain module, not a component; link it with wasm-component-ld".into(),
        );
    }
    if !Parser::is_component(bytes) {
        return Some("it is not a WebAssembly component".into());
    }
    let (imports, exports) = match outer_names(bytes) {
        Ok(names) => names,
        Err(error) => return Some(format!("it is damaged ({})", quoted(&error.to_string()))),
    };
    let Some(version) = exports.iter().find_map(|name| name.strip_prefix(EXPORT)) else {
        return Some("it is a component, but it does not export a ctxgraph language".into());
    };
    let known = VERSIONS.map(|known| known.number);
    if !known.contains(&version) {
        return Some(format!(
            "it was built for version {} of the plugin interface, and this ctxgraph knows only {}; \
             upgrade ctxgraph, or build the plugin with the SDK that `ctxgraph plugin new` writes",
            quoted(version),
            known.join(" and ")
        ));
    }
    let foreign = imports.iter().find(|name| !name.starts_with(PACKAGE))?;
    Some(format!(
        "it imports `{}`, but plugins get no files, network, clock or stdio; \
         build it for wasm32-unknown-unknown",
        quoted(foreign)
    ))
}

/// The imports and the exports of the outermost component.
fn outer_names(bytes: &[u8]) -> wasmparser::Result<(Vec<&str>, Vec<&str>)> {
    let (mut imports, mut exports, mut depth) = (Vec::new(), Vec::new(), 0);
    for payload in Parser::new(0).parse_all(bytes) {
        match payload? {
            Payload::Version { .. } => depth += 1,
            Payload::End(_) => depth -= 1,
            Payload::ComponentImportSection(section) if depth == 1 => {
                for import in section {
                    imports.push(import?.name.name);
                }
            }
            Payload::ComponentExportSection(section) if depth == 1 => {
                for export in section {
                    exports.push(export?.name.name);
                }
            }
            _ => {}
        }
    }
    Ok((imports, exports))
}
