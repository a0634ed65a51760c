//! What answers need to know beyond the graph.

use super::account::{Account, Sought};
use super::unread::Unread;
use crate::facts::{Damage, Facts, Position};
use crate::graph::{Graph, StoreError};
use crate::rank::{Ranking, Request};

/// A graph together with the files that it was made from. Paths start at the root.
pub trait Codebase: Graph {
    /// The absolute path of the root, with `/` on every system.
    fn root_path(&self) -> String;

    /// An absolute path that reaches the root through a symlink, written from the real root.
    fn through_links(&self, path: &str) -> Option<String>;

    /// The file's own path, where the file system takes another spelling for it: on macOS and
    /// Windows, `SRC/Shop.py` gives `src/shop.py`.
    fn other_spelling(&self, _path: &str) -> Option<String> {
        None
    }

    /// Whether a file or folder is there, indexed or not.
    fn exists(&self, path: &str) -> bool;

    /// The text that the lines of an indexed file refer to.
    fn text(&self, path: &str) -> Result<Option<String>, StoreError>;

    /// The name of the [`Language`](crate::Language) that read a file. JavaScript and TypeScript
    /// are one, and each plugin is its own.
    fn language_of(&self, path: &str) -> Option<&str>;

    /// Why a source file is not in the graph, if it was skipped.
    fn skip_reason(&self, path: &str) -> Result<Option<String>, StoreError>;

    /// The regions of a file that could not be parsed.
    fn damage(&self, path: &str) -> Vec<Damage>;

    /// What its language said of an indexed file, less its regions and locals.
    #[doc(hidden)]
    fn facts(&self, path: &str) -> Result<Option<Facts>, StoreError>;

    /// Where a file names something only to export it.
    fn export_sites(&self, path: &str) -> Result<Vec<Position>, StoreError> {
        let sites = self.facts(path)?.into_iter().flat_map(|facts| facts.sites);
        Ok(sites.filter(|site| site.exports).map(|site| site.position).collect())
    }

    /// How many source files were skipped or only partly parsed.
    fn unread_files(&self) -> Result<usize, StoreError>;

    /// The source files that no language has read, the commonest extension first.
    fn unread(&self) -> &[Unread] {
        &[]
    }

    /// Finds and classes each line on which a symbol's name stands.
    #[doc(hidden)]
    fn account(&self, sought: &Sought) -> Result<Account, StoreError>;

    /// For each of many names, the files that may hold it. See [`Sought::files`].
    #[doc(hidden)]
    fn holders(&self, _names: &[&str]) -> Result<Option<Vec<Vec<String>>>, StoreError> {
        Ok(None)
    }

    /// The files and definitions that best match a text.
    fn ranking(&self, request: &Request) -> Result<Ranking, StoreError>;
}

/// What an answer has not seen, if it found nothing: that may be the reason.
pub(super) fn unread_if(is_empty: bool, codebase: &dyn Codebase) -> Vec<Unread> {
    if is_empty { codebase.unread().to_vec() } else { Vec::new() }
}

/// The paths of the indexed files at any depth below a folder, sorted.
pub(super) fn files_below(graph: &dyn Graph, folder: &str) -> Result<Vec<String>, StoreError> {
    let mut files = graph.files()?;
    if !folder.is_empty() {
        files.retain(|path| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')));
    }
    Ok(files)
}
