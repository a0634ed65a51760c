//! The repositories that a server was started with. A call can choose among them and their
//! worktrees, and no further.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, bail, ensure};
use ctxgraph_index::{real_path, worktrees};
use serde_json::Value;

use crate::session::{Repository, Session};

/// Claude Code sets it to the project, wherever it starts the server.
const PROJECT_VARIABLE: &str = "CLAUDE_PROJECT_DIR";

/// A folder that holds one of these is a project, though it be outside version control.
const MANIFESTS: &[&str] =
    &["package.json", "go.mod", "go.work", "pyproject.toml", "setup.py", "Cargo.toml", "pom.xml"];

pub(super) struct Repositories {
    served: Vec<Served>,
    /// The current folder, if it is no repository and nobody chose it. Some clients start their
    /// servers in any folder, so it is indexed only for a call that names it, or at the first call
    /// if it has a manifest.
    unchosen: Option<PathBuf>,
    /// By root.
    open: Mutex<BTreeMap<PathBuf, Arc<Repository>>>,
    session: Session,
}

struct Served {
    root: PathBuf,
    /// The folders that it was named by, which may lie below its root.
    given: Vec<PathBuf>,
}

impl Repositories {
    /// Without `folders` it serves that of `-C`, else the client's project, else the current one.
    pub(super) fn new(folders: &[PathBuf], session: &Session) -> Result<Self> {
        let project = std::env::var_os(PROJECT_VARIABLE).filter(|value| !value.is_empty());
        let mut unchosen = None;
        let folders = match project {
            _ if !folders.is_empty() => folders.to_vec(),
            _ if session.is_folder_named => vec![".".into()],
            Some(project) => {
                let shown = project.display();
                ensure!(
                    Path::new(&project).is_dir(),
                    "{PROJECT_VARIABLE} is {shown}: not a folder"
                );
                vec![project.into()]
            }
            None if session.root().is_ok_and(|root| is_repository(&root)) => vec![".".into()],
            None => {
                unchosen = real_path(".").ok();
                Vec::new()
            }
        };
        let mut served: Vec<Served> = Vec::new();
        for folder in folders {
            ensure!(folder.is_dir(), "cannot serve {}: it is not a folder", folder.display());
            let root = ctxgraph_index::find_root(&folder)?;
            match served.iter_mut().find(|served| served.root == root) {
                Some(served) => served.given.push(folder),
                None => served.push(Served { root, given: vec![folder] }),
            }
        }
        Ok(Self { served, unchosen, open: Mutex::default(), session: *session })
    }

    /// Builds the indexes ahead of the first call, which meets any failure again and reports it.
    pub(super) fn prepare(&self) {
        for served in &self.served {
            let view = self.at(&served.root).and_then(|repository| repository.view());
            let _ = view.map(|view| view.graph.prepare_search());
        }
    }

    /// The repository that a call's `repo` names.
    pub(super) fn pick(&self, wanted: Option<Value>) -> Result<Arc<Repository>> {
        let wanted = wanted.filter(|wanted| !wanted.is_null() && wanted != "");
        let roots = match &wanted {
            None if self.unchosen.as_deref().is_some_and(has_manifest) => self.roots_named(".")?,
            None => self.served.iter().take(1).map(|served| served.root.clone()).collect(),
            Some(wanted) => wanted.as_str().map_or(Ok(Vec::new()), |it| self.roots_named(it))?,
        };
        let wanted = wanted.unwrap_or_default();
        match &roots[..] {
            [root] => self.at(root),
            [] if wanted.is_null() => bail!(self.choices()),
            [] => bail!("`repo` {wanted} is not served here. {}", self.choices()),
            _ => bail!("`repo` {wanted} names several; give the path of one: {}", listing(&roots)),
        }
    }

    /// What a call's `repo` may be, in whole sentences.
    pub(super) fn choices(&self) -> String {
        if let Some(folder) = self.unchosen.as_ref().filter(|folder| !has_manifest(folder)) {
            return format!(
                "The server was started in {}, which is not a repository, so it indexes nothing. \
                 Start it with `--repo DIR`, or give that folder as `repo` to index it after all.",
                folder.display()
            );
        }
        let roots: Vec<_> =
            self.served.iter().map(|it| &it.root).chain(&self.unchosen).cloned().collect();
        format!(
            "A tool's `repo` is one of these, by default the first: {}. When you work in another \
             git worktree of one, give that worktree's path.",
            listing(&roots)
        )
    }

    fn roots_named(&self, text: &str) -> Result<Vec<PathBuf>> {
        let real = real_path(text).ok();
        if let Some(folder) = &self.unchosen {
            let is_meant = real.as_ref() == Some(folder) || name(folder) == text;
            return Ok(is_meant
                .then(|| ctxgraph_index::find_root(folder))
                .transpose()?
                .into_iter()
                .collect());
        }
        let is_meant = |served: &&Served| {
            name(&served.root) == text
                || served.given.iter().any(|given| given == Path::new(text))
                || real.as_ref() == Some(&served.root)
        };
        let mut roots: Vec<_> =
            self.served.iter().filter(is_meant).map(|it| it.root.clone()).collect();
        if roots.is_empty() {
            roots.extend(self.served.iter().flat_map(|it| it.in_worktrees(text, real.as_deref())));
            roots.sort();
            roots.dedup();
        }
        Ok(roots)
    }

    fn at(&self, root: &Path) -> Result<Arc<Repository>> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        // Worktrees come and go.
        open.retain(|root, _| root.is_dir());
        if !open.contains_key(root) {
            open.insert(root.to_owned(), Arc::new(self.session.repository_at(root)?));
        }
        Ok(Arc::clone(&open[root]))
    }
}

impl Served {
    /// Its root in each worktree that is called `text`, or that holds the path `real`. If the root
    /// is `/shop/api`, then in the worktree `/fix` it is `/fix/api`.
    fn in_worktrees(&self, text: &str, real: Option<&Path>) -> Vec<PathBuf> {
        let Some(own) = worktrees::top_of(&self.root) else { return Vec::new() };
        let below = self.root.strip_prefix(own).unwrap_or(Path::new(""));
        let root_in = |top: PathBuf| {
            // A symlink in that worktree must not lead the root elsewhere.
            let root = real_path(top.join(below)).ok().filter(|it| *it == top.join(below))?;
            let holds = |real: &Path| {
                worktrees::top_of(real) == Some(&top) && (real == top || real.starts_with(&root))
            };
            (name(&top) == text || real.is_some_and(holds)).then_some(root)
        };
        worktrees::all(own).into_iter().filter_map(root_in).collect()
    }
}

fn is_repository(root: &Path) -> bool {
    root.join(".ctxgraph").is_dir() || root.join(".git").exists()
}

fn has_manifest(folder: &Path) -> bool {
    MANIFESTS.iter().any(|name| folder.join(name).is_file())
}

fn name(root: &Path) -> String {
    root.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `shop (/srv/shop), api (/srv/api)`
fn listing(roots: &[PathBuf]) -> String {
    let entry = |root: &PathBuf| format!("{} ({})", name(root), root.display());
    roots.iter().map(entry).collect::<Vec<_>>().join(", ")
}
