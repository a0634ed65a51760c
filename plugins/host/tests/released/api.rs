//! Every public item of the host and the SDK, as released.

#![allow(dead_code, unused_macros)]

#[macro_use]
#[path = "../../../../tests/e2e/released/api/macros.rs"]
mod macros;

use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctxgraph_core::{Extension, Language};
use ctxgraph_plugin_host::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

open_structs! {
    Installed { file: String, hash: Result<String, Error>, manifest: Option<Manifest> }
    Manifest { name: String, version: String, extensions: Vec<Extension> }
}

open_enums! {
    Error {
        Io { action: &'static str, path: PathBuf, cause: io::Error },
        Unusable { path: PathBuf, reason: String },
        Conflict { first: String, second: String, what: String }, NoHome,
        HomeInRepository { path: PathBuf }
    }
}

implements! {
    Error: std::error::Error, Send, Sync;
    Installed: Debug, Send, Sync;
    Manifest: Clone, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
    Plugin: Language;
    Plugins: Send, Sync;
}

constants! {
    Plugins::FOLDER: &str;
}

functions! {
    fn Installed::name(it: &Installed) -> &str;
    fn Plugin::manifest(it: &Plugin) -> &Manifest;
    fn Plugins::new(root: &Path) -> Plugins;
    fn Plugins::warnings(it: Plugins, warn: impl Fn(&str) + Send + Sync + 'static) -> Plugins;
    fn Plugins::load(it: &Plugins) -> Result<Vec<Arc<dyn Language>>, Error>;
    fn Plugins::list(it: &Plugins) -> Result<Vec<Installed>, Error>;
    fn Plugins::open(it: &Plugins, file: &Path) -> Result<Plugin, Error>;
    fn Plugins::add(it: &Plugins, source: &Path) -> Result<Installed, Error>;
    fn Plugins::trust(it: &Plugins, installed: &Installed) -> Result<Installed, Error>;
    fn Plugins::revoke(it: &Plugins, installed: &Installed) -> Result<(), Error>;
    fn Plugins::remove(it: &Plugins, installed: &Installed) -> Result<(), Error>;
}

/// The SDK passes on the core's items, whose parts are held with the core's. What lies behind its
/// features is held by `plugins/sdk/src/released.rs`.
mod sdk {
    #[allow(unused_imports)]
    use ctxgraph_plugin_sdk::{
        Conformance, Extension, Language, LanguageError, Located, MemberOrder, ModuleRequest,
        Policy, Prelude, Tree, export_language, facts,
    };

    fn language() -> ctxgraph_plugin_host::Plugin {
        unreachable!("this is only compiled")
    }

    export_language!(self::language());
}
