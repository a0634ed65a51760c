//! Lists the files of a repository, and what to watch to know that the list still holds.
//!
//! No entry stops a scan: whatever cannot be listed or followed is reported as skipped.

mod defaults;
mod rules;
mod stamp;
mod walk;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) use rules::name_of;
use rules::{Rules, join};
pub(crate) use stamp::{ReadError, Stamp, read_file};
pub(crate) use walk::scan;

use crate::{Config, Skipped};

#[derive(Debug, Default)]
pub(crate) struct Scan {
    /// Every file that is not ignored, source or not, sorted.
    pub files: Vec<String>,
    /// The folders, links and ignore files that decided it. While their stamps hold, so does the scan.
    pub watched: Vec<Watched>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Watched {
    pub path: String,
    pub stamp: Stamp,
}

impl Watched {
    fn new(root: &Path, path: String) -> Self {
        Self { stamp: Stamp::take(&root.join(&path)), path }
    }
}

/// Whether a scan leaves out this path, which need not exist. So it does any that leaves the root.
pub(crate) fn is_ignored(root: &Path, config: &Config, path: &str) -> bool {
    let names: Vec<&str> = path.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
    if path.starts_with('/') || names.contains(&"..") {
        return true;
    }
    let mut rules = Rules::new(root, config);
    let mut folder = rules.enter_root(&|name| root.join(name).exists());
    let mut reached = String::new();
    for (depth, name) in names.iter().enumerate() {
        reached = join(&reached, name);
        let full = root.join(&reached);
        let is_folder = depth + 1 < names.len() || full.is_dir();
        let Some(standing) = rules.judge(&folder, &reached, is_folder) else { return true };
        if is_folder {
            match rules.enter(&folder, &reached, standing, &|name| full.join(name).exists()) {
                Some(inner) => folder = inner,
                None => return true,
            }
        }
    }
    false
}
