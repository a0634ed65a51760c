//! `ctxgraph_index`, as released.

use ctxgraph_core::facts::Damage;
use ctxgraph_core::graph::{Confidence, EdgeKind, Graph, NodeKind, StoreError};
use ctxgraph_core::rank::{Ranking, Request};
use ctxgraph_core::{Language, LanguageError};
use ctxgraph_index::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

open_structs! {
    Config {
        extensions: Option<Vec<String>>, exclude: Vec<String>, include: Vec<String>,
        follow_symlinks: bool, max_file_size_mb: f64
    }
    Damaged { path: String, regions: Vec<Damage> }
    Info {
        files: usize, lines: u64, nodes: BTreeMap<NodeKind, u64>, edges: BTreeMap<EdgeKind, u64>,
        confidence: BTreeMap<Confidence, u64>, languages: BTreeMap<String, u64>, unknown_calls: u64,
        updated: SystemTime, build_time: Duration, bytes: u64, skipped: Vec<Skipped>,
        damaged: Vec<Damaged>
    }
    Notice { message: String }
    Progress { stage: Stage, done: usize, total: usize }
    Report { full: bool, extracted: usize, resolved: usize, removed: usize, elapsed: Duration }
    Skipped { path: String, reason: SkipReason }
}

open_enums! {
    Error {
        Config { file: String, line: usize, message: String }, Setting(String),
        NotARepository { path: PathBuf, what: &'static str }, NoIndex, DiskFull { path: PathBuf },
        Io { action: &'static str, path: PathBuf, cause: std::io::Error },
        Source { path: String, reason: String }, Threads(String),
        Crashed { path: String, message: String }, Answers { file: PathBuf, reason: String },
        Damaged(String)
    }
    SkipReason {
        Unreadable(String), Binary, TooLarge { size: u64, limit: u64 }, NotAFile, Symlink,
        SymlinkLoop, BadName, Refused { language: String, message: String }
    }
    Stage { Waiting, Extracting, Resolving, Searching, Done }
}

implements! {
    BuildOptions: Clone, Debug, Default, Send, Sync;
    Config: Clone, Debug, Default, PartialEq, Send, Sync;
    Damaged: Clone, Debug, Eq, Send, Sync;
    Error: std::error::Error, Send, Sync, From<StoreError>;
    Index: Send, Sync;
    IndexBuilder: Send, Sync;
    Info: Clone, Debug, Eq, Send, Sync;
    Notice: Clone, Debug, Display, Eq, Send, Sync;
    Progress: Copy, Debug, Eq, Send, Sync;
    Report: Clone, Debug, Default, Eq, Send, Sync;
    SkipReason: Clone, Debug, Display, Eq, Serialize, DeserializeOwned, Send, Sync;
    Skipped: Clone, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
    Snapshot: Send, Graph;
    Stage: Copy, Debug, Eq, Send, Sync;
}

constants! {
    Config::PATH: &str;
}

functions! {
    fn BuildOptions::new() -> BuildOptions;
    fn BuildOptions::full(it: BuildOptions, full: bool) -> BuildOptions;
    fn BuildOptions::extensions(
        it: BuildOptions, extensions: impl IntoIterator<Item = impl Into<String>>
    ) -> BuildOptions;
    fn BuildOptions::exclude(
        it: BuildOptions, patterns: impl IntoIterator<Item = impl Into<String>>
    ) -> BuildOptions;
    fn Config::init(root: &Path) -> Result<bool>;
    fn Config::edit(
        root: &Path, extensions: Option<&[String]>, exclude: Option<&[String]>
    ) -> Result<bool>;
    fn Config::load(root: &Path) -> Result<Config>;
    fn Config::parse(text: &str) -> Result<Config>;
    fn Index::builder(root: impl Into<PathBuf>) -> IndexBuilder;
    fn Index::root(it: &Index) -> &Path;
    fn Index::fresh(it: &Index) -> Result<Snapshot>;
    fn Index::refresh(it: &Index) -> Result<Report>;
    fn Index::build(it: &Index, options: BuildOptions) -> Result<Report>;
    fn Index::apply_scip(it: &Index, file: &Path) -> Result<usize>;
    fn Index::snapshot(it: &Index) -> Result<Snapshot>;
    fn Index::list_files(it: &Index) -> Result<Vec<String>>;
    fn Index::is_ignored(it: &Index, path: &str) -> Result<bool>;
    fn IndexBuilder::languages(
        it: IndexBuilder, languages: impl IntoIterator<Item = Arc<dyn Language>>
    ) -> IndexBuilder;
    fn IndexBuilder::plugins(
        it: IndexBuilder,
        load: impl Fn() -> Result<Vec<Arc<dyn Language>>, LanguageError> + Send + Sync + 'static
    ) -> IndexBuilder;
    fn IndexBuilder::progress(
        it: IndexBuilder, show: impl Fn(Progress) + Send + Sync + 'static
    ) -> IndexBuilder;
    fn IndexBuilder::notices(
        it: IndexBuilder, show: impl Fn(&Notice) + Send + Sync + 'static
    ) -> IndexBuilder;
    fn IndexBuilder::open(it: IndexBuilder) -> Result<Index>;
    fn Snapshot::search(it: &Snapshot, request: &Request) -> Result<Ranking>;
    fn Snapshot::prepare_search(it: &Snapshot) -> Result<()>;
    fn Snapshot::root(it: &Snapshot) -> &Path;
    fn Snapshot::info(it: &Snapshot) -> Result<Info>;
    fn Snapshot::skipped(it: &Snapshot) -> Result<Vec<Skipped>>;
    fn Snapshot::damaged(it: &Snapshot) -> Result<Vec<Damaged>>;
    fn Snapshot::source(it: &Snapshot, path: &str) -> Result<Option<String>>;
    fn decode(bytes: Vec<u8>) -> Option<String>;
    fn find_root(start: &Path) -> Result<PathBuf>;
    fn own_folder(root: &Path) -> Result<PathBuf>;
}

const _: fn(
    Result<u8>,
    Result<u8, u16>,
) -> (std::result::Result<u8, Error>, std::result::Result<u8, u16>) = |a, b| (a, b);
