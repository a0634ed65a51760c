//! What every command starts from: the global flags, the repository and its index.
//!
//! Nothing here touches the disk until a command asks for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use ctxgraph_core::answer::Question;
use ctxgraph_index::{Index, IndexBuilder, Snapshot, real_path};

use crate::output::{self, Answer};
use crate::progress::Bar;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// Start in DIR instead of the current folder
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub directory: Option<PathBuf>,

    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    pub json: bool,

    /// Answer from the index as it is, without checking for changed files
    #[arg(long, global = true)]
    pub no_refresh: bool,
}

/// The global flags, validated.
#[derive(Clone, Copy, Debug)]
pub struct Session {
    pub json: bool,
    pub refresh: bool,
    /// `-C` named the current folder.
    pub is_folder_named: bool,
}

impl Session {
    /// Enters the folder of `-C`, so that every relative path starts there, as with git.
    pub fn start(global: &Global) -> Result<Self> {
        if let Some(folder) = &global.directory {
            std::env::set_current_dir(folder)
                .with_context(|| format!("cannot enter {}", folder.display()))?;
        }
        Ok(Self {
            json: global.json,
            refresh: !global.no_refresh,
            is_folder_named: global.directory.is_some(),
        })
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

    /// The repository at `root`, for tools: paths start there, and no bar is drawn.
    pub fn repository_at(&self, root: &Path) -> Result<Repository> {
        self.repository_with(root, |index| index.notices(|notice| output::warn(notice)))
    }

    /// The same, for a server that reports progress and notices in its own way.
    pub fn repository_with(
        &self,
        root: &Path,
        report: impl FnOnce(IndexBuilder) -> IndexBuilder,
    ) -> Result<Repository> {
        let index = report(builder(root.to_owned())).open()?;
        Ok(Repository { index: Arc::new(index), folder: String::new(), refresh: self.refresh })
    }

    /// The present state of the current repository, for a command's one answer. It is never freed,
    /// since the end of the process does that more quickly.
    pub fn view(&self) -> Result<&'static View> {
        self.last_view(Index::fresh)
    }

    /// The same for an answer that starts with a search.
    pub fn view_for_search(&self) -> Result<&'static View> {
        self.last_view(Index::fresh_for_search)
    }

    fn last_view(&self, fresh: Fresh) -> Result<&'static View> {
        Ok(Box::leak(Box::new(self.repository()?.view_by(fresh)?)))
    }

    /// Prints an answer as text or as JSON.
    pub fn print(&self, answer: &impl Answer) -> Result<()> {
        if self.json { output::print_json(answer) } else { output::print_text(answer) }
    }
}

/// A way to bring an index up to date.
type Fresh = fn(&Index) -> ctxgraph_index::Result<Snapshot>;

/// An open index. It may be kept, and shared between threads.
pub struct Repository {
    pub index: Arc<Index>,
    folder: String,
    refresh: bool,
}

impl Repository {
    /// Brings the index up to date, unless `--no-refresh` was given, and reads it.
    pub fn view(&self) -> Result<View> {
        self.view_by(Index::fresh)
    }

    fn view_by(&self, fresh: Fresh) -> Result<View> {
        Ok(self.view_of(if self.refresh { fresh(&self.index)? } else { self.index.snapshot()? }))
    }

    /// For a snapshot that was taken from [`Self::index`] directly.
    pub fn view_of(&self, graph: Snapshot) -> View {
        View { graph, folder: self.folder.clone() }
    }
}

/// A snapshot, seen from one of the repository's folders. Take a new one for each answer.
pub struct View {
    pub graph: Snapshot,
    /// The current folder, relative to the root.
    folder: String,
}

impl View {
    /// See [`Snapshot::until`].
    pub fn until(self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { graph: self.graph.until(is_cancelled), ..self }
    }

    /// A question about a PATH or SYMBOL argument.
    pub fn question(&self, target: &str) -> Question {
        Question::new(target).folder(&self.folder)
    }

    /// A GLOB argument that names a file or folder is taken as a PATH, which may be absolute or
    /// start at the current folder.
    pub fn glob_from_root(&self, glob: &str) -> String {
        if glob.is_empty() {
            return String::new();
        }
        let (glob, root) = (glob.replace('\\', "/"), self.graph.root());
        let real = real_path(root.join(&self.folder).join(&glob)).ok();
        match real.as_ref().and_then(|real| real.strip_prefix(root).ok()) {
            Some(inside) => format!("./{}", slashed(inside)),
            None => glob,
        }
    }
}

/// A relative path with `/` between its components.
fn slashed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

fn builder(root: PathBuf) -> IndexBuilder {
    let builder = Index::builder(&root).languages(ctxgraph_languages::all());
    #[cfg(feature = "plugins")]
    let builder = builder.plugins(move || crate::plugins::load::trusted(&root));
    builder
}

/// In the form of a root. Windows keeps the path as it was typed, with its case and its links.
fn current_folder() -> Result<PathBuf> {
    real_path(".").context("cannot read the current folder")
}
