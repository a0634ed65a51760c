//! The repositories that a server was started with. A call can choose among them, and no further.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::session::{Repository, Session};

/// Never empty.
pub(super) struct Repositories(Vec<Served>);

struct Served {
    repository: Repository,
    /// The folders that it was named by, which may lie below its root.
    given: Vec<PathBuf>,
}

impl Repositories {
    pub(super) fn open(folders: &[PathBuf], session: &Session) -> Result<Self> {
        let current = [PathBuf::from(".")];
        let mut all: Vec<Served> = Vec::new();
        for folder in if folders.is_empty() { &current[..] } else { folders } {
            ensure!(folder.is_dir(), "cannot serve {}: it is not a folder", folder.display());
            let root = ctxgraph_index::find_root(folder)?;
            match all.iter_mut().find(|served| served.root() == root) {
                Some(served) => served.given.push(folder.clone()),
                None => {
                    let repository = session.repository_at(&root)?;
                    all.push(Served { repository, given: vec![folder.clone()] });
                }
            }
        }
        Ok(Self(all))
    }

    /// Builds the indexes ahead of the first call, which meets any failure again and reports it.
    pub(super) fn prepare(&self) {
        for served in &self.0 {
            let _ = served.repository.view().map(|view| view.graph.prepare_search());
        }
    }

    /// The repository that a call's `repo` names.
    pub(super) fn pick(&self, wanted: Option<Value>) -> Result<&Repository, String> {
        let wanted = wanted.filter(|wanted| !wanted.is_null() && wanted != "");
        let Some(wanted) = wanted else { return Ok(&self.0[0].repository) };
        let is_meant =
            |served: &&Served| wanted.as_str().is_some_and(|text| served.answers_to(text));
        let why = match self.0.iter().filter(is_meant).collect::<Vec<_>>()[..] {
            [served] => return Ok(&served.repository),
            [] => "is not served here; give the name or path of one of these",
            _ => "names several repositories; give the path of one of these",
        };
        Err(format!("`repo` {wanted} {why}: {}", self.listing()))
    }

    /// `shop (/srv/shop), api (/srv/api)`
    pub(super) fn listing(&self) -> String {
        let entry = |served: &Served| format!("{} ({})", served.name(), served.root().display());
        self.0.iter().map(entry).collect::<Vec<_>>().join(", ")
    }
}

impl Served {
    fn root(&self) -> &Path {
        self.repository.index.root()
    }

    fn name(&self) -> String {
        self.root().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn answers_to(&self, text: &str) -> bool {
        let path = Path::new(text);
        self.name() == text
            || self.given.iter().any(|given| given == path)
            || path.canonicalize().is_ok_and(|real| real == self.root())
    }
}
