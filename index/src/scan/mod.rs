//! Lists the files of a repository, and what to watch to know that the list still holds.
//!
//! No entry stops a scan: whatever cannot be listed or followed is reported as skipped.

mod defaults;
mod git;
mod output;
mod rules;
mod script;
mod stamp;
mod status;
mod unread;
mod walk;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) use defaults::is_private;
pub(crate) use git::Checkout;
pub(crate) use rules::is_included;
pub(crate) use rules::name_of;
use rules::{Rules, join};
pub(crate) use script::{may_be_script, program};
pub(crate) use stamp::{ReadError, Stamp, read_file};
pub(crate) use status::Status;
pub(crate) use unread::unread;
pub(crate) use walk::scan;

use crate::{Config, Skipped};

#[derive(Debug, Default)]
pub(crate) struct Scan {
    /// Every file that is not ignored, source or not, sorted.
    pub files: Vec<String>,
    /// The folders, links and ignore files that decided it. While their stamps hold, so does the scan.
    pub watched: Vec<Watched>,
    pub skipped: Vec<Skipped>,
    /// Each link that is not followed and leads to something listed, with the path of that.
    pub links: BTreeMap<String, String>,
    /// Each file that has a `#!` line and no extension, with its program.
    pub scripts: BTreeMap<String, String>,
    /// Why git could not say which files it tracks, where that mattered.
    pub git_failure: Option<String>,
    /// The folders that a build has filled.
    outputs: BTreeSet<String>,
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
    if !crate::paths::stays_below(path) {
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
    let may_be_output = output::candidates(&reached).next().is_some()
        && !output::is_hand_written(&reached)
        && !rules.includes(&reached);
    may_be_output
        && scan(root, config, &|_| false).is_ok_and(|Scan { outputs, files, .. }| {
            let is_output = |folder| outputs.contains(folder) || output::is_output(folder, &files);
            output::candidates(&reached).any(is_output)
        })
}
