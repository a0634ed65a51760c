//! Gives answers the files behind a snapshot's graph.

use std::path::{MAIN_SEPARATOR, Path};

use ctxgraph_core::answer::Codebase;
use ctxgraph_core::answer::{Account, Sought};
use ctxgraph_core::facts::{Damage, Facts};
use ctxgraph_core::graph::StoreError;
use ctxgraph_core::rank::{Ranking, Request};

use crate::paths::stays_below;
use crate::{Snapshot, Spellings, real_path};

impl Codebase for Snapshot {
    fn root_path(&self) -> String {
        self.root().to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }

    fn through_links(&self, path: &str) -> Option<String> {
        let (path, root) = (Path::new(path), self.root());
        // On Windows, `c:\shop` starts with `C:\shop` as a path, but not as a text.
        if !path.is_absolute() || (path.starts_with(root) && !cfg!(windows)) {
            return None;
        }
        let is_root = |above: &&Path| real_path(above).is_ok_and(|real| real == root);
        let rest = path.strip_prefix(path.ancestors().find(is_root)?).ok()?;
        let parts: Vec<_> = rest.iter().map(|part| part.to_string_lossy()).collect();
        Some(format!("{}/{}", self.root_path(), parts.join("/")))
    }

    fn other_spelling(&self, path: &str) -> Option<String> {
        // Most arguments are no paths, and one `stat` tells.
        self.exists(path).then(|| Spellings::new(self.root()).other_than(path))?
    }

    fn exists(&self, path: &str) -> bool {
        stays_below(path) && self.root().join(path).symlink_metadata().is_ok()
    }

    fn text(&self, path: &str) -> Result<Option<String>, StoreError> {
        Ok(self.source(path)?)
    }

    fn language_of(&self, path: &str) -> Option<&str> {
        Some(&self.catalog().record(path)?.outcome.as_ref().ok()?.language)
    }

    fn skip_reason(&self, path: &str) -> Result<Option<String>, StoreError> {
        let skipped = self.skipped()?.into_iter().find(|skipped| skipped.path == path);
        Ok(skipped.map(|skipped| skipped.reason.to_string()))
    }

    fn damage(&self, path: &str) -> Vec<Damage> {
        let file = self.catalog().record(path).and_then(|record| record.outcome.as_ref().ok());
        file.map(|file| file.damage.clone()).unwrap_or_default()
    }

    fn facts(&self, path: &str) -> Result<Option<Facts>, StoreError> {
        Ok(self.facts_and_links(path)?.map(|(facts, _)| facts))
    }

    fn unread_files(&self) -> Result<usize, StoreError> {
        Ok(self.skipped()?.len() + self.damaged()?.len())
    }

    fn unread(&self) -> &[ctxgraph_core::answer::Unread] {
        Snapshot::unread(self)
    }

    fn account(&self, sought: &Sought) -> Result<Account, StoreError> {
        Ok(crate::mentions::account(self, sought)?)
    }

    fn holders(&self, names: &[&str]) -> Result<Option<Vec<Vec<String>>>, StoreError> {
        Ok(Some(crate::mentions::holders(self, names)?))
    }

    fn ranking(&self, request: &Request) -> Result<Ranking, StoreError> {
        Ok(self.search(request)?)
    }
}
