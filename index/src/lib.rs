//! Scans a repository and keeps its graph fresh.
#![allow(dead_code, unused_variables)]

mod error;
mod exact;
mod report;
mod search;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctxgraph_core::Language;
use ctxgraph_core::graph::{Direction, Edge, Graph, Node, NodeKey, StoreError, UnknownCall};

pub use error::{Error, Result};
pub use report::{Damaged, Info, Notice, Progress, Report, SkipReason, Skipped, Stage};

pub fn find_root(start: &Path) -> Result<PathBuf> {
    Err(Error::NoIndex)
}
pub fn own_folder(root: &Path) -> Result<PathBuf> {
    Err(Error::NoIndex)
}
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    None
}

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Config {
    pub extensions: Option<Vec<String>>,
    pub exclude: Vec<String>,
    pub include: Vec<String>,
    pub follow_symlinks: bool,
    pub max_file_size_mb: f64,
}

impl Config {
    pub const PATH: &str = ".ctxgraph/config.toml";
    pub fn load(root: &Path) -> Result<Self> {
        Err(Error::NoIndex)
    }
    pub fn parse(text: &str) -> Result<Self> {
        Err(Error::NoIndex)
    }
    pub fn init(root: &Path) -> Result<bool> {
        Err(Error::NoIndex)
    }
    pub fn edit(
        root: &Path,
        extensions: Option<&[String]>,
        exclude: Option<&[String]>,
    ) -> Result<bool> {
        Err(Error::NoIndex)
    }
}

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {}

impl BuildOptions {
    pub fn new() -> Self {
        Self {}
    }
    pub fn full(self, full: bool) -> Self {
        self
    }
    pub fn extensions(self, extensions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self
    }
    pub fn exclude(self, patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self
    }
}

pub struct IndexBuilder {}

impl IndexBuilder {
    pub fn languages(self, languages: impl IntoIterator<Item = Arc<dyn Language>>) -> Self {
        self
    }
    pub fn plugins(
        self,
        load: impl Fn() -> Vec<Arc<dyn Language>> + Send + Sync + 'static,
    ) -> Self {
        self
    }
    pub fn progress(self, show: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self
    }
    pub fn notices(self, show: impl Fn(&Notice) + Send + Sync + 'static) -> Self {
        self
    }
    pub fn open(self) -> Result<Index> {
        Err(Error::NoIndex)
    }
}

pub struct Index {
    root: PathBuf,
}

impl Index {
    pub fn builder(root: impl Into<PathBuf>) -> IndexBuilder {
        IndexBuilder {}
    }
    pub fn root(&self) -> &Path {
        &self.root
    }
    pub fn refresh(&self) -> Result<Report> {
        Err(Error::NoIndex)
    }
    pub fn build(&self, options: BuildOptions) -> Result<Report> {
        Err(Error::NoIndex)
    }
    pub fn fresh(&self) -> Result<Snapshot> {
        Err(Error::NoIndex)
    }
    pub fn snapshot(&self) -> Result<Snapshot> {
        Err(Error::NoIndex)
    }
    pub fn list_files(&self) -> Result<Vec<String>> {
        Err(Error::NoIndex)
    }
    pub fn is_ignored(&self, path: &str) -> Result<bool> {
        Err(Error::NoIndex)
    }
}

pub struct Snapshot {
    root: PathBuf,
}

impl Snapshot {
    pub fn root(&self) -> &Path {
        &self.root
    }
    pub fn info(&self) -> Result<Info> {
        Err(Error::NoIndex)
    }
    pub fn skipped(&self) -> Result<Vec<Skipped>> {
        Err(Error::NoIndex)
    }
    pub fn damaged(&self) -> Result<Vec<Damaged>> {
        Err(Error::NoIndex)
    }
    pub fn source(&self, path: &str) -> Result<Option<String>> {
        Err(Error::NoIndex)
    }
}

impl Graph for Snapshot {
    fn node(&self, key: NodeKey) -> Result<Option<Node>, StoreError> {
        Err(Error::NoIndex.into())
    }
    fn edges(&self, key: NodeKey, direction: Direction) -> Result<Vec<Edge>, StoreError> {
        Err(Error::NoIndex.into())
    }
    fn named(&self, name: &str) -> Result<Vec<Node>, StoreError> {
        Err(Error::NoIndex.into())
    }
    fn files(&self) -> Result<Vec<String>, StoreError> {
        Err(Error::NoIndex.into())
    }
    fn nodes_in(&self, path: &str) -> Result<Vec<Node>, StoreError> {
        Err(Error::NoIndex.into())
    }
    fn unknown_calls(&self, name: &str) -> Result<Vec<UnknownCall>, StoreError> {
        Err(Error::NoIndex.into())
    }
    fn each_node(&self, visit: &mut dyn FnMut(Node)) -> Result<(), StoreError> {
        Err(Error::NoIndex.into())
    }
    fn each_edge(&self, visit: &mut dyn FnMut(Edge)) -> Result<(), StoreError> {
        Err(Error::NoIndex.into())
    }
}
