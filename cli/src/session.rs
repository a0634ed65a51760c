//! What every command starts from: the global flags, the repository and its index.
//!
//! Nothing here touches the disk until a command asks for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use ctxgraph_core::Language;
use ctxgraph_index::{Index, IndexBuilder, Snapshot};

use crate::args::Global;
use crate::output::{self, Answer};
use crate::progress::Bar;
pub use crate::view::View;
use crate::view::slashed;

/// The global flags, validated.
#[derive(Clone, Copy, Debug)]
pub struct Session {
    pub json: bool,
    pub refresh: bool,
}

impl Session {
    /// Enters the folder of `-C`, so that every relative path starts there, as with git.
    pub fn start(global: &Global) -> Result<Self> {
        if let Some(folder) = &global.directory {
            std::env::set_current_dir(folder)
                .with_context(|| format!("cannot enter {}", folder.display()))?;
        }
        Ok(Self { json: global.json, refresh: !global.no_refresh })
    }

    /// The root of the repository that holds the current folder.
    pub fn root(&self) -> Result<PathBuf> {
        Ok(ctxgraph_index::find_root(&current_folder()?)?)
    }

    /// The repository that holds the current folder, with a progress bar for long builds.
    pub fn repository(&self) -> Result<Repository> {
        let current = current_folder()?;
        let root = ctxgraph_index::find_root(&current)?;
        let folder = current.strip_prefix(&root).map(slashed).unwrap_or_default();
        let (bar, notices) = Bar::with_notices();
        let index = builder(root).progress(bar).notices(notices).open()?;
        Ok(Repository { index: Arc::new(index), folder, refresh: self.refresh })
    }

    /// The repository that holds `folder`, for tools: paths start at its root, and no bar is drawn.
    pub fn repository_at(&self, folder: &Path) -> Result<Repository> {
        let root = ctxgraph_index::find_root(folder)?;
        let index = builder(root).notices(|notice| output::warn(notice)).open()?;
        Ok(Repository { index: Arc::new(index), folder: String::new(), refresh: self.refresh })
    }

    /// The present state of the current repository.
    pub fn view(&self) -> Result<View> {
        self.repository()?.view()
    }

    /// Prints an answer as text or as JSON.
    pub fn print(&self, answer: &impl Answer) -> Result<()> {
        if self.json { output::print_json(answer) } else { output::print_text(answer) }
    }
}

/// An open index. It may be kept, and shared between threads.
pub struct Repository {
    pub index: Arc<Index>,
    folder: String,
    refresh: bool,
}

impl Repository {
    /// Brings the index up to date, unless `--no-refresh` was given, and reads it.
    pub fn view(&self) -> Result<View> {
        Ok(self.view_of(if self.refresh { self.index.fresh()? } else { self.index.snapshot()? }))
    }

    /// For a snapshot that was taken from [`Self::index`] directly.
    pub fn view_of(&self, graph: Snapshot) -> View {
        View::new(graph, Arc::clone(&self.index), self.folder.clone())
    }
}

/// The languages of a repository. A later one takes over the extensions of an earlier one.
#[cfg_attr(not(feature = "plugins"), expect(unused_variables))]
pub fn languages(root: &Path) -> Vec<Arc<dyn Language>> {
    let languages = ctxgraph_languages::all();
    #[cfg(feature = "plugins")]
    let languages = [languages, crate::plugins::load(root).unwrap_or_default()].concat();
    languages
}

fn builder(root: PathBuf) -> IndexBuilder {
    let builder = Index::builder(&root).languages(ctxgraph_languages::all());
    #[cfg(feature = "plugins")]
    let builder = builder.plugins(move || crate::plugins::load(&root));
    builder
}

fn current_folder() -> Result<PathBuf> {
    std::env::current_dir().context("cannot read the current folder")
}
